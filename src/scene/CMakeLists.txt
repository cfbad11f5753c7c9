pkg_check_modules(Clipper REQUIRED IMPORTED_TARGET GLOBAL polyclipping)
pkg_check_modules(simdjson REQUIRED IMPORTED_TARGET GLOBAL simdjson)
find_library(B64_LIBRARY b64 REQUIRED)
tellurion_module(scene PUBLIC tellurion_terrain tellurion_astro tellurion_assets
                 PRIVATE tellurion_places PkgConfig::Clipper PkgConfig::simdjson ${B64_LIBRARY}
                 TEST PkgConfig::GeographicLib)

add_executable(tellurion-bench-scene EXCLUDE_FROM_ALL bench/main.cpp)
target_link_libraries(tellurion-bench-scene PRIVATE tellurion_scene)
