tellurion_module(base PUBLIC fmt::fmt tl::expected Threads::Threads)
set_source_files_properties(installation.cpp PROPERTIES COMPILE_DEFINITIONS
                            TELLURION_VERSION="${PROJECT_VERSION}")
