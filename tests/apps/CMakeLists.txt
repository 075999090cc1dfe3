foreach(tomcat 9 11)
    basquin_add_webapp(probe${tomcat} SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/probe"
        OUTPUT "${PROJECT_BINARY_DIR}/tests/apps/probe${tomcat}" TOMCAT ${tomcat})
endforeach()

basquin_add_webapp(faults SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/faults"
    OUTPUT "${PROJECT_BINARY_DIR}/tests/apps/faults" TOMCAT 11)
