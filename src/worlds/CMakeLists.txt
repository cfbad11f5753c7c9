tellurion_module(worlds PUBLIC tellurion_tiles tellurion_astro PRIVATE tellurion_noise)
# A fused multiply-add rounds once, and would give other ground on the processors that have it.
target_compile_options(tellurion_worlds PRIVATE -ffp-contract=off)

add_executable(bench-worlds EXCLUDE_FROM_ALL bench/main.cpp)
target_link_libraries(bench-worlds PRIVATE tellurion_worlds)
