tellurion_module(engine PUBLIC tellurion_terrain tellurion_render tellurion_io tellurion_net
                 PRIVATE PkgConfig::GeographicLib TEST GDAL::GDAL tellurion_test_server PkgConfig::stores)
if(TARGET engine_tests)
  target_sources(engine_tests PRIVATE ../io/test_rasters.cpp)
endif()
