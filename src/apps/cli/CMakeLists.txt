find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
tellurion_module(cli PUBLIC tellurion_engine tellurion_script tellurion_live PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json
                 ${SODIUM_LIBRARY} TEST nlohmann_json::nlohmann_json GDAL::GDAL PkgConfig::GeographicLib)
# Optimising CLI11 any harder only slows the build.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

add_executable(tellurion main.cpp)
target_link_libraries(tellurion PRIVATE tellurion_cli)
add_dependencies(tellurion tellurion_checksums)
install(TARGETS tellurion DESTINATION bin)

if(TARGET cli_tests)
  target_sources(cli_tests PRIVATE ../../io/test_rasters.cpp ../../engine/fetch/test_sources.cpp
                 ../../live/test_network.cpp ../../gpu/test_faults.cpp)
  target_link_libraries(cli_tests PRIVATE tellurion_test_server)
  add_dependencies(cli_tests tellurion)
  set_source_files_properties(script_program_test.cpp tutorials_program_test.cpp PROPERTIES COMPILE_DEFINITIONS
                              TELLURION_DOCS="${PROJECT_SOURCE_DIR}/docs")
  set_source_files_properties(stored_data_test.cpp strangers_test.cpp PROPERTIES COMPILE_DEFINITIONS
                              TELLURION_STORED="${CMAKE_CURRENT_SOURCE_DIR}/stored")
  set_source_files_properties(saved_text_test.cpp PROPERTIES COMPILE_DEFINITIONS
                              TELLURION_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
endif()
