# basquin_add_layer(FOLDER BELOW...) fails the build when a file in FOLDER includes a header from a folder beside it
# other than those below it, and what is below them in turn. Those must have been added first, so there is no cycle.
function(basquin_add_layer folder)
    set(allowed ${folder})
    foreach(lower IN LISTS ARGN)
        get_property(theirs DIRECTORY PROPERTY "BASQUIN_LAYER_${lower}")
        if(NOT theirs)
            message(FATAL_ERROR "${folder} cannot depend on ${lower}, which is not below it")
        endif()
        list(APPEND allowed ${theirs})
    endforeach()
    list(REMOVE_DUPLICATES allowed)
    set_property(DIRECTORY PROPERTY "BASQUIN_LAYER_${folder}" ${allowed})

    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CheckLayer.cmake")
    file(GLOB files CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
    list(JOIN allowed "," allowed)
    add_custom_command(OUTPUT ${folder}.layer
        COMMAND "${CMAKE_COMMAND}" "-DROOT=${CMAKE_CURRENT_SOURCE_DIR}" -DFOLDER=${folder} -DALLOWED=${allowed}
            -P "${script}"
        COMMAND "${CMAKE_COMMAND}" -E touch ${folder}.layer
        DEPENDS ${files} "${script}"
        COMMENT "Checking what ${folder} includes"
        VERBATIM)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME parent)
    add_custom_target(layer_${parent}_${folder} ALL DEPENDS ${folder}.layer)
endfunction()
