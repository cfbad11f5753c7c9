pkg_check_modules(Rsvg REQUIRED IMPORTED_TARGET librsvg-2.0)

tellurion_module(assets PUBLIC tellurion_tiles PRIVATE PkgConfig::Agg)
# librsvg brings Cairo, Pango and GLib.
tellurion_plugin(rsvg OF assets SOURCES rsvg/*.cpp LINK tellurion_tiles PkgConfig::Rsvg)
