pkg_check_modules(Cairo REQUIRED IMPORTED_TARGET cairo-pdf cairo-ft fontconfig)

tellurion_module(pdf PUBLIC tellurion_render)
tellurion_plugin(cairo OF pdf SOURCES cairo/*.cpp LINK tellurion_tiles PkgConfig::Cairo)
