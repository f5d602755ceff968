cmake_minimum_required(VERSION 3.21)
project(app LANGUAGES CXX)

add_executable(app ../app.cpp ../second_unit.cpp)

# [use]
include(FetchContent)
FetchContent_Declare(relalg GIT_REPOSITORY ${RELALG_GIT_URL} GIT_TAG main)
FetchContent_MakeAvailable(relalg)
target_link_libraries(app PRIVATE relalg::relalg)
# [/use]

# Configuring proves that the target is there. The find_package test builds it.
add_executable(query EXCLUDE_FROM_ALL ../query.cpp)
target_link_libraries(query PRIVATE relalg::compiled)
