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
# The window finds an application's sources beside it.
file(GLOB_RECURSE source_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/demo/src" demo/src/*)
foreach(file IN LISTS source_files)
    configure_file("demo/src/${file}" "${BASQUIN_SHARE}/demo/shop-sources/${file}" COPYONLY)
endforeach()
add_custom_target(demo_grammar ALL DEPENDS ${copies})

# Where KSyntaxHighlighting looks, and so Kate and Qt Creator too.
set(syntax_dir share/org.kde.syntax-highlighting/syntax)
configure_file(syntax/basquin-grammar.xml "${PROJECT_BINARY_DIR}/${syntax_dir}/basquin-grammar.xml" COPYONLY)
install(FILES syntax/basquin-grammar.xml DESTINATION ${syntax_dir} COMPONENT syntax)
