# One library a folder, so that the linker keeps the dependencies running one way.
function(basquin_add_core name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
    file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cpp")
    add_library(basquin_${name} STATIC ${sources})
    target_include_directories(basquin_${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(basquin_${name} PUBLIC basquin_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

basquin_add_core(common PUBLIC Qt6::Core nlohmann_json::nlohmann_json Threads::Threads PRIVATE PkgConfig::Re2)
basquin_add_core(grammar PUBLIC basquin_common)
