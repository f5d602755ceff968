# Settings shared by the project's own programs. None of them reaches a user of the library.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
endif()
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}") # as fast, and quicker to compile
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(warnings -Wall -Wextra -Wconversion -Wshadow)
add_compile_options(${warnings})
target_compile_options(relalg_compiled PRIVATE ${warnings})
set_target_properties(relalg_compiled PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)

# Tests and examples link this: they compile much faster unoptimized, and keep their assertions in any build type.
add_library(relalg_unoptimized INTERFACE)
target_compile_options(relalg_unoptimized INTERFACE -O0 -UNDEBUG)

# The command of a user without CMake, to be run in the project's root. The include path is relative so that the
# size of a diagnostic does not depend on where the project lies.
get_target_property(boost_dirs Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
get_target_property(range_v3_dirs range-v3::range-v3 INTERFACE_INCLUDE_DIRECTORIES)
set(dependency_flags ${boost_dirs} ${range_v3_dirs})
list(FILTER dependency_flags EXCLUDE REGEX "-NOTFOUND$")
list(REMOVE_ITEM dependency_flags ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
list(TRANSFORM dependency_flags PREPEND -isystem)
set(relalg_bare_compiler ${CMAKE_CXX_COMPILER} -std=c++20 -Iinclude ${dependency_flags})

# Adds each folder in the current one that has a CMakeLists.txt.
function(relalg_add_subdirectories)
    file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()
