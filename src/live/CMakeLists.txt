pkg_check_modules(ENet REQUIRED IMPORTED_TARGET GLOBAL libenet)
find_library(SODIUM_LIBRARY NAMES libsodium.a sodium REQUIRED)
tellurion_module(live PUBLIC tellurion_feeds tellurion_script
                 PRIVATE PkgConfig::ENet ${SODIUM_LIBRARY})
set_source_files_properties(cot/relay.cpp feed_set.cpp PROPERTIES COMPILE_DEFINITIONS ASIO_NO_DEPRECATED)

# Linking OpenSSL would cost every start, so it is loaded when TLS is first used.
find_package(OpenSSL 3 REQUIRED)
tellurion_plugin(tls OF live SOURCES cot/openssl/*.cpp LINK tellurion_base OpenSSL::SSL)
target_link_libraries(tellurion_live PRIVATE ${PUGIXML_LIBRARY})

add_executable(tellurion-bench-cot EXCLUDE_FROM_ALL cot/bench/main.cpp)
target_link_libraries(tellurion-bench-cot PRIVATE tellurion_live)
add_executable(tellurion-bench-live EXCLUDE_FROM_ALL bench/main.cpp)
target_link_libraries(tellurion-bench-live PRIVATE tellurion_live)
target_precompile_headers(tellurion-bench-live REUSE_FROM precompiled_common)
