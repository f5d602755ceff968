find_package(Catch2 REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(PostgreSQL)

# Unit tests: one CTest test for each *_test.cpp. Those that are slow to compile have a program of their own.

add_library(catch_main OBJECT support/catch_main.cpp)
target_include_directories(catch_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(catch_main PUBLIC Catch2::Catch2 relalg_unoptimized)

add_library(test_support OBJECT support/injected_failure.cpp support/sql_session.cpp)
target_link_libraries(test_support PUBLIC relalg::compiled catch_main oracle $<TARGET_NAME_IF_EXISTS:PostgreSQL::PostgreSQL>)
target_link_options(test_support PUBLIC LINKER:--wrap=_Znwm,--wrap=_Znam,--wrap=realloc) # for injected_failure.cpp

function(add_unit_tests program label)
    add_executable(${program} ${ARGN})
    target_link_libraries(${program} PRIVATE test_support catch_main)
    target_precompile_headers(${program} PRIVATE support/precompiled.hpp)
    foreach(source IN LISTS ARGN)
        cmake_path(GET source STEM stem)
        string(REGEX REPLACE "_test\\.cpp$" "" name ${source})
        set(launcher)
        if(name MATCHES "^(remote|dialects)/")
            set(launcher ${CMAKE_CURRENT_SOURCE_DIR}/harness/with_postgresql)
        endif()
        add_test(NAME unit/${name} COMMAND ${launcher} $<TARGET_FILE:${program}> --filenames-as-tags "[#${stem}]")
        set_tests_properties(unit/${name} PROPERTIES FAIL_REGULAR_EXPRESSION "No test cases matched" LABELS ${label})
    endforeach()
endfunction()

file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
if(NOT PostgreSQL_FOUND)
    message(WARNING "libpq was not found, so the tests that need it are left out")
    list(REMOVE_ITEM unit_tests interface/remote_names_test.cpp remote/live_test.cpp dialects/to_sql_test.cpp)
endif()

set(slow_to_compile "^(interface|remote|dialects|teach)/"
    "(model|ordered|laws|fixpoint|recursion|value_types|chosen_at_run_time|parallel|/table)_test\\.cpp$")
list(JOIN slow_to_compile | slow_to_compile)
set(slow_unit_tests ${unit_tests})
list(FILTER slow_unit_tests INCLUDE REGEX ${slow_to_compile})
list(FILTER unit_tests EXCLUDE REGEX ${slow_to_compile})
add_unit_tests(relalg_tests quick ${unit_tests})
add_unit_tests(relalg_slow_tests slow ${slow_unit_tests})
set_target_properties(relalg_slow_tests PROPERTIES EXCLUDE_FROM_ALL ON)

# The tests that start threads, for the thread sanitizer.
add_executable(thread_tests EXCLUDE_FROM_ALL
    csv/table_csv_test.cpp engine/strategies_test.cpp ops/parallel_test.cpp oracle/oracle_test.cpp)
target_link_libraries(thread_tests PRIVATE test_support catch_main)

# fmt must come before relalg.
set_source_files_properties(output/formatters_test.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# The query cases and the example on Spark, which is too large for the default run

add_executable(spark_check EXCLUDE_FROM_ALL dialects/spark_check.cpp support/sql_session.cpp)
target_link_libraries(spark_check PRIVATE relalg::compiled catch_main oracle)
add_custom_target(check_spark COMMAND spark_check USES_TERMINAL)
if(TARGET on_spark)
    add_custom_command(TARGET check_spark POST_BUILD
        COMMAND on_spark ${PROJECT_SOURCE_DIR}/examples/data > on_spark.out
        COMMAND diff ${PROJECT_SOURCE_DIR}/examples/spark/on_spark.out on_spark.out)
    add_dependencies(check_spark on_spark)
endif()

# Mistakes that the compiler must explain

file(GLOB mistakes CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} compile_fail/*.cpp)
foreach(source IN LISTS mistakes)
    cmake_path(GET source STEM name)
    add_test(NAME compile_fail/${name}
        COMMAND ${CMAKE_COMMAND} "-DCOMPILER=${relalg_bare_compiler};-Itests" -DSOURCE=${source}
            -P tests/harness/check_mistake.cmake
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(compile_fail/${name} PROPERTIES LABELS slow)
endforeach()

# Snippets in the docs, and the list of public names

add_test(NAME docs/snippets COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/harness/snippets check)
add_test(NAME docs/public_names COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/harness/public_names)

relalg_add_subdirectories()

# What the tests without the label `slow` need, and what those with it need

add_custom_target(quick_tests DEPENDS relalg_tests bench_generate)
add_custom_target(slow_tests DEPENDS relalg_slow_tests typed_oracle)
if(RELALG_BUILD_EXAMPLES)
    add_dependencies(quick_tests relalg_shell)
    add_dependencies(slow_tests short_examples)
endif()
