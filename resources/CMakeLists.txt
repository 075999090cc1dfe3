basquin_add_webapp(demo_shop SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/demo" OUTPUT "${BASQUIN_SHARE}/demo/shop" TOMCAT 11)

set(grammar_dir "${PROJECT_SOURCE_DIR}/grammars/demo")
file(GLOB_RECURSE grammar_files CONFIGURE_DEPENDS RELATIVE "${grammar_dir}" "${grammar_dir}/*")
set(copies "")
foreach(file IN LISTS grammar_files)
    add_custom_command(OUTPUT "${BASQUIN_SHARE}/demo/${file}"
        COMMAND "${CMAKE_COMMAND}" -E copy "${grammar_dir}/${file}" "${BASQUIN_SHARE}/demo/${file}"
        DEPENDS "${grammar_dir}/${file}"
        VERBATIM)
    list(APPEND copies "${BASQUIN_SHARE}/demo/${file}")
endforeach()
add_custom_target(demo_grammar ALL DEPENDS ${copies})
