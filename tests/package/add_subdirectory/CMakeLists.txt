cmake_minimum_required(VERSION 3.21)
project(app LANGUAGES CXX)

add_executable(app ../app.cpp)

# [use]
add_subdirectory(${RELALG_SOURCE_DIR} relalg)
target_link_libraries(app PRIVATE relalg::relalg)
# [/use]

# Configuring proves that the target is there. The find_package test builds it.
add_executable(query EXCLUDE_FROM_ALL ../query.cpp)
target_link_libraries(query PRIVATE relalg::compiled)
