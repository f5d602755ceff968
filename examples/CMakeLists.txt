# Each NAME.cpp is a program and a test. It runs in this folder and must print NAME.out, if that file exists.
add_custom_target(short_examples)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(example_${name} PRIVATE relalg::relalg relalg_unoptimized)
    file(STRINGS ${source} uses_engine REGEX "<relalg/(database|teach|compare|rbql|notations|to_sql)\\.hpp>")
    if(uses_engine)
        target_link_libraries(example_${name} PRIVATE relalg::compiled)
    endif()

    add_test(NAME example/${name}
        COMMAND ${CMAKE_COMMAND}
            -DPROGRAM=$<TARGET_FILE:example_${name}>
            -DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/${name}.out
            -P ${PROJECT_SOURCE_DIR}/tests/harness/check_output.cmake
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(example/${name} PROPERTIES LABELS slow)
    add_dependencies(short_examples example_${name})
endforeach()

# A larger program has a folder of its own, and lands at the top of the build folder.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
relalg_add_subdirectories()
