set(BASQUIN_UNITY_SIZE 12 CACHE STRING "How many sources are compiled as one")

# basquin_unite(VARIABLE NAME SOURCE...) sets VARIABLE to a few generated files that include the sources. Reading
# headers and instantiating their templates is most of the build, and this does it once for each. The names in the
# sources' unnamed namespaces must therefore differ. CMake's own unity files hold absolute paths, with which ccache
# would miss in another checkout.
function(basquin_unite variable name)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/unity")
    list(LENGTH ARGN count)
    math(EXPR batches "(${count} + ${BASQUIN_UNITY_SIZE} - 1) / ${BASQUIN_UNITY_SIZE}")
    set(files "")
    set(index 0)
    foreach(source IN LISTS ARGN)
        math(EXPR batch "${index} * ${batches} / ${count}")
        math(EXPR index "${index} + 1")
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${folder}")
        string(APPEND text_${batch} "#include \"${source}\" // NOLINT(bugprone-suspicious-include)\n")
        list(APPEND files "${folder}/${name}_${batch}.cpp")
    endforeach()
    list(REMOVE_DUPLICATES files)
    set(batch 0)
    foreach(file IN LISTS files)
        file(CONFIGURE OUTPUT "${file}" CONTENT "${text_${batch}}" @ONLY)
        math(EXPR batch "${batch} + 1")
    endforeach()
    set_source_files_properties(${files} PROPERTIES SKIP_AUTOGEN ON)
    set(${variable} ${files} PARENT_SCOPE)
endfunction()
