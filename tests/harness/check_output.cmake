# Runs PROGRAM, which must succeed and, if the file EXPECTED exists, print exactly that.
cmake_minimum_required(VERSION 3.21)

execute_process(COMMAND ${PROGRAM} RESULT_VARIABLE status OUTPUT_VARIABLE output)
if(NOT status EQUAL 0)
    message(NOTICE "${output}")
    message(FATAL_ERROR "${PROGRAM} failed: ${status}")
endif()

if(EXISTS "${EXPECTED}")
    file(READ "${EXPECTED}" expected_output)
    if(NOT output STREQUAL expected_output)
        message(NOTICE "Expected:\n${expected_output}\nPrinted:\n${output}")
        message(FATAL_ERROR "The output differs from ${EXPECTED}")
    endif()
endif()
