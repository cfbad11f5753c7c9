pkg_check_modules(ENet REQUIRED IMPORTED_TARGET GLOBAL libenet)
find_library(SODIUM_LIBRARY NAMES libsodium.a sodium REQUIRED)
tellurion_module(live PUBLIC tellurion_feeds tellurion_script
                 PRIVATE PkgConfig::ENet ${SODIUM_LIBRARY})
