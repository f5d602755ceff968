find_package(CLI11 REQUIRED)
find_path(LIBEDIT_INCLUDE_DIR histedit.h REQUIRED)
find_library(LIBEDIT_LIBRARY edit REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED) # as headers, which course/toml_table.hpp mends
find_package(PostgreSQL)

include(page_files.cmake)
add_custom_command(OUTPUT page_files.cpp
    COMMAND ${CMAKE_COMMAND} "-DNAMES=${page_names}" "-DPATHS=${page_paths}" -DOUTPUT=page_files.cpp
        -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake
    DEPENDS ${page_paths} embed_page.cmake
    VERBATIM)

add_library(shell_dependencies INTERFACE)
target_include_directories(shell_dependencies INTERFACE .)
target_include_directories(shell_dependencies SYSTEM INTERFACE ${LIBEDIT_INCLUDE_DIR} ${TOML_INCLUDE_DIR})
target_link_libraries(shell_dependencies INTERFACE
    relalg::compiled CLI11::CLI11 ${LIBEDIT_LIBRARY} nlohmann_json::nlohmann_json SQLite::SQLite3)
if(PostgreSQL_FOUND)
    target_compile_definitions(shell_dependencies INTERFACE RELALG_SHELL_HAS_POSTGRESQL)
    target_link_libraries(shell_dependencies INTERFACE PostgreSQL::PostgreSQL)
endif()

# These parts do little for each row, and compile much faster with less optimization.
file(GLOB light_sources CONFIGURE_DEPENDS api/*.cpp arguments/*.cpp course/*.cpp grading/*.cpp server/*.cpp
    sessions/algebra_interpreter.cpp sessions/show.cpp)
add_library(shell_light OBJECT ${light_sources})
target_compile_options(shell_light PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(shell_light PUBLIC shell_dependencies)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${light_sources})
add_executable(relalg_shell ${sources} page_files.cpp)
set_target_properties(relalg_shell PROPERTIES OUTPUT_NAME relalg)
target_link_libraries(relalg_shell PRIVATE shell_light)

# Most of a small file's time goes to the same headers, so each target is one translation unit.
set_target_properties(relalg_shell shell_light PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

install(TARGETS relalg_shell COMPONENT shell)
