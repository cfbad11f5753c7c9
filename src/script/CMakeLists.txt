# Lua's C++ build raises errors as exceptions, so destructors run.
pkg_check_modules(Lua REQUIRED IMPORTED_TARGET lua5.4-c++)
tellurion_module(script PUBLIC tellurion_engine PRIVATE PkgConfig::Lua)
target_include_directories(tellurion_script SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(tellurion_script PRIVATE $<$<CONFIG:Release>:-O1>)

# The part of the API that is written in Lua, as string literals.
file(GLOB library CONFIGURE_DEPENDS library/*.lua)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${library})
foreach(path ${library})
  get_filename_component(name ${path} NAME)
  file(READ ${path} source)
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"lua(@source@)lua\"\n" @ONLY)
endforeach()
