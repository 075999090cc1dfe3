find_package(CLI11 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(basquin ${sources})
target_link_libraries(basquin PRIVATE basquin_campaign basquin_import basquin_report CLI11::CLI11)
add_dependencies(basquin valve basquinjvmti demo_shop demo_grammar)
# It runs once, and optimising its library takes longer than all the rest.
set_source_files_properties(CommandLine.cpp PROPERTIES COMPILE_OPTIONS -O0)
