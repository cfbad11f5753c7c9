tellurion_module(noise PUBLIC tellurion_base glm::glm)
# A fused multiply-add rounds once, and would give other bits on the processors that have it.
target_compile_options(tellurion_noise PRIVATE -ffp-contract=off)

add_executable(bench-noise EXCLUDE_FROM_ALL bench/main.cpp)
target_link_libraries(bench-noise PRIVATE tellurion_noise)
