# Checks SOURCE with the command COMPILER. With -DMISTAKE it must fail briefly, and its first error must contain the
# text of each `// error: TEXT` comment in the file. Without the macro it must compile.
cmake_minimum_required(VERSION 3.21)

set(max_bytes 4000)
set(ENV{LC_ALL} C) # English messages, ASCII quotes

# Sets `status` and `output`.
macro(compile)
    execute_process(COMMAND ${COMPILER} -fsyntax-only -fdiagnostics-color=never ${ARGN} ${SOURCE}
        RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
endmacro()

function(fail reason)
    message(NOTICE "${output}")
    message(FATAL_ERROR "${SOURCE}: ${reason}")
endfunction()

set(expectation "// error: ([^\r\n]*[^\r\n ])(.*)")
file(READ "${SOURCE}" unread)
if(NOT unread MATCHES "${expectation}")
    fail("no `// error: TEXT` comment says what to expect")
endif()

compile(-DMISTAKE)
if(status EQUAL 0)
    fail("the mistake compiles")
endif()

# Messages hold semicolons and brackets, so they are never split into a CMake list.
string(REGEX MATCH " error: [^\n]*" first_error "${output}")
while(unread MATCHES "${expectation}")
    set(text "${CMAKE_MATCH_1}")
    set(unread "${CMAKE_MATCH_2}")
    string(FIND "${first_error}" "${text}" position)
    if(position EQUAL -1)
        fail("the first error does not contain: ${text}")
    endif()
endwhile()

string(LENGTH "${output}" bytes)
if(bytes GREATER max_bytes)
    fail("the compiler printed ${bytes} bytes, more than ${max_bytes}")
endif()
message(STATUS "${bytes} bytes;${first_error}")

compile()
if(NOT status EQUAL 0)
    fail("it does not compile without the mistake")
endif()
