find_program(GLSLC glslc REQUIRED)

# Compiles the folder's shaders into headers for TARGET: "shaders/sky.frag.h" defines kSkyFrag.
# They are left unoptimised, because reflection needs their names and drivers optimise anyway.
function(tellurion_shaders target)
  file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.vert *.frag)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/shaders)
  foreach(shader ${shaders})
    cmake_path(GET shader FILENAME file)
    set(symbol k)
    string(REGEX MATCHALL "[a-z0-9]+" words ${file})
    foreach(word ${words})
      string(SUBSTRING ${word} 0 1 initial)
      string(SUBSTRING ${word} 1 -1 rest)
      string(TOUPPER ${initial} initial)
      string(APPEND symbol ${initial}${rest})
    endforeach()
    file(CONFIGURE OUTPUT ${folder}/${file}.h CONTENT [[
#pragma once
#include <cstdint>
namespace tellurion {
inline constexpr std::uint32_t @symbol@[] = {
#include "@file@.words"
};
}
]] @ONLY)
    set(output ${folder}/${file}.words)
    add_custom_command(OUTPUT ${output} DEPENDS ${shader} DEPFILE ${output}.d VERBATIM
      COMMAND ${GLSLC} --target-env=vulkan1.2 -Werror -mfmt=num -I ${PROJECT_SOURCE_DIR}/src
              -MD -MF ${output}.d -o ${output} ${shader})
    target_sources(${target} PRIVATE ${output})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# Gives TARGET some GLSL as string literals, with its includes resolved and USER_SHADING defined:
# "glsl/model.vert.inc" holds model.vert.
function(tellurion_embed_glsl target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/glsl)
  file(CONFIGURE OUTPUT ${folder}/opening CONTENT "R\"glsl(")
  file(CONFIGURE OUTPUT ${folder}/closing CONTENT ")glsl\"\n")
  file(GLOB shaders CONFIGURE_DEPENDS ${ARGN})
  foreach(shader ${shaders})
    cmake_path(GET shader FILENAME file)
    set(output ${folder}/${file}.inc)
    add_custom_command(OUTPUT ${output} DEPENDS ${shader} DEPFILE ${output}.d VERBATIM
      COMMAND ${GLSLC} -E -DUSER_SHADING -I ${PROJECT_SOURCE_DIR}/src -MD -MF ${output}.d
              -MT ${output} -o ${output}.text ${shader}
      COMMAND ${CMAKE_COMMAND} -E cat ${folder}/opening ${output}.text ${folder}/closing > ${output})
    target_sources(${target} PRIVATE ${output})
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
