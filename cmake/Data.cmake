# share/tellurion: the built-in data and the examples. In the build folder they are links, so that
# an edit needs no build.
set(TELLURION_SHARE ${PROJECT_BINARY_DIR}/share/tellurion)
file(MAKE_DIRECTORY ${TELLURION_SHARE})
file(GLOB entries CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*)
foreach(entry ${entries} ${PROJECT_SOURCE_DIR}/examples)
  cmake_path(GET entry FILENAME name)
  file(CREATE_LINK ${entry} ${TELLURION_SHARE}/${name} SYMBOLIC)
endforeach()

# What `tellurion doctor` checks the data against, in the format of sha256sum.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/data ${PROJECT_SOURCE_DIR}/data/*)
list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/data/ OUTPUT_VARIABLE paths)
add_custom_command(OUTPUT ${TELLURION_SHARE}/SHA256SUMS DEPENDS ${paths} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -E sha256sum ${files} > ${TELLURION_SHARE}/SHA256SUMS
                   WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/data)
add_custom_target(tellurion_checksums DEPENDS ${TELLURION_SHARE}/SHA256SUMS)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/data/ ${PROJECT_SOURCE_DIR}/examples DESTINATION share/tellurion)
install(FILES ${TELLURION_SHARE}/SHA256SUMS DESTINATION share/tellurion)
