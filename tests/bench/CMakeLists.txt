# Run by "packaging/dev bench", not by CTest: they take minutes and need a quiet machine.
# Unlike the tests they are optimised, since the linker may take their copy of a template for the product's.
add_library(basquin_bench STATIC Bench.cpp)
target_link_libraries(basquin_bench PUBLIC basquin_test_support)
target_precompile_headers(basquin_bench REUSE_FROM basquin_core_headers)

foreach(name below explore limit load oracles scale search soak studio window)
    add_executable(bench_${name} bench_${name}.cpp)
    target_link_libraries(bench_${name} PRIVATE basquin_bench)
    target_precompile_headers(bench_${name} REUSE_FROM basquin_core_headers)
    set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    add_dependencies(bench_${name} basquin probe11 crowds faults large libraries maze puzzles)
endforeach()
target_link_libraries(bench_studio PRIVATE basquin_workbench)
target_link_libraries(bench_window PRIVATE basquin_workbench)
