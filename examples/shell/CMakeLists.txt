find_package(CLI11 REQUIRED)
find_path(LIBEDIT_INCLUDE_DIR histedit.h REQUIRED)
find_library(LIBEDIT_LIBRARY edit REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(PostgreSQL)

file(GLOB page CONFIGURE_DEPENDS page/*)
add_custom_command(OUTPUT page_files.cpp
    COMMAND ${CMAKE_COMMAND} "-DFILES=${page}" -DOUTPUT=page_files.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake
    DEPENDS ${page} embed_page.cmake
    VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(relalg_shell ${sources} page_files.cpp)
set_target_properties(relalg_shell PROPERTIES OUTPUT_NAME relalg UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
# These use the engine, which is slow to compile. As one unit they compile it once.
set_source_files_properties(sessions/algebra_interpreter.cpp sessions/live_sources.cpp sessions/session.cpp sessions/rbql_session.cpp
    PROPERTIES UNITY_GROUP engine)
set_source_files_properties(server/api.cpp grading/compare.cpp grading/comparison.cpp grading/grade.cpp sessions/show.cpp PROPERTIES UNITY_GROUP engine)
# The same goes for CLI11.
set_source_files_properties(arguments/options.cpp arguments/comparison_options.cpp PROPERTIES UNITY_GROUP arguments)
target_include_directories(relalg_shell PRIVATE .)
target_include_directories(relalg_shell SYSTEM PRIVATE ${LIBEDIT_INCLUDE_DIR})
target_link_libraries(relalg_shell PRIVATE
    relalg::relalg CLI11::CLI11 ${LIBEDIT_LIBRARY} nlohmann_json::nlohmann_json SQLite::SQLite3)
if(PostgreSQL_FOUND)
    target_compile_definitions(relalg_shell PRIVATE RELALG_SHELL_HAS_POSTGRESQL)
    target_link_libraries(relalg_shell PRIVATE PostgreSQL::PostgreSQL)
endif()

install(TARGETS relalg_shell COMPONENT shell)
