find_package(GDAL REQUIRED GLOBAL)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(Jpeg REQUIRED IMPORTED_TARGET GLOBAL libjpeg)
find_library(PUGIXML_LIBRARY NAMES libpugixml.a pugixml REQUIRED)

tellurion_module(io PUBLIC tellurion_vector tellurion_scene tellurion_feeds
                 PRIVATE PkgConfig::codecs PkgConfig::stores PkgConfig::simdjson PkgConfig::Jpeg ${PUGIXML_LIBRARY}
                 TEST GDAL::GDAL PkgConfig::GeographicLib tellurion_test_server)
# GCC 12 sees an overflow that is not there in simdjson's at_pointer.
set_source_files_properties(exchange/json.cpp PROPERTIES COMPILE_OPTIONS -Wno-stringop-overflow)
# Linking GDAL costs every start 30 ms and 30 MB.
tellurion_plugin(rasters OF io SOURCES rasters/*.cpp LINK tellurion_vector GDAL::GDAL PkgConfig::Zip)
tellurion_plugin(zip OF io SOURCES zip_plugin.cpp LINK tellurion_base PkgConfig::Zip)
pkg_check_modules(Tiff REQUIRED IMPORTED_TARGET libtiff-4>=4.5)
tellurion_plugin(tiff OF io SOURCES tiff/*.cpp LINK tellurion_tiles PkgConfig::Tiff PkgConfig::codecs)
pkg_check_modules(Exr REQUIRED IMPORTED_TARGET OpenEXR)
tellurion_plugin(exr OF io SOURCES pictures/exr_plugin.cpp LINK tellurion_tiles PkgConfig::Exr)
pkg_check_modules(Draco REQUIRED IMPORTED_TARGET GLOBAL draco)
find_library(MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED)
tellurion_plugin(models OF io SOURCES models/read/*.cpp
                 LINK tellurion_scene PkgConfig::simdjson PkgConfig::Draco ${MESHOPTIMIZER_LIBRARY})
target_sources(tellurion_models PRIVATE exchange/data_uri.cpp ../render/solids/ear_clipping.cpp)
