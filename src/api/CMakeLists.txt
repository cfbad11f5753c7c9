# It follows the command line, whose options it takes.
tellurion_module(api PUBLIC tellurion_cli PRIVATE Vulkan::Vulkan TEST Vulkan::Vulkan GDAL::GDAL)
target_include_directories(tellurion_api PUBLIC ${PROJECT_SOURCE_DIR}/include)

# libtellurion.so holds every module, so that a host needs none of their libraries' headers.
add_library(tellurion_library SHARED ${PROJECT_BINARY_DIR}/empty.cpp)
add_library(Tellurion::Tellurion ALIAS tellurion_library)
target_link_libraries(tellurion_library PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,tellurion_api>)
target_link_options(tellurion_library PRIVATE
                    -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_compile_features(tellurion_library INTERFACE cxx_std_20)
target_include_directories(tellurion_library INTERFACE
                           $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
set_target_properties(tellurion_library PROPERTIES
  OUTPUT_NAME tellurion EXPORT_NAME Tellurion INTERFACE_LINK_LIBRARIES ""
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(TellurionConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS tellurion_library EXPORT Tellurion LIBRARY DESTINATION lib)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/tellurion DESTINATION include)
install(EXPORT Tellurion FILE TellurionConfig.cmake NAMESPACE Tellurion:: DESTINATION lib/cmake/Tellurion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/TellurionConfigVersion.cmake DESTINATION lib/cmake/Tellurion)

add_executable(bench-library EXCLUDE_FROM_ALL bench/main.cpp)
target_link_libraries(bench-library PRIVATE Tellurion::Tellurion)
target_include_directories(bench-library PRIVATE ..)

if(TELLURION_TESTS)
  target_sources(api_tests PRIVATE ../io/test_rasters.cpp)
  add_subdirectory(hosts)
endif()
