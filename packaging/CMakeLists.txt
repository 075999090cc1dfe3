# The programs look for their files in ../share/basquin and ../lib/basquin, so the tree can be moved.
install(TARGETS basquin basquin-workbench RUNTIME DESTINATION bin)
install(TARGETS basquinjvmti LIBRARY DESTINATION lib/basquin)
install(DIRECTORY "${BASQUIN_SHARE}" DESTINATION share)
install(FILES basquin-workbench.desktop DESTINATION share/applications)
install(FILES ../resources/icons/basquin.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME basquin)

set(documents share/doc/basquin)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE NOTICES.md DESTINATION ${documents})
install(FILES ../LICENSE DESTINATION ${documents} RENAME copyright)
install(DIRECTORY ../docs ../grammars DESTINATION ${documents})
install(DIRECTORY kubernetes DESTINATION ${documents} FILES_MATCHING PATTERN *.yaml)
foreach(package libcli11-dev nlohmann-json3-dev) # their headers are compiled in
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${documents}/licences RENAME ${package} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_CONTACT "The Basquin Workbench project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Finds the availability faults of Tomcat applications")
set(CPACK_PACKAGE_DESCRIPTION "A request grammar drives coverage-guided exploration and load, while each
request is measured inside the JVM. It has a window and a command line.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded while it runs, which the linker's list does not show.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "default-jre-headless (>= 2:1.17) | java17-runtime-headless, libqt6sql6-sqlite, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, bash-completion, curl, python3")
include(CPack)
