# The benchmark is built only on request, as the target relalg_bench, for the shape that RELALG_BENCH_SHAPE names.
# tests/bench/run times every shape, and the compiler too.
set(RELALG_BENCH_SHAPE dense_by_text CACHE STRING "A shape from tests/bench/tables.hpp")

add_executable(relalg_bench EXCLUDE_FROM_ALL main.cpp hand.cpp hand_numbered.cpp operators.cpp sql.cpp)
target_compile_definitions(relalg_bench PRIVATE BENCH_SHAPE=${RELALG_BENCH_SHAPE} NDEBUG)
target_compile_options(relalg_bench PRIVATE -O2)
target_link_libraries(relalg_bench PRIVATE relalg::relalg)
