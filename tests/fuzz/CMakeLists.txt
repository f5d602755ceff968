# The fuzzer, which tests/fuzz/run builds in a folder of its own

option(RELALG_BUILD_FUZZER "Build the fuzzer, which needs clang" OFF)
if(NOT RELALG_BUILD_FUZZER)
    return()
endif()

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
set(shell ${PROJECT_SOURCE_DIR}/examples/shell)
file(GLOB course CONFIGURE_DEPENDS ${shell}/course/*.cpp)
get_target_property(engine relalg_compiled SOURCES) # compiled here, so that it is instrumented too
add_executable(fuzz_relalg fuzz_relalg.cpp ${engine} ${course} ${shell}/io/decoding.cpp ${shell}/io/sources.cpp)
target_include_directories(fuzz_relalg PRIVATE ${shell})
target_compile_options(fuzz_relalg PRIVATE ${sanitizers} -O1 -gline-tables-only -UNDEBUG)
# Under the sanitizers, a pattern would reach Boost's own limit on steps so late as to seem a hang.
target_compile_definitions(fuzz_relalg PRIVATE RELALG_COMPILED _GLIBCXX_ASSERTIONS BOOST_REGEX_MAX_STATE_COUNT=100000)
target_link_options(fuzz_relalg PRIVATE ${sanitizers})
target_link_libraries(fuzz_relalg PRIVATE relalg::relalg)
