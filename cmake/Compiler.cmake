set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Assertions guard invariants and stay on in release builds.
set(CMAKE_CXX_FLAGS_RELEASE "-O3")

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wno-sign-conversion
                    -Wno-missing-field-initializers)
# Nothing reads errno or traps after arithmetic, and loops vectorise only without them.
add_compile_options(-fno-math-errno -fno-trapping-math)
# For programs too, since a precompiled header serves only the code model that it was made for.
add_compile_options(-fPIC)
add_link_options(-Wl,--as-needed)

find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
endif()

# Declared in any build, so that clang-tidy has its compile command.
add_library(sanitizer_setup OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/sanitizer_setup.cpp)
if(TELLURION_SANITIZE)
  add_compile_options(-fsanitize=${TELLURION_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${TELLURION_SANITIZE})
  link_libraries($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:sanitizer_setup>)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # The sloppiness lets ccache store objects that use a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()
