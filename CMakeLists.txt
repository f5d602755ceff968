cmake_minimum_required(VERSION 3.21...3.31)

file(STRINGS include/relalg/version.hpp version REGEX "^#define RELALG_VERSION_[A-Z]+ ")
list(TRANSFORM version REPLACE ".* " "")
list(JOIN version . version)
project(relalg VERSION ${version} DESCRIPTION "Relational algebra and SQL for C++20" LANGUAGES CXX)

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The library

set(boost_version 1.81)
find_package(Boost ${boost_version} REQUIRED)
find_package(range-v3 REQUIRED) # 0.12 or later; its package would accept only an exact version
find_package(Threads REQUIRED)

add_library(relalg INTERFACE)
add_library(relalg::relalg ALIAS relalg)
target_compile_features(relalg INTERFACE cxx_std_20)
target_include_directories(relalg INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(relalg INTERFACE Boost::headers range-v3::range-v3 Threads::Threads)

# The installed package

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/relalg)
file(CONFIGURE OUTPUT relalg-config.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
find_dependency(Boost @boost_version@)
find_dependency(range-v3)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/relalg-targets.cmake")
]])
write_basic_package_version_file(relalg-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

install(DIRECTORY include/relalg TYPE INCLUDE)
install(TARGETS relalg EXPORT relalg-targets)
install(EXPORT relalg-targets NAMESPACE relalg:: DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/relalg-config.cmake ${PROJECT_BINARY_DIR}/relalg-config-version.cmake
    DESTINATION ${package_dir})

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
