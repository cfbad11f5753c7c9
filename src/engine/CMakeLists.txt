tellurion_module(engine PUBLIC tellurion_terrain tellurion_io PRIVATE PkgConfig::GeographicLib)
if(TARGET tellurion_render)
  target_link_libraries(tellurion_engine PUBLIC tellurion_render)
endif()
