foreach(tomcat 9 11)
    basquin_add_webapp(probe${tomcat} SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/probe"
        OUTPUT "${PROJECT_BINARY_DIR}/tests/apps/probe${tomcat}" TOMCAT ${tomcat})
endforeach()

basquin_add_webapp(faults SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/faults"
    OUTPUT "${PROJECT_BINARY_DIR}/tests/apps/faults" TOMCAT 11)

basquin_add_webapp(threads SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/threads"
    OUTPUT "${PROJECT_BINARY_DIR}/tests/apps/threads" TOMCAT 11)

# Classes for the in-process runner.
file(GLOB target_sources CONFIGURE_DEPENDS targets/src/targets/*.java)
add_custom_command(OUTPUT targets.stamp
    COMMAND "${BASQUIN_JDK}/bin/javac" --release 17 -g -Xlint:all -Werror
        -classpath "${BASQUIN_SHARE}/basquin-valve.jar" -d targets ${target_sources}
    COMMAND "${CMAKE_COMMAND}" -E touch targets.stamp
    DEPENDS ${target_sources}
    COMMENT "Building the in-process targets"
    VERBATIM)
add_custom_target(in_process_targets ALL DEPENDS targets.stamp)
add_dependencies(in_process_targets valve)

basquin_add_webapp(verdicts SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/verdicts"
    OUTPUT "${PROJECT_BINARY_DIR}/tests/apps/verdicts" TOMCAT 11)

basquin_add_webapp(causes SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/causes"
    OUTPUT "${PROJECT_BINARY_DIR}/tests/apps/causes" TOMCAT 11)

basquin_add_webapp(maze SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/maze"
    OUTPUT "${PROJECT_BINARY_DIR}/tests/apps/maze" TOMCAT 11)

basquin_add_webapp(large SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/large"
    OUTPUT "${PROJECT_BINARY_DIR}/tests/apps/large" TOMCAT 11)

basquin_add_webapp(puzzles SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/puzzles"
    OUTPUT "${PROJECT_BINARY_DIR}/tests/apps/puzzles" TOMCAT 11)

foreach(name boot registry)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*)
    add_custom_command(OUTPUT ${name}/${name}.jar
        COMMAND "${MAVEN}" --batch-mode --quiet --file "${CMAKE_CURRENT_SOURCE_DIR}/${name}/pom.xml"
            "-Dbasquin.work=${CMAKE_CURRENT_BINARY_DIR}/${name}" -Dmaven.test.skip=true -Dmaven.jar.forceCreation=true
            package
        DEPENDS ${sources}
        COMMENT "Building the Spring Boot application ${name}"
        VERBATIM)
    add_custom_target(${name} ALL DEPENDS ${name}/${name}.jar)
endforeach()
add_dependencies(boot demo_shop) # two Mavens must not fill the local repository at once

basquin_add_webapp(libraries SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/libraries"
    OUTPUT "${PROJECT_BINARY_DIR}/tests/apps/libraries" TOMCAT 11)
add_dependencies(libraries boot)

basquin_add_webapp(crowds SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/crowds"
    OUTPUT "${PROJECT_BINARY_DIR}/tests/apps/crowds" TOMCAT 11)
add_dependencies(crowds libraries)
add_dependencies(registry crowds)
