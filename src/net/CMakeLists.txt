pkg_check_modules(Curl REQUIRED IMPORTED_TARGET libcurl)

# libcurl brings some thirty libraries, so curl/ is a plug-in, which http.cpp loads on first use.
set(plugin_source ${CMAKE_CURRENT_SOURCE_DIR}/curl/connection.cpp)
add_library(tellurion_curl MODULE ${plugin_source})
target_link_libraries(tellurion_curl PRIVATE tellurion_tiles PkgConfig::Curl)
target_compile_definitions(tellurion_curl PRIVATE TELLURION_VERSION="${PROJECT_VERSION}")
set_target_properties(tellurion_curl PROPERTIES CXX_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

tellurion_module(net PUBLIC tellurion_tiles PRIVATE PkgConfig::stores TEST tellurion_test_server)
get_target_property(sources tellurion_net SOURCES)
list(REMOVE_ITEM sources ${plugin_source})
set_target_properties(tellurion_net PROPERTIES SOURCES "${sources}")
target_compile_definitions(tellurion_net PRIVATE
                           TELLURION_CURL_PLUGIN="../lib/$<TARGET_FILE_NAME:tellurion_curl>")
add_dependencies(tellurion_net tellurion_curl)

if(TELLURION_TESTS)
  add_library(tellurion_test_server STATIC test_server.cpp)
  target_link_libraries(tellurion_test_server PUBLIC tellurion_base Threads::Threads)
  get_target_property(sources net_tests SOURCES)
  list(FILTER sources EXCLUDE REGEX "test_server")
  set_target_properties(net_tests PROPERTIES SOURCES "${sources}")
endif()
