pkg_check_modules(Fonts REQUIRED IMPORTED_TARGET GLOBAL freetype2 harfbuzz fontconfig fribidi)
tellurion_module(render PRECOMPILED vulkan
                 PUBLIC tellurion_assets tellurion_astro tellurion_scene tellurion_gpu
                 PRIVATE tellurion_noise tellurion_places PkgConfig::Fonts
                 TEST PkgConfig::GeographicLib)
tellurion_shaders(tellurion_render)
add_executable(bench-shadow-volumes EXCLUDE_FROM_ALL shadow_volumes/bench/main.cpp)
target_link_libraries(bench-shadow-volumes PRIVATE tellurion_render)
# Only a user's own shaders need a compiler at run time. It is linked statically, since Debian 12's
# libshaderc.so lacks glslang's symbols.
pkg_check_modules(Shaderc REQUIRED shaderc_combined spirv)
tellurion_plugin(glsl OF render SOURCES shading/compiler/*.cpp
                 LINK tellurion_base -Wl,--start-group ${Shaderc_LINK_LIBRARIES} -Wl,--end-group spirv-cross-core)
tellurion_embed_glsl(tellurion_glsl models/model.vert models/model_*.frag shading/compiler/*.glsl)
if(TELLURION_TESTS)
  target_include_directories(render_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endif()

add_executable(bench-lamp-clusters EXCLUDE_FROM_ALL lamps/bench/main.cpp)
target_link_libraries(bench-lamp-clusters PRIVATE tellurion_render)

add_executable(bench-satellites EXCLUDE_FROM_ALL satellites/bench/main.cpp)
target_link_libraries(bench-satellites PRIVATE tellurion_render)
