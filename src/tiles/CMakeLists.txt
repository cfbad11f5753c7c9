pkg_check_modules(codecs REQUIRED IMPORTED_TARGET GLOBAL libturbojpeg spng libwebp libdeflate)
pkg_check_modules(stores REQUIRED IMPORTED_TARGET GLOBAL sqlite3 libzstd libbrotlidec)
pkg_check_modules(BrotliEncoder REQUIRED IMPORTED_TARGET libbrotlienc)
tellurion_module(tiles PUBLIC tellurion_geo PRIVATE PkgConfig::codecs PkgConfig::stores
                 TEST PkgConfig::BrotliEncoder PkgConfig::stores PkgConfig::codecs PkgConfig::GeographicLib)

# For scripts/make-base-data.
add_executable(pack-earth EXCLUDE_FROM_ALL pack_earth/main.cpp)
target_link_libraries(pack-earth PRIVATE tellurion_tiles PkgConfig::stores)
