pkg_check_modules(Sound REQUIRED IMPORTED_TARGET openal>=1.19 sndfile>=1.1)

tellurion_module(audio PUBLIC tellurion_geo)
# They bring ALSA and five codecs, which a scene without sounds never needs.
tellurion_plugin(sound OF audio SOURCES plugin/*.cpp LINK tellurion_geo PkgConfig::Sound)
