# Drives the built programs from outside. The benchmarks use it too.
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(basquin_test_support STATIC ${sources})
target_include_directories(basquin_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(basquin_test_support PUBLIC basquin_http Qt6::Test)
target_compile_options(basquin_test_support PRIVATE -O0)
set_source_files_properties(support/Process.cpp PROPERTIES COMPILE_DEFINITIONS
    "BASQUIN_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BASQUIN_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")

function(basquin_add_integration_test name)
    basquin_add_test(${name} basquin_test_support ${ARGN})
    add_dependencies(tst_${name} basquin probe9 probe11 faults)
endfunction()

basquin_add_integration_test(tomcats basquin_target)
basquin_add_integration_test(oracles)
basquin_add_integration_test(in_process)
add_dependencies(tst_in_process in_process_targets)
basquin_add_integration_test(explore)
basquin_add_integration_test(coverage)
basquin_add_integration_test(cli)
basquin_add_integration_test(load)
basquin_add_integration_test(driving)
