pkg_check_modules(Erfa REQUIRED IMPORTED_TARGET GLOBAL erfa)
tellurion_module(astro PUBLIC tellurion_geo PRIVATE PkgConfig::Erfa)
