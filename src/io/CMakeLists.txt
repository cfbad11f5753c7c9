find_package(GDAL REQUIRED GLOBAL)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET GLOBAL libzip)

# Linking GDAL costs every start 30 ms and 30 MB, so the code in rasters/ is a plug-in, which
# rasters.cpp loads on first use.
file(GLOB plugin_sources CONFIGURE_DEPENDS rasters/*.cpp)
add_library(tellurion_rasters MODULE ${plugin_sources})
target_link_libraries(tellurion_rasters PRIVATE tellurion_vector GDAL::GDAL PkgConfig::Zip)
target_compile_definitions(tellurion_rasters PRIVATE TELLURION_VERSION="${PROJECT_VERSION}")
target_link_options(tellurion_rasters PRIVATE -Wl,--exclude-libs,ALL)
set_target_properties(tellurion_rasters PROPERTIES CXX_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

tellurion_module(io PUBLIC tellurion_vector PRIVATE PkgConfig::codecs PkgConfig::stores
                 TEST GDAL::GDAL PkgConfig::GeographicLib tellurion_test_server)
get_target_property(sources tellurion_io SOURCES)
list(REMOVE_ITEM sources ${plugin_sources})
set_target_properties(tellurion_io PROPERTIES SOURCES "${sources}")
target_compile_definitions(tellurion_io PRIVATE
                           TELLURION_RASTER_PLUGIN="../lib/$<TARGET_FILE_NAME:tellurion_rasters>")
add_dependencies(tellurion_io tellurion_rasters)
