basquin_add_headers(basquin_test_headers)
target_compile_options(basquin_test_headers PRIVATE -O0)

# basquin_add_test(NAME LIBRARIES...) builds tst_NAME.cpp of the calling folder as a Qt Test program.
function(basquin_add_test name)
    # AUTOMOC would read all of Qt's headers for each, and compile one more file.
    add_custom_command(OUTPUT tst_${name}.moc DEPENDS tst_${name}.cpp VERBATIM
        COMMAND Qt6::moc -i "${CMAKE_CURRENT_SOURCE_DIR}/tst_${name}.cpp" -o tst_${name}.moc)
    add_executable(tst_${name} tst_${name}.cpp tst_${name}.moc)
    target_include_directories(tst_${name} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
    target_link_libraries(tst_${name} PRIVATE Qt6::Test ${ARGN})
    target_compile_options(tst_${name} PRIVATE -O0) # they spend their time compiling, not running
    target_precompile_headers(tst_${name} REUSE_FROM basquin_test_headers)
    set_target_properties(tst_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    add_test(NAME ${name} COMMAND tst_${name})
    set(variables "BASQUIN_SOURCE_DIR=${PROJECT_SOURCE_DIR}" QT_QPA_PLATFORM=offscreen)
    # Most JVMs here end before the optimising compiler has paid for itself. These tests keep it.
    if(NOT name MATCHES "^(in_process|load|tomcats)$")
        list(APPEND variables JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1)
    endif()
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "${variables}")
endfunction()

foreach(part apps unit integration gui bench fuzz)
    add_subdirectory(${part})
endforeach()
