find_library(PUGIXML_LIBRARY NAMES libpugixml.a pugixml REQUIRED)
tellurion_module(feeds PUBLIC tellurion_scene PRIVATE tellurion_vector ${PUGIXML_LIBRARY})
