if(TELLURION_TESTS)
  tellurion_module(testing PUBLIC tellurion_base GTest::gmock)
  set_source_files_properties(support.cpp PROPERTIES COMPILE_DEFINITIONS
                              TELLURION_DEFAULT_TEST_DATA="${PROJECT_SOURCE_DIR}/../shared/data")
endif()
