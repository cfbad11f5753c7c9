# A host that takes Tellurion by FetchContent, from CHECKOUT, and must find itself unchanged.
cmake_minimum_required(VERSION 3.25)
project(Host LANGUAGES CXX)

function(describe_host result)
  foreach(name CMAKE_BUILD_TYPE CMAKE_CXX_FLAGS CMAKE_CXX_FLAGS_RELEASE CMAKE_CXX_STANDARD
               CMAKE_CXX_COMPILER_LAUNCHER CMAKE_RUNTIME_OUTPUT_DIRECTORY CMAKE_INSTALL_PREFIX)
    string(APPEND all "${name}=${${name}} ")
  endforeach()
  foreach(name COMPILE_OPTIONS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES LINK_OPTIONS)
    get_directory_property(value ${name})
    string(APPEND all "${name}=${value} ")
  endforeach()
  set(${result} "${all}" PARENT_SCOPE)
endfunction()

describe_host(before)
include(FetchContent)
FetchContent_Declare(Tellurion SOURCE_DIR ${CHECKOUT})
FetchContent_MakeAvailable(Tellurion)
describe_host(after)

if(NOT before STREQUAL after)
  message(FATAL_ERROR "The host had\n${before}\nand now has\n${after}")
endif()
if(TARGET tellurion-viewer OR TARGET base_tests OR TARGET package OR EXISTS ${CMAKE_BINARY_DIR}/CPackConfig.cmake)
  message(FATAL_ERROR "The host was given the viewer, the tests or a package.")
endif()

add_executable(picture ${CHECKOUT}/examples/library/picture/main.cpp)
target_link_libraries(picture PRIVATE Tellurion::Tellurion)
