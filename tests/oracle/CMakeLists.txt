# Random queries. tests/CMakeLists.txt links `oracle` into the unit tests.

add_library(oracle STATIC queries.cpp schema.cpp sqlite_peer.cpp terms.cpp referee.cpp shrink.cpp trial.cpp
    windows.cpp)
target_include_directories(oracle PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(oracle PUBLIC relalg::compiled SQLite::SQLite3)

add_executable(long_run EXCLUDE_FROM_ALL long_run.cpp ../support/sql_session.cpp)
target_link_libraries(long_run PRIVATE oracle)

# The generated test: a source file for each seed.

set(RELALG_TYPED_SEEDS 1 CACHE STRING "The schemas of the generated test; each has 16 queries")

add_executable(generate_typed EXCLUDE_FROM_ALL typed/generate.cpp)
target_link_libraries(generate_typed PRIVATE oracle relalg_unoptimized)

add_executable(typed_oracle EXCLUDE_FROM_ALL)
target_link_libraries(typed_oracle PRIVATE oracle catch_main)
foreach(seed RANGE 1 ${RELALG_TYPED_SEEDS})
    add_custom_command(OUTPUT typed_${seed}.cpp COMMAND generate_typed typed_${seed}.cpp ${seed} 8 DEPENDS generate_typed)
    target_sources(typed_oracle PRIVATE typed_${seed}.cpp)
endforeach()
add_test(NAME oracle/typed COMMAND typed_oracle)
set_tests_properties(oracle/typed PROPERTIES LABELS slow)
