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

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(relalg_shell ${sources} page_files.cpp)
# These parts do little for each row, and compile much faster with less optimization.
file(GLOB light_sources api/*.cpp arguments/*.cpp course/*.cpp grading/*.cpp server/*.cpp
    sessions/algebra_interpreter.cpp sessions/show.cpp)
set_source_files_properties(${light_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
set_target_properties(relalg_shell PROPERTIES OUTPUT_NAME relalg)
target_include_directories(relalg_shell PRIVATE .)
target_include_directories(relalg_shell SYSTEM PRIVATE ${LIBEDIT_INCLUDE_DIR} ${TOML_INCLUDE_DIR})
target_link_libraries(relalg_shell PRIVATE
    relalg::compiled CLI11::CLI11 ${LIBEDIT_LIBRARY} nlohmann_json::nlohmann_json SQLite::SQLite3)
if(PostgreSQL_FOUND)
    target_compile_definitions(relalg_shell PRIVATE RELALG_SHELL_HAS_POSTGRESQL)
    target_link_libraries(relalg_shell PRIVATE PostgreSQL::PostgreSQL)
endif()

install(TARGETS relalg_shell COMPONENT shell)
