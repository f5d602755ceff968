# The target `site` builds the page, with the engine as WebAssembly, into site/ in the build folder.

find_program(RELALG_EMSCRIPTEN em++)
if(NOT RELALG_EMSCRIPTEN)
    add_custom_target(site
        COMMAND ${CMAKE_COMMAND} -E echo "The site needs Emscripten 4 or later. Run examples/site/build."
        COMMAND ${CMAKE_COMMAND} -E false)
    return()
endif()

set(shell ${PROJECT_SOURCE_DIR}/examples/shell)
set(site ${PROJECT_BINARY_DIR}/site)

# Emscripten must not see the machine's C library, which shares a folder with these. So each is linked into one of ours.
set(libraries ${CMAKE_CURRENT_BINARY_DIR}/libraries)
file(MAKE_DIRECTORY ${libraries})
foreach(header boost/hana.hpp range/v3/all.hpp meta/meta.hpp concepts/concepts.hpp std/detail/associated_types.hpp
        nlohmann/json.hpp toml++/toml.h)
    string(REGEX MATCH "^[^/]+" folder ${header})
    find_path(RELALG_SITE_${folder} ${header} HINTS ${boost_dirs} ${range_v3_dirs} REQUIRED)
    file(CREATE_LINK ${RELALG_SITE_${folder}}/${folder} ${libraries}/${folder} SYMBOLIC)
endforeach()

# Emscripten's libc++ has std::stop_token only as an experiment.
set(flags -fwasm-exceptions -fexperimental-library)

# The program's own files are one translation unit, as in the shell.
file(GLOB includes CONFIGURE_DEPENDS *.cpp ${shell}/api/*.cpp ${shell}/course/*.cpp)
list(APPEND includes ${shell}/io/decoding.cpp ${shell}/io/json.cpp ${shell}/io/sources.cpp)
list(TRANSFORM includes REPLACE ".+" "#include \"\\0\"\n")
string(CONCAT includes ${includes})
file(CONFIGURE OUTPUT program.cpp CONTENT "${includes}")

get_target_property(sources relalg_compiled SOURCES)
foreach(source ${sources} ${CMAKE_CURRENT_BINARY_DIR}/program.cpp)
    cmake_path(GET source STEM name)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
    add_custom_command(OUTPUT ${object}
        COMMAND ${RELALG_EMSCRIPTEN} -std=c++20 -Os ${flags} -DNDEBUG -DRELALG_COMPILED
            -I${PROJECT_SOURCE_DIR}/include -I${shell} -isystem ${libraries} -MD -MF ${object}.d -c ${source} -o ${object}
        DEPENDS ${source}
        DEPFILE ${object}.d
        VERBATIM)
    list(APPEND objects ${object})
endforeach()

# Above -O1 the link needs a newer wasm-opt than conda-forge's Emscripten has.
add_custom_command(OUTPUT ${site}/relalg.js ${site}/relalg.wasm
    COMMAND ${CMAKE_COMMAND} -E make_directory ${site}
    COMMAND ${RELALG_EMSCRIPTEN} -O1 ${flags} ${objects} -o ${site}/relalg.js --no-entry
        -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
        -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -Wl,--stack-first
        -sEXPORTED_FUNCTIONS=_relalg_answer,_relalg_reply,_relalg_reply_size,_malloc,_free
        -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,HEAPU8
    DEPENDS ${objects}
    VERBATIM)

# The site has a transport.js of its own.
include(${shell}/page_files.cmake)
list(REMOVE_ITEM page_names transport.js)
list(REMOVE_ITEM page_paths ${shell}/page/transport.js)
add_to_page("" site *.js package.json)
foreach(name path IN ZIP_LISTS page_names page_paths)
    add_custom_command(OUTPUT ${site}/${name} COMMAND ${CMAKE_COMMAND} -E copy ${path} ${site}/${name} DEPENDS ${path})
    list(APPEND copies ${site}/${name})
endforeach()

add_custom_target(site DEPENDS ${site}/relalg.wasm ${copies})
