pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
tellurion_module(places PUBLIC tellurion_geo PRIVATE tellurion_tiles PkgConfig::utf8proc)
