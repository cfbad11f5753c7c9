find_library(PUGIXML_LIBRARY NAMES libpugixml.a pugixml REQUIRED)
tellurion_module(feeds PUBLIC tellurion_scene PRIVATE tellurion_vector ${PUGIXML_LIBRARY})

add_executable(bench-feeds EXCLUDE_FROM_ALL bench/main.cpp)
target_link_libraries(bench-feeds PRIVATE tellurion_feeds)
