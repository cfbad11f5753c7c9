# The man page and the shells' completions, written at build time from the commands' own options.
tellurion_module(reference PUBLIC tellurion_cli)

add_executable(write-reference main.cpp)
target_link_libraries(write-reference PRIVATE tellurion_reference)

set(share ${PROJECT_BINARY_DIR}/share)
set(files man/man1/tellurion.1 bash-completion/completions/tellurion zsh/vendor-completions/_tellurion
          fish/vendor_completions.d/tellurion.fish)
foreach(file ${files})
  cmake_path(GET file PARENT_PATH folder)
  file(MAKE_DIRECTORY ${share}/${folder})
  install(FILES ${share}/${file} DESTINATION share/${folder})
endforeach()
list(TRANSFORM files PREPEND ${share}/)
add_custom_command(OUTPUT ${files} COMMAND write-reference ${files} DEPENDS write-reference VERBATIM)
add_custom_target(tellurion_reference_files ALL DEPENDS ${files})

if(TARGET reference_tests)
  add_dependencies(reference_tests tellurion_reference_files)
endif()
