# Defines Boost::headers. A Boost that was only unpacked has no CMake package, and CMake 3.30 dropped the module that
# found such a one. So this looks for the headers, under BOOST_ROOT and CMAKE_PREFIX_PATH.

set(relalg_boost_version 1.81)
if(NOT TARGET Boost::headers AND NOT Boost_INCLUDE_DIR)
    find_package(Boost ${relalg_boost_version} CONFIG QUIET)
endif()
if(TARGET Boost::headers)
    return()
endif()

find_path(Boost_INCLUDE_DIR boost/hana.hpp REQUIRED
    HINTS ${Boost_ROOT} ${BOOST_ROOT} ENV Boost_ROOT ENV BOOST_ROOT PATH_SUFFIXES include)
file(STRINGS ${Boost_INCLUDE_DIR}/boost/version.hpp relalg_boost_found REGEX "^#define BOOST_LIB_VERSION ")
string(REGEX REPLACE ".*\"([0-9]+)_([0-9]+).*" "\\1.\\2" relalg_boost_found "${relalg_boost_found}")
if(relalg_boost_found VERSION_LESS relalg_boost_version)
    message(FATAL_ERROR
        "relalg needs Boost ${relalg_boost_version} or later, but ${Boost_INCLUDE_DIR} has ${relalg_boost_found}")
endif()
add_library(Boost::headers INTERFACE IMPORTED)
set_target_properties(Boost::headers PROPERTIES INTERFACE_INCLUDE_DIRECTORIES ${Boost_INCLUDE_DIR})
