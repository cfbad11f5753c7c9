# Declares the folder as the library tellurion_NAME. Its *_test.cpp files, and helpers named
# test_*.cpp, become the program NAME_tests.
#
#   tellurion_module(NAME [PRECOMPILED set] PUBLIC libs... PRIVATE libs... TEST libs...)
function(tellurion_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILED" "PUBLIC;PRIVATE;TEST")
  if(NOT arg_PRECOMPILED)
    set(arg_PRECOMPILED common)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  set(tests ${sources})
  set(test_pattern "(_test|/test_[^/]*)\\.cpp$")
  list(FILTER tests INCLUDE REGEX ${test_pattern})
  list(FILTER sources EXCLUDE REGEX "${test_pattern}|/main\\.cpp$")

  add_library(tellurion_${name} STATIC ${sources})
  target_include_directories(tellurion_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(tellurion_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  target_precompile_headers(tellurion_${name} REUSE_FROM precompiled_${arg_PRECOMPILED})

  foreach(library ${arg_PUBLIC} ${arg_PRIVATE})
    if(library MATCHES "^tellurion_" AND NOT TARGET ${library})
      message(FATAL_ERROR "${name} links to ${library}, which does not come before it.")
    endif()
  endforeach()

  if(TELLURION_TESTS AND tests)
    add_executable(${name}_tests ${tests})
    target_link_libraries(${name}_tests PRIVATE tellurion_${name} tellurion_testing ${arg_TEST}
                          GTest::gmock_main)
    target_precompile_headers(${name}_tests REUSE_FROM precompiled_${arg_PRECOMPILED}_tests)
    # Optimising GoogleTest's macros any harder only slows the build.
    target_compile_options(${name}_tests PRIVATE $<$<CONFIG:Release>:-O1>)
    set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                          ${PROJECT_BINARY_DIR}/tests)
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
                         DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
  endif()
endfunction()

# Moves some of a module's sources into lib/tellurion/NAME.so, which the module loads on first use
# from pluginPath(NAME).
#
#   tellurion_plugin(NAME OF module SOURCES files... LINK libs...)
function(tellurion_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OF" "SOURCES;LINK")
  set(plugin tellurion_${name})
  set(host tellurion_${arg_OF})
  file(GLOB moved CONFIGURE_DEPENDS ${arg_SOURCES})
  add_library(${plugin} MODULE ${moved})
  target_link_libraries(${plugin} PRIVATE ${arg_LINK})
  target_compile_definitions(${plugin} PRIVATE TELLURION_VERSION="${PROJECT_VERSION}")
  target_link_options(${plugin} PRIVATE -Wl,--exclude-libs,ALL)
  set_target_properties(${plugin} PROPERTIES CXX_VISIBILITY_PRESET hidden OUTPUT_NAME ${name} PREFIX ""
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tellurion)
  install(TARGETS ${plugin} DESTINATION lib/tellurion)

  get_target_property(kept ${host} SOURCES)
  list(REMOVE_ITEM kept ${moved})
  set_target_properties(${host} PROPERTIES SOURCES "${kept}")
  add_dependencies(${host} ${plugin})
endfunction()
