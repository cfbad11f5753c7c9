tellurion_module(base PUBLIC fmt::fmt tl::expected Threads::Threads)
set_source_files_properties(system.cpp PROPERTIES COMPILE_DEFINITIONS
                            TELLURION_DATA_DIRECTORY="${PROJECT_SOURCE_DIR}/data")
