# Lua's C++ build raises errors as exceptions, so destructors run. It is linked statically, so that
# commands without a script load nothing more.
pkg_check_modules(Lua REQUIRED lua5.4-c++)
find_library(LUA_ARCHIVE liblua5.4-c++.a REQUIRED)
tellurion_module(script PUBLIC tellurion_engine PRIVATE ${LUA_ARCHIVE} ${CMAKE_DL_LIBS})
target_include_directories(tellurion_script SYSTEM PRIVATE ${Lua_INCLUDE_DIRS} ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(tellurion_script PRIVATE $<$<CONFIG:Release>:-O1>)

# The part of the API that is written in Lua, as string literals.
file(GLOB library CONFIGURE_DEPENDS library/*.lua)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${library})
foreach(path ${library})
  get_filename_component(name ${path} NAME)
  file(READ ${path} source)
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"lua(@source@)lua\"\n" @ONLY)
endforeach()
