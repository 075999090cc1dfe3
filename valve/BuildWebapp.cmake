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

execute_process(
    COMMAND "${JAVAC}" --release 17 -encoding UTF-8 -g -Xlint:all,-serial,-classfile -Werror
        -classpath "${SHARE}/tomcat${TOMCAT}/tomcat-embed-core.jar" -d "${OUTPUT}/WEB-INF/classes" ${sources}
    COMMAND_ERROR_IS_FATAL ANY)
