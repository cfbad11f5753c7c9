cmake_minimum_required(VERSION 3.25)
project(Tellurion VERSION 0.1.0 LANGUAGES C CXX)

option(TELLURION_TESTS "Build the tests" OFF)
option(TELLURION_VIEWER "Build the desktop viewer, which needs Qt" ${PROJECT_IS_TOP_LEVEL})
option(TELLURION_PYTHON "Build the Python module, which needs pybind11" OFF)
set(TELLURION_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

include(cmake/Compiler.cmake)
include(cmake/Data.cmake)
include(cmake/Module.cmake)
include(cmake/Precompiled.cmake)
include(cmake/Shaders.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
if(TELLURION_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  include(GoogleTest)
endif()

tellurion_precompile(common)

# In dependency order: a module links only to those before it.
foreach(module base testing geo noise tiles terrain astro navigation analysis worlds places vector
               assets scene feeds gpu render pdf net io audio engine soak script live fuzz apps/cli
               apps/reference api python apps/viewer)
  add_subdirectory(src/${module})
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()
