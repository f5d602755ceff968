find_package(Catch2 REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(PostgreSQL)

# Unit tests: one program of every *_test.cpp, and one CTest test for each file

add_library(catch_main OBJECT support/catch_main.cpp)
target_include_directories(catch_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(catch_main PUBLIC Catch2::Catch2 relalg_unoptimized)

file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
if(NOT PostgreSQL_FOUND)
    message(WARNING "libpq was not found, so the tests that need it are left out")
    list(REMOVE_ITEM unit_tests interface/remote_names_test.cpp remote/live_test.cpp dialects/to_sql_test.cpp)
endif()
add_executable(relalg_tests ${unit_tests} support/injected_failure.cpp support/sql_session.cpp)
target_link_libraries(relalg_tests PRIVATE relalg::compiled catch_main oracle $<TARGET_NAME_IF_EXISTS:PostgreSQL::PostgreSQL>)
target_link_options(relalg_tests PRIVATE LINKER:--wrap=_Znwm,--wrap=_Znam,--wrap=realloc) # for injected_failure.cpp
target_precompile_headers(relalg_tests PRIVATE support/precompiled.hpp)

foreach(source IN LISTS unit_tests)
    cmake_path(GET source STEM stem)
    string(REGEX REPLACE "_test\\.cpp$" "" name ${source})
    set(launcher)
    if(name MATCHES "^(remote|dialects)/")
        set(launcher ${CMAKE_CURRENT_SOURCE_DIR}/harness/with_postgresql)
    endif()
    add_test(NAME unit/${name} COMMAND ${launcher} $<TARGET_FILE:relalg_tests> --filenames-as-tags "[#${stem}]")
    set_tests_properties(unit/${name} PROPERTIES FAIL_REGULAR_EXPRESSION "No test cases matched")
endforeach()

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
    set_tests_properties(compile_fail/${name} PROPERTIES LABELS compiler)
endforeach()

# Snippets in the docs, and the list of public names

add_test(NAME docs/snippets COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/harness/snippets check)
add_test(NAME docs/public_names COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/harness/public_names)

relalg_add_subdirectories()
