find_package(nlohmann_json REQUIRED)
tellurion_module(engine PUBLIC tellurion_terrain tellurion_analysis tellurion_places tellurion_render tellurion_io tellurion_audio tellurion_net
                 PRIVATE tellurion_worlds tellurion_navigation tellurion_pdf PkgConfig::GeographicLib nlohmann_json::nlohmann_json
                 TEST GDAL::GDAL tellurion_test_server PkgConfig::stores)
# The catalogue is small, and optimising its parser takes long.
set_source_files_properties(fetch/catalogue.cpp PROPERTIES COMPILE_OPTIONS -O1)
if(TARGET engine_tests)
  pkg_check_modules(Stb REQUIRED IMPORTED_TARGET stb)
  target_link_libraries(engine_tests PRIVATE PkgConfig::Stb)
  target_sources(engine_tests PRIVATE ../io/test_rasters.cpp)
endif()

add_executable(bench-search EXCLUDE_FROM_ALL search/bench/main.cpp)
target_link_libraries(bench-search PRIVATE tellurion_engine)
add_executable(bench-rings EXCLUDE_FROM_ALL rings/bench/main.cpp)
target_link_libraries(bench-rings PRIVATE tellurion_engine)
