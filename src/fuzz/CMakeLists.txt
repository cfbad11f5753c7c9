# A target for each reader of ours. scripts/fuzz searches with them, and the tests replay found/.
if(NOT TELLURION_TESTS)
  return()
endif()

tellurion_module(fuzz PUBLIC tellurion_live tellurion_testing)
set_source_files_properties(target.cpp PROPERTIES COMPILE_DEFINITIONS
                            TELLURION_SOURCES="${PROJECT_SOURCE_DIR}/src")

add_executable(fuzz EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(fuzz PRIVATE tellurion_fuzz)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
