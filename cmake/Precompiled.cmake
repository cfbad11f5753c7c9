find_package(fmt REQUIRED GLOBAL)
find_package(tl-expected REQUIRED GLOBAL)
find_package(glm REQUIRED GLOBAL)

# Precompiles the headers that most files need and HEADERS, once for all the modules that name the
# set and once more for their tests. That halves the time of a build.
#
#   tellurion_precompile(SET HEADERS headers... LINK libs...)
function(tellurion_precompile set)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LINK")
  set(empty ${PROJECT_BINARY_DIR}/empty.cpp)
  file(CONFIGURE OUTPUT ${empty} CONTENT "")
  set(targets precompiled_${set})
  if(TELLURION_TESTS)
    list(APPEND targets precompiled_${set}_tests)
  endif()
  foreach(target ${targets})
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${empty})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${target} PRIVATE fmt::fmt tl::expected glm::glm ${arg_LINK})
    target_precompile_headers(${target} PRIVATE
      <algorithm> <array> <atomic> <chrono> <cmath> <condition_variable> <deque> <filesystem>
      <functional> <map> <memory> <mutex> <optional> <set> <span> <stop_token> <string> <thread>
      <unordered_map> <unordered_set> <variant> <vector> <fmt/format.h> <glm/glm.hpp>
      <tl/expected.hpp> ${arg_HEADERS})
  endforeach()
  if(TELLURION_TESTS)
    target_precompile_headers(precompiled_${set}_tests PRIVATE <random> <gmock/gmock.h>)
    target_link_libraries(precompiled_${set}_tests PRIVATE GTest::gmock)
  endif()
endfunction()
