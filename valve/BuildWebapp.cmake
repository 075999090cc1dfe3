# Run by basquin_add_webapp.
file(REMOVE_RECURSE "${OUTPUT}" "${WORK}")
file(COPY "${SOURCE}/web/" DESTINATION "${OUTPUT}")
file(COPY "${SOURCE}/src/" DESTINATION "${WORK}")
file(GLOB_RECURSE sources "${WORK}/*.java")

if(TOMCAT EQUAL 9)
    file(GLOB_RECURSE pages "${OUTPUT}/*.jsp")
    foreach(file IN LISTS sources pages)
        file(READ "${file}" text)
        string(REPLACE "jakarta.servlet" "javax.servlet" text "${text}")
        file(WRITE "${file}" "${text}")
    endforeach()
endif()

if(EXISTS "${SOURCE}/pom.xml")
    execute_process(
        COMMAND "${MAVEN}" --batch-mode --quiet --file "${SOURCE}/pom.xml" "-Dbasquin.work=${WORK}/maven"
            org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies
            "-DoutputDirectory=${OUTPUT}/WEB-INF/lib"
        COMMAND_ERROR_IS_FATAL ANY)
endif()

file(GLOB class_path "${SHARE}/tomcat${TOMCAT}/*.jar" "${OUTPUT}/WEB-INF/lib/*.jar")
list(JOIN class_path ":" class_path)
execute_process(
    COMMAND "${JAVAC}" --release 17 -encoding UTF-8 -g -Xlint:all,-serial,-classfile,-path -proc:none -Werror
        -classpath "${class_path}" -d "${OUTPUT}/WEB-INF/classes" ${sources}
    COMMAND_ERROR_IS_FATAL ANY)
