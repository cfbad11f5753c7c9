# The Python package `tellurion`, which binds libtellurion.so.
if(NOT TELLURION_PYTHON)
  return()
endif()

# The system's own Python has its NumPy. -DPython_EXECUTABLE=... chooses another.
if(NOT DEFINED Python_EXECUTABLE AND EXISTS /usr/bin/python3)
  set(Python_EXECUTABLE /usr/bin/python3)
endif()
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(packages lib/python3/dist-packages)
set(package ${PROJECT_BINARY_DIR}/${packages}/tellurion)
Python_add_library(tellurion_python MODULE WITH_SOABI bridge.cpp module.cpp view.cpp world.cpp)
target_include_directories(tellurion_python PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tellurion_python PRIVATE Tellurion::Tellurion pybind11::headers)
set_target_properties(tellurion_python PROPERTIES OUTPUT_NAME __init__ CXX_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH $ORIGIN/../../..)
configure_file(tellurion.pyi ${package}/__init__.pyi COPYONLY)
file(TOUCH ${package}/py.typed)
install(TARGETS tellurion_python DESTINATION ${packages}/tellurion)
install(FILES ${package}/__init__.pyi ${package}/py.typed DESTINATION ${packages}/tellurion)

# An interpreter without a sanitizer cannot load a library that has one.
if(TELLURION_TESTS AND NOT TELLURION_SANITIZE)
  foreach(suite Queries Pictures Binding)
    add_test(NAME python.${suite}
             COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/binding_test.py ${suite})
    set_tests_properties(python.${suite} PROPERTIES TIMEOUT 600
      ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/${packages};TELLURION_VALIDATE=1")
  endforeach()
endif()
