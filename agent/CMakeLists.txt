# Loaded into other people's JVMs: no Qt, no sanitizers, hidden symbols and a C++ runtime of its own.
add_library(basquinjvmti MODULE Agent.cpp AllocationSites.cpp HeapPaths.cpp Instances.cpp Survivors.cpp
    ThreadEvents.cpp ThreadRegistry.cpp Weaving.cpp)
target_include_directories(basquinjvmti SYSTEM PRIVATE "${BASQUIN_JDK}/include" "${BASQUIN_JDK}/include/linux")
target_link_libraries(basquinjvmti PRIVATE basquin_warnings)
target_link_options(basquinjvmti PRIVATE -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL)
set_target_properties(basquinjvmti PROPERTIES
    CXX_VISIBILITY_PRESET hidden
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/basquin")
