pkg_check_modules(Erfa REQUIRED IMPORTED_TARGET GLOBAL erfa)
tellurion_module(astro PUBLIC tellurion_geo PRIVATE PkgConfig::Erfa)

add_executable(bench-bodies EXCLUDE_FROM_ALL bench/main.cpp)
target_link_libraries(bench-bodies PRIVATE tellurion_astro)
