# Builds and runs app.cpp in a fresh WORK_DIR, getting the library in the given WAY.
cmake_minimum_required(VERSION 3.21)

set(build_dir ${WORK_DIR}/build)
set(warnings -Wall -Wextra -Wconversion -Wshadow -Werror)

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${RELALG_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(build_consumer)
    list(JOIN warnings " " flags)
    run(${CMAKE_COMMAND} -C ${SETTINGS} -S tests/package/${WAY} -B ${build_dir} -DCMAKE_CXX_FLAGS=${flags} ${ARGN})
    run(${CMAKE_COMMAND} --build ${build_dir})
endfunction()

# The parent project's own tests are on, and still only the library may be configured.
function(build_parent subproject_dir)
    build_consumer(-DBUILD_TESTING=ON --no-warn-unused-cli ${ARGN})
    if(NOT EXISTS ${subproject_dir} OR EXISTS ${subproject_dir}/tests OR EXISTS ${subproject_dir}/examples)
        message(FATAL_ERROR "${subproject_dir} should hold the library, with neither tests nor examples")
    endif()
    file(GLOB_RECURSE compiled ${subproject_dir}/*.o)
    if(compiled)
        message(FATAL_ERROR "relalg::compiled was built, though nothing that was built links it")
    endif()
endfunction()

# Installs with no build and no test framework, then moves the result, as a package manager does.
function(use_find_package)
    run(${CMAKE_COMMAND} -C ${SETTINGS} -S . -B ${WORK_DIR}/relalg -DBUILD_TESTING=OFF -DRELALG_BUILD_EXAMPLES=OFF
        -DCMAKE_DISABLE_FIND_PACKAGE_Catch2=ON --no-warn-unused-cli)
    run(${CMAKE_COMMAND} --install ${WORK_DIR}/relalg --prefix ${WORK_DIR}/staging)
    file(RENAME ${WORK_DIR}/staging ${WORK_DIR}/prefix)
    build_consumer(-DCMAKE_PREFIX_PATH=${WORK_DIR}/prefix)
    run(${build_dir}/query)
endfunction()

# Fetches from a new repository of the working files, so that it tests uncommitted changes and source archives too.
# This way is the one for C++23 because, unlike an installed package's, its headers do not count as the system's.
function(use_fetch_content)
    set(repository ${WORK_DIR}/repository)
    foreach(entry IN ITEMS CMakeLists.txt include tests examples)
        file(COPY ${RELALG_SOURCE_DIR}/${entry} DESTINATION ${repository})
    endforeach()

    # A git hook that runs the tests sets these to the project's own repository.
    unset(ENV{GIT_DIR})
    unset(ENV{GIT_INDEX_FILE})
    unset(ENV{GIT_WORK_TREE})
    set(git git -C ${repository} -c user.name=test -c user.email=test@example.invalid -c commit.gpgSign=false)
    run(${git} init --quiet --initial-branch=main)
    run(${git} add --all)
    run(${git} commit --quiet --message=Snapshot)
    build_parent(${build_dir}/_deps/relalg-build -DRELALG_GIT_URL=file://${repository} -DCMAKE_CXX_STANDARD=23)
endfunction()

# Boost's CMake package is hidden, as if Boost had only been unpacked.
function(use_add_subdirectory)
    build_parent(${build_dir}/relalg -DRELALG_SOURCE_DIR=${RELALG_SOURCE_DIR} -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON)
endfunction()

function(use_include_path)
    run(${BARE_COMPILER} ${warnings} tests/package/app.cpp -o ${build_dir}/app)
    run(${BARE_COMPILER} ${warnings} tests/package/query.cpp -o ${build_dir}/query)
    run(${build_dir}/query)
endfunction()

file(REMOVE_RECURSE ${WORK_DIR})
file(MAKE_DIRECTORY ${build_dir})
cmake_language(CALL use_${WAY})
run(${build_dir}/app)
