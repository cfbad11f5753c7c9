if(NOT TELLURION_TESTS)
  return()
endif()

# scripts/soak runs it at length.
add_executable(soak main.cpp unreliable_tiles.cpp)
target_link_libraries(soak PRIVATE tellurion_engine)
string(COMPARE NOTEQUAL "${TELLURION_SANITIZE}" "" sanitized)
target_compile_definitions(soak PRIVATE TELLURION_SANITIZED=${sanitized})
add_test(NAME soak.AShortFlightHasNoHoles COMMAND soak 0 1)
set_tests_properties(soak.AShortFlightHasNoHoles PROPERTIES ENVIRONMENT TELLURION_VALIDATE=1 TIMEOUT 600)
