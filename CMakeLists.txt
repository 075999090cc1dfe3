cmake_minimum_required(VERSION 3.25)
project(basquin VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_COMPILE_OPTIONS_PIE -fPIC) # so that programs can use the libraries' precompiled headers

# The build tree has the layout of an installation, so the programs find their files the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(BASQUIN_SHARE "${PROJECT_BINARY_DIR}/share/basquin")

include(CTest)
include(packaging/cmake/Layers.cmake)
include(packaging/cmake/Unity.cmake)
set(BASQUIN_SANITIZE "" CACHE STRING "Sanitizers for all but the native agent, such as address,undefined")

add_library(basquin_warnings INTERFACE)
target_compile_options(basquin_warnings INTERFACE
    -Wall -Wextra -Wpedantic -Wconversion -Werror -Wno-error=invalid-pch -Wno-missing-field-initializers
    # GCC 12 reports overlaps and bounds that cannot happen inside std::string and std::optional.
    $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local -Wno-restrict -Wno-maybe-uninitialized>
    # Clang reports libstdc++ 12's own use of what it deprecates, in std::stable_sort.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

add_library(basquin_options INTERFACE)
target_link_libraries(basquin_options INTERFACE basquin_warnings)
target_compile_definitions(basquin_options INTERFACE BASQUIN_VERSION="${PROJECT_VERSION}")
target_compile_options(basquin_options INTERFACE -pthread) # some libraries ask for it, and precompiled headers must match
if(BASQUIN_SANITIZE)
    target_compile_options(basquin_options INTERFACE -fsanitize=${BASQUIN_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(basquin_options INTERFACE -fsanitize=${BASQUIN_SANITIZE})
endif()
add_library(basquin_tsan OBJECT tests/tsan/Libraries.cpp)
target_link_libraries(basquin_tsan PRIVATE basquin_warnings)
if(BASQUIN_SANITIZE STREQUAL "thread")
    target_link_libraries(basquin_options INTERFACE basquin_tsan $<TARGET_OBJECTS:basquin_tsan>)
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Sql Widgets Charts Test)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Gumbo REQUIRED IMPORTED_TARGET gumbo)
pkg_check_modules(Httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(Re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(Yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET libzip)

# Reading the libraries' headers is about half of the build.
function(basquin_add_headers name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES")
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
    target_link_libraries(${name} PRIVATE basquin_options Qt6::Core ${arg_LIBRARIES})
    target_precompile_headers(${name} PRIVATE <algorithm> <atomic> <chrono> <condition_variable> <deque> <filesystem>
        <functional> <map> <mutex> <optional> <set> <thread> <unordered_set> <variant> <vector>
        "${PROJECT_SOURCE_DIR}/core/common/Json.h" # its serialisers must come before anything is instantiated
        <QCoreApplication> <QDateTime> <QDir> <QRegularExpression> <QVariant> ${arg_HEADERS})
endfunction()
basquin_add_headers(basquin_core_headers)

add_subdirectory(valve)
add_subdirectory(agent)
add_subdirectory(core)
add_subdirectory(resources)
add_subdirectory(app/cli)
add_subdirectory(app/workbench)
add_subdirectory(packaging)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
