# The data generator, and the test that uses it

add_library(bench_rows OBJECT tpch/rows.cpp)
target_compile_options(bench_rows PRIVATE -O2)
add_executable(bench_generate tpch/generate.cpp)
target_link_libraries(bench_generate PRIVATE bench_rows)

if(TARGET relalg_shell)
    add_test(NAME bench/tpch
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tpch_test.sh $<TARGET_FILE:relalg_shell> $<TARGET_FILE:bench_generate>)
    set_tests_properties(bench/tpch PROPERTIES SKIP_RETURN_CODE 77)
endif()

# The benchmark, which tests/bench/run builds in a folder of its own

option(RELALG_BUILD_BENCHMARK "Build the benchmark" OFF)
if(NOT RELALG_BUILD_BENCHMARK)
    return()
endif()
find_package(nlohmann_json REQUIRED)

add_library(bench_contest OBJECT contest.cpp)
target_link_libraries(bench_contest PRIVATE nlohmann_json::nlohmann_json relalg_unoptimized)

# A program whose contestants are units of their own, so that compiling each can be timed.
function(add_contest name)
    add_executable(bench_${name} ${ARGN})
    target_compile_options(bench_${name} PRIVATE -O2)
    target_link_libraries(bench_${name} PRIVATE relalg::relalg bench_contest)
    set_property(TARGET bench_${name} PROPERTY
        CXX_COMPILER_LAUNCHER ${CMAKE_CURRENT_SOURCE_DIR}/time_compiler ${CMAKE_CURRENT_BINARY_DIR}/${name})
endfunction()

foreach(query q1 q3 q6)
    file(GLOB contestants CONFIGURE_DEPENDS typed/${query}/*.cpp)
    add_contest(${query} typed/main.cpp ${contestants})
    target_compile_definitions(bench_${query} PRIVATE BENCH_QUERY=${query})
    target_link_libraries(bench_${query} PRIVATE bench_rows)
endforeach()

file(GLOB job_sources CONFIGURE_DEPENDS job/*.cpp)
foreach(shape dense_by_integer dense_by_text sparse_by_integer sparse_by_text text_by_text many_groups relations)
    add_contest(${shape} ${job_sources})
    target_compile_definitions(bench_${shape} PRIVATE BENCH_SHAPE=${shape})
endforeach()

add_contest(small small.cpp)
target_link_libraries(bench_small PRIVATE relalg::compiled SQLite::SQLite3)

add_contest(ordered ordered.cpp)

add_contest(keyed changing/keyed.cpp)
add_contest(maintained changing/maintained.cpp)
add_contest(closure changing/closure.cpp)

add_contest(current_queries changing/current_queries.cpp)
target_link_libraries(bench_current_queries PRIVATE bench_rows SQLite::SQLite3)

add_contest(statements changing/statements.cpp)
target_link_libraries(bench_statements PRIVATE relalg::compiled SQLite::SQLite3)

add_contest(remote remote.cpp)
target_link_libraries(bench_remote PRIVATE relalg::compiled SQLite::SQLite3 PostgreSQL::PostgreSQL)

file(GLOB driver_sources CONFIGURE_DEPENDS driver/*.cpp)
add_executable(bench_driver ${driver_sources})
target_link_libraries(bench_driver PRIVATE nlohmann_json::nlohmann_json relalg_unoptimized)
