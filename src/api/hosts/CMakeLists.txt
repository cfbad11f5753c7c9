# Tests as a host's build does it: each example against the installed package, and FetchContent.
set(examples ${PROJECT_SOURCE_DIR}/examples/library)
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)

# These are never built. They give clang-tidy and editors the examples' compile commands.
add_library(library_examples OBJECT EXCLUDE_FROM_ALL ${examples}/picture/main.cpp
            ${examples}/tile-source/main.cpp)
target_link_libraries(library_examples PRIVATE Tellurion::Tellurion)
if(TELLURION_VIEWER)
  find_package(Qt6 REQUIRED COMPONENTS Widgets)
  target_sources(library_examples PRIVATE ${examples}/qt-widget/main.cpp)
  target_link_libraries(library_examples PRIVATE Qt6::Widgets)
endif()

# A host without a sanitizer cannot load a library that has one.
if(TELLURION_SANITIZE)
  return()
endif()

add_test(NAME api.Package.Installs
         COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DPREFIX=${prefix} -DNM=${CMAKE_NM}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/install.cmake)
add_test(NAME api.Package.IsRemoved COMMAND ${CMAKE_COMMAND} -E rm -rf ${prefix})
set_tests_properties(api.Package.Installs PROPERTIES FIXTURES_SETUP package)
set_tests_properties(api.Package.IsRemoved PROPERTIES FIXTURES_CLEANUP package)

# It must print `expected`, and write the picture that is its last argument.
function(tellurion_example_test name expected)
  add_test(NAME api.Example.${name}
           COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DPREFIX=${prefix} -DCXX=${CMAKE_CXX_COMPILER}
                   -DGENERATOR=${CMAKE_GENERATOR} "-DEXPECTED=${expected}" "-DARGUMENTS=${ARGN}"
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/example.cmake)
  set_tests_properties(api.Example.${name} PROPERTIES FIXTURES_REQUIRED package TIMEOUT 600
                       ENVIRONMENT "QT_QPA_PLATFORM=offscreen;TELLURION_VALIDATE=1")
endfunction()

set(dem ${prefix}/share/tellurion/example/sangre-de-cristo.tif)
tellurion_example_test(picture "The ground is at [234][0-9][0-9][0-9] m" ${dem})
tellurion_example_test(tile-source "The rim is at 2400 m.*The crater is hidden")
if(TELLURION_VIEWER)
  tellurion_example_test(qt-widget "24 aircraft" ${dem})
endif()

add_test(NAME api.FetchContent.Configures
         COMMAND ${CMAKE_COMMAND} --fresh --log-level=WARNING -G ${CMAKE_GENERATOR}
                 -S ${CMAKE_CURRENT_SOURCE_DIR}/fetch_content -B fetch_content
                 -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCHECKOUT=${PROJECT_SOURCE_DIR})
