cmake_minimum_required(VERSION 3.21)
project(app LANGUAGES CXX)

add_executable(app ../app.cpp)

# [use]
add_subdirectory(${RELALG_SOURCE_DIR} relalg)
target_link_libraries(app PRIVATE relalg::relalg)
# [/use]
