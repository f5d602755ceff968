# shellcheck shell=bash
# Installing and building, for examples/run, tests/run and .ci/run. Source it from the project's root.

build_dir=${RELALG_BUILD_DIR:-build}

build_packages=(g++ cmake ninja-build libboost1.81-dev librange-v3-dev)
if [[ -d examples/shell ]]; then
    build_packages+=(libcli11-dev libedit-dev libsqlite3-dev libpq-dev nlohmann-json3-dev libtomlplusplus-dev)
fi
# shellcheck disable=SC2034 # the scripts that source this use it
test_packages=("${build_packages[@]}" git curl jq catch2 libfmt-dev sqlite3 postgresql-15 pgbouncer)

die() {
    printf '%s\n' "$@" >&2
    exit 1
}

is_debian_12() {
    grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# On Debian 12, installs those of the given packages that are missing. It never removes one.
install_missing() {
    if [[ -n ${RELALG_NO_INSTALL:-} ]] || ! is_debian_12; then
        return
    fi

    local package missing=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]} == 0)); then
        return
    fi

    local install=(install --no-install-recommends "${missing[@]}")
    local apt_get=(env DEBIAN_FRONTEND=noninteractive apt-get)
    if (($(id -u) != 0)); then
        command -v sudo >/dev/null ||
            die "Packages are missing and there is no sudo. As root, run:" "    apt-get update && apt-get ${install[*]}"
        apt_get=(sudo "${apt_get[@]}")
    fi

    echo "Installing with apt-get: ${missing[*]}"
    "${apt_get[@]}" update -qq

    local removed
    removed=$(apt-get --simulate "${install[@]}" | awk '$1 == "Remv" { printf " %s", $2 }')
    if [[ -n $removed ]]; then
        die "Stopped, because installing ${missing[*]} would remove:$removed" \
            "relalg needs Boost 1.81 or later, and Debian cannot hold the headers of two Boost versions." \
            "If you can do without those packages, run this and try again:" \
            "    sudo apt-get ${install[*]}" \
            "To keep them, install a newer Boost in a folder of its own and the rest by hand, then run:" \
            "    RELALG_NO_INSTALL=1 CMAKE_PREFIX_PATH=/path/to/boost $0"
    fi
    "${apt_get[@]}" "${install[@]}" --no-remove --yes -qq
}

# use_from_conda_forge PACKAGE PROGRAM: installs it in the build folder, once, and puts it last on the PATH.
use_from_conda_forge() {
    local prefix
    prefix=$(realpath --canonicalize-missing "$build_dir/tools/$2")
    if [[ ! -x $prefix/bin/$2 ]]; then
        command -v micromamba >/dev/null || die "This needs $2 on the PATH, or micromamba to install $1."
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$1"
    fi
    PATH+=:$prefix/bin
}

# One job a core, as far as the free memory of the machine or container gives each compiler 2 GiB.
affordable_jobs() {
    local jobs bytes per_job=$((2 << 30))
    jobs=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
    for bytes in "$(awk '$1 == "MemAvailable:" { printf "%.0f", $2 * 1024 }' /proc/meminfo 2>/dev/null)" \
        "$(cat /sys/fs/cgroup/memory.max 2>/dev/null)"; do
        if [[ $bytes =~ ^[0-9]+$ ]] && ((bytes / per_job < jobs)); then
            jobs=$((bytes / per_job))
        fi
    done
    echo $((jobs > 0 ? jobs : 1))
}

export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(affordable_jobs)}
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$CMAKE_BUILD_PARALLEL_LEVEL}

# Configures $build_dir with the given CMake options. A folder that is already configured keeps its generator.
configure() {
    if command -v ninja >/dev/null; then
        export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
    fi
    cmake -S . -B "$build_dir" --log-level=WARNING "$@"
}
