pkg_check_modules(GeographicLib REQUIRED IMPORTED_TARGET GLOBAL geographiclib)
tellurion_module(geo PUBLIC tellurion_base glm::glm PRIVATE PkgConfig::GeographicLib)
