find_package(GDAL REQUIRED GLOBAL)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET GLOBAL libzip)

tellurion_module(io PUBLIC tellurion_vector PRIVATE PkgConfig::codecs PkgConfig::stores
                 TEST GDAL::GDAL PkgConfig::GeographicLib tellurion_test_server)
# Linking GDAL costs every start 30 ms and 30 MB.
tellurion_plugin(rasters OF io SOURCES rasters/*.cpp LINK tellurion_vector GDAL::GDAL PkgConfig::Zip)
