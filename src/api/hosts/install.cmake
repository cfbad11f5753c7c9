# Installs BUILD into an empty PREFIX, and checks that the library exports only its API.
file(REMOVE_RECURSE ${PREFIX})
execute_process(COMMAND ${CMAKE_COMMAND} --install ${BUILD} --prefix ${PREFIX} OUTPUT_QUIET
                COMMAND_ERROR_IS_FATAL ANY)

execute_process(COMMAND ${NM} --dynamic --defined-only --demangle ${PREFIX}/lib/libtellurion.so
                OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "[0-9a-f]+ . ([a-z ]+ for )?tellurion::api::[^\n]*\n" "" others "${symbols}")
if(NOT others STREQUAL "" OR NOT symbols MATCHES "tellurion::api::World::heights")
  message(FATAL_ERROR "libtellurion.so must export its API and no more, but has:\n${others}")
endif()
