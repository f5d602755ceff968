# Writes to OUTPUT the definition of page_files(), which holds the text of each of PATHS under one of NAMES.

set(type_of.html text/html)
set(type_of.css text/css)
set(type_of.js text/javascript)
set(type_of.svg image/svg+xml)

foreach(name path IN ZIP_LISTS NAMES PATHS)
    get_filename_component(extension ${path} LAST_EXT)
    if(NOT DEFINED type_of${extension})
        set(type_of${extension} text/plain)
    endif()
    file(READ ${path} text)
    string(APPEND entries "{\"${name}\", \"${type_of${extension}}; charset=utf-8\", R\"embedded(${text})embedded\"},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"server/page_files.hpp\"

std::span<shell::page_file const> shell::page_files() {
    static constexpr page_file files[] = {\n${entries}};
    return files;
}
")
