pkg_check_modules(codecs REQUIRED IMPORTED_TARGET GLOBAL libturbojpeg spng libwebp)
pkg_check_modules(stores REQUIRED IMPORTED_TARGET GLOBAL sqlite3 libzstd)
tellurion_module(tiles PUBLIC tellurion_geo PRIVATE PkgConfig::codecs PkgConfig::stores
                 TEST PkgConfig::codecs)
