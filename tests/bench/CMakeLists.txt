# Run by "packaging/dev bench", not by CTest: they take minutes and need a quiet machine.
add_library(basquin_bench STATIC Bench.cpp)
target_link_libraries(basquin_bench PUBLIC basquin_test_support)

foreach(name explore load oracles search studio window)
    add_executable(bench_${name} bench_${name}.cpp)
    target_link_libraries(bench_${name} PRIVATE basquin_bench)
    set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    add_dependencies(bench_${name} basquin probe11 faults maze)
    target_compile_options(bench_${name} PRIVATE -O0)
endforeach()
target_compile_options(basquin_bench PRIVATE -O0)
target_link_libraries(bench_studio PRIVATE basquin_workbench)
target_link_libraries(bench_window PRIVATE basquin_workbench)
