tellurion_module(engine PUBLIC tellurion_terrain tellurion_render tellurion_io
                 PRIVATE PkgConfig::GeographicLib TEST GDAL::GDAL)
if(TARGET engine_tests)
  target_sources(engine_tests PRIVATE ../io/test_rasters.cpp)
endif()
