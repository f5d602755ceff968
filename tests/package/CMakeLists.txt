# The four ways to use the library, each building and running app.cpp with warnings as errors.

foreach(way IN ITEMS find_package fetch_content add_subdirectory include_path)
    add_test(NAME package/${way}
        COMMAND ${CMAKE_COMMAND}
            -DWAY=${way}
            -DRELALG_SOURCE_DIR=${PROJECT_SOURCE_DIR}
            -DWORK_DIR=${CMAKE_CURRENT_BINARY_DIR}/${way}
            "-DBARE_COMPILER=${relalg_bare_compiler}"
            -DSETTINGS=${CMAKE_CURRENT_BINARY_DIR}/settings.cmake
            -P ${CMAKE_CURRENT_SOURCE_DIR}/check_package.cmake)
    set_tests_properties(package/${way} PROPERTIES LABELS slow)
endforeach()

# Each consumer gets the same tools and dependencies as this build.
file(CONFIGURE OUTPUT settings.cmake @ONLY CONTENT [[
set(CMAKE_GENERATOR "@CMAKE_GENERATOR@" CACHE INTERNAL "")
set(CMAKE_MAKE_PROGRAM "@CMAKE_MAKE_PROGRAM@" CACHE FILEPATH "")
set(CMAKE_CXX_COMPILER "@CMAKE_CXX_COMPILER@" CACHE FILEPATH "")
set(Boost_DIR "@Boost_DIR@" CACHE PATH "")
set(BOOST_ROOT "@boost_dirs@" CACHE PATH "")
set(range-v3_DIR "@range-v3_DIR@" CACHE PATH "")
]])
