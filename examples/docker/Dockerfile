# `relalg serve` in a container. docs/serve.md says how to build and run it.

FROM debian:12-slim AS build
COPY CMakeLists.txt /relalg/
COPY include /relalg/include
COPY examples /relalg/examples
COPY tests/harness /relalg/tests/harness
WORKDIR /relalg
RUN bash -ec 'source tests/harness/setup.sh; install_missing "${build_packages[@]}"; configure -DBUILD_TESTING=OFF; \
    cmake --build build --target relalg_shell'

FROM debian:12-slim
RUN apt-get update && apt-get install --yes --no-install-recommends libedit2 libpq5 libsqlite3-0 \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /relalg/build/relalg /usr/local/bin/relalg
USER nobody
WORKDIR /data
EXPOSE 8080
ENTRYPOINT ["relalg", "serve", "--host", "0.0.0.0"]
