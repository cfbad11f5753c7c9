pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
tellurion_module(places PUBLIC tellurion_geo PRIVATE tellurion_tiles PkgConfig::utf8proc PkgConfig::stores)

# For scripts/make-base-data.
add_executable(pack-places EXCLUDE_FROM_ALL pack_places/main.cpp)
target_link_libraries(pack-places PRIVATE tellurion_places)
