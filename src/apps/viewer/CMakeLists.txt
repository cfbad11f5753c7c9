if(NOT TELLURION_VIEWER)
  return()
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg Test)

# Each test gets a display of its own, and fails on any report from Vulkan's validation layers.
set(CMAKE_CROSSCOMPILING_EMULATOR xvfb-run --auto-servernum "--server-args=-screen 0 1280x800x24 -noreset"
    env LC_ALL=C.UTF-8 QT_QPA_PLATFORM=xcb TELLURION_VALIDATE=1)

add_compile_definitions(QT_NO_KEYWORDS)
tellurion_precompile(qt HEADERS [["apps/viewer/qt.h"]] LINK Qt6::Widgets)
tellurion_module(viewer PRECOMPILED qt
  PUBLIC tellurion_navigation tellurion_engine tellurion_cli tellurion_live Qt6::Widgets
  PRIVATE Qt6::Svg
  TEST Qt6::Test tellurion_test_server)
# Optimising widget code any harder only slows the build.
target_compile_options(tellurion_viewer PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(tellurion-viewer main.cpp)
target_link_libraries(tellurion-viewer PRIVATE tellurion_viewer)
install(TARGETS tellurion-viewer DESTINATION bin)

if(TELLURION_TESTS)
  add_dependencies(viewer_tests tellurion-viewer)
  target_sources(viewer_tests PRIVATE ../../gpu/test_faults.cpp)
  target_compile_definitions(viewer_tests PRIVATE TELLURION_VIEWER_PROGRAM="$<TARGET_FILE:tellurion-viewer>")
  target_link_libraries(precompiled_qt_tests PRIVATE Qt6::Test)
  foreach(target viewer_tests precompiled_qt_tests)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O0>)
  endforeach()
endif()
