tellurion_module(analysis PUBLIC tellurion_tiles TEST PkgConfig::GeographicLib)
