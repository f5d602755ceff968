cmake_minimum_required(VERSION 3.21...3.31)

file(STRINGS include/relalg/version.hpp version REGEX "^#define RELALG_VERSION_[A-Z]+ ")
list(TRANSFORM version REPLACE ".* " "")
list(JOIN version . version)
project(relalg VERSION ${version} DESCRIPTION "Relational algebra and SQL for C++20" LANGUAGES CXX)

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The library

include(include/cmake/relalg-boost.cmake)
find_package(range-v3 REQUIRED) # 0.12 or later; its package would accept only an exact version
find_package(Threads REQUIRED)

add_library(relalg INTERFACE)
add_library(relalg::relalg ALIAS relalg)
target_compile_features(relalg INTERFACE cxx_std_20)
target_include_directories(relalg INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(relalg INTERFACE Boost::headers range-v3::range-v3 Threads::Threads)

include(include/cmake/relalg-compiled.cmake)
relalg_add_compiled(${PROJECT_SOURCE_DIR}/include)

# The installed package

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/relalg)
configure_package_config_file(include/cmake/relalg-config.cmake.in relalg-config.cmake
    INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(relalg-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

install(DIRECTORY include/relalg TYPE INCLUDE)
install(TARGETS relalg EXPORT relalg-targets)
install(EXPORT relalg-targets NAMESPACE relalg:: DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/relalg-config.cmake ${PROJECT_BINARY_DIR}/relalg-config-version.cmake
    include/cmake/relalg-boost.cmake include/cmake/relalg-compiled.cmake DESTINATION ${package_dir})

# Tests and examples, which a project that uses relalg never builds

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

option(BUILD_TESTING "Build the tests" ON)
option(RELALG_BUILD_EXAMPLES "Build the examples" ON)

if(BUILD_TESTING OR RELALG_BUILD_EXAMPLES)
    include(tests/harness/development.cmake)
endif()
if(BUILD_TESTING)
    enable_testing()
endif()
if(RELALG_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
