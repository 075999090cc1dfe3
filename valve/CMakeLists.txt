find_package(Java 17 REQUIRED COMPONENTS Development)
find_program(MAVEN mvn REQUIRED)
file(REAL_PATH "${Java_JAVAC_EXECUTABLE}" javac)
cmake_path(SET jdk NORMALIZE "${javac}/../..")
set(BASQUIN_JDK "${jdk}" CACHE PATH "The JDK that builds the Java parts and has the JVMTI headers")

set(maven "${MAVEN}" --batch-mode --quiet --file "${CMAKE_CURRENT_SOURCE_DIR}/pom.xml"
    "-Dbasquin.work=${CMAKE_CURRENT_BINARY_DIR}/maven" "-Dbasquin.share=${BASQUIN_SHARE}")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/main/*)
add_custom_command(OUTPUT "${BASQUIN_SHARE}/basquin-valve.jar"
    COMMAND ${maven} -Dmaven.test.skip=true package
    DEPENDS pom.xml ${sources}
    COMMENT "Building the valve, and fetching Tomcat and JaCoCo"
    VERBATIM)
add_custom_target(valve ALL DEPENDS "${BASQUIN_SHARE}/basquin-valve.jar")
add_test(NAME valve COMMAND ${maven} test)

# Builds an unpacked web application from SOURCE/src, SOURCE/web and the libraries of SOURCE/pom.xml. The sources are
# written for jakarta; with TOMCAT 9 they are translated to javax.
function(basquin_add_webapp name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "SOURCE;OUTPUT;TOMCAT" "")
    file(GLOB_RECURSE inputs CONFIGURE_DEPENDS "${arg_SOURCE}/src/*" "${arg_SOURCE}/web/*" "${arg_SOURCE}/pom.xml")
    set(script "${PROJECT_SOURCE_DIR}/valve/BuildWebapp.cmake")
    add_custom_command(OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/${name}.stamp"
        COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${arg_SOURCE}" "-DOUTPUT=${arg_OUTPUT}" "-DTOMCAT=${arg_TOMCAT}"
            "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/${name}-src" "-DJAVAC=${BASQUIN_JDK}/bin/javac"
            "-DSHARE=${BASQUIN_SHARE}" "-DMAVEN=${MAVEN}" -P "${script}"
        COMMAND "${CMAKE_COMMAND}" -E touch "${CMAKE_CURRENT_BINARY_DIR}/${name}.stamp"
        DEPENDS ${inputs} "${script}"
        COMMENT "Building the web application ${name}"
        VERBATIM)
    add_custom_target(${name} ALL DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/${name}.stamp")
    add_dependencies(${name} valve)
endfunction()
