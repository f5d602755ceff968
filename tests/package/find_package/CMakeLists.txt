cmake_minimum_required(VERSION 3.21)
project(app LANGUAGES CXX)

add_executable(app ../app.cpp ../second_unit.cpp)

# [use]
find_package(relalg REQUIRED)
target_link_libraries(app PRIVATE relalg::relalg)
# [/use]

add_executable(query ../query.cpp)

# [compiled]
target_link_libraries(query PRIVATE relalg::compiled)
# [/compiled]
