# Each NAME_test.sh drives the built program. It is given the program's path.
if(NOT TARGET relalg_shell)
    return()
endif()

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.sh)
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    list(REMOVE_ITEM scripts terminal_test.sh) # It needs util-linux's `script`.
endif()
if(NOT PostgreSQL_FOUND)
    list(REMOVE_ITEM scripts live_postgresql_test.sh dump_postgresql_test.sh)
endif()
foreach(script IN LISTS scripts)
    string(REGEX REPLACE "_test\\.sh$" "" name ${script})
    add_test(NAME shell/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} $<TARGET_FILE:relalg_shell>)
endforeach()
