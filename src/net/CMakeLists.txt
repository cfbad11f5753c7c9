pkg_check_modules(Curl REQUIRED IMPORTED_TARGET libcurl)

tellurion_module(net PUBLIC tellurion_tiles PRIVATE PkgConfig::stores TEST tellurion_test_server)
# libcurl brings some thirty libraries.
tellurion_plugin(curl OF net SOURCES curl/*.cpp LINK tellurion_tiles PkgConfig::Curl)

if(TELLURION_TESTS)
  add_library(tellurion_test_server STATIC test_server.cpp)
  target_link_libraries(tellurion_test_server PUBLIC tellurion_base Threads::Threads)
  get_target_property(sources net_tests SOURCES)
  list(FILTER sources EXCLUDE REGEX "test_server")
  set_target_properties(net_tests PROPERTIES SOURCES "${sources}")
endif()
