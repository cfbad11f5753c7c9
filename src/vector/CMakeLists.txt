pkg_check_modules(Agg REQUIRED IMPORTED_TARGET GLOBAL libagg)
tellurion_module(vector PUBLIC tellurion_tiles tellurion_places PRIVATE PkgConfig::Agg)

# For scripts/bench-vector. Only the C file needs Cairo, so the rest can be linted without it.
add_executable(bench-vector EXCLUDE_FROM_ALL bench/main.cpp bench/cairo_fill.c)
target_link_libraries(bench-vector PRIVATE tellurion_vector PkgConfig::Agg cairo)
