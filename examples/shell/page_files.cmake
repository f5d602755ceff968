# Lists the page's files, for the server and for the site: `page_names` within the page, and `page_paths` on disk.

# Adds the files in a folder of examples/ that match the patterns, each with `prefix` before its name.
macro(add_to_page prefix folder)
    set(root ${PROJECT_SOURCE_DIR}/examples/${folder})
    foreach(pattern ${ARGN})
        file(GLOB matches CONFIGURE_DEPENDS RELATIVE ${root} ${root}/${pattern})
        foreach(match IN LISTS matches)
            list(APPEND page_names ${prefix}${match})
            list(APPEND page_paths ${root}/${match})
        endforeach()
    endforeach()
endmacro()

add_to_page("" shell/page *.*)
add_to_page(data/ data *.csv *.sql *.relax)
add_to_page(data/course/ course assignment.toml schema.sql club/*.csv exercises/*/reference.sql)
