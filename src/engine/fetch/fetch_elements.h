// Downloads a group of satellites' current elements, as politely as CelesTrak asks.
#pragma once

#include <stop_token>

#include "engine/fetch/catalogue.h"
#include "scene/time.h"

namespace tellurion {

// A group is asked for once in this time, whatever the answer.
inline constexpr std::chrono::hours kElementsRest{2};

struct ElementsRequest {
  Source source;
  std::string group = "stations";  // Or one satellite's catalogue number.
  std::filesystem::path output;    // OMM, as CSV.
  scene::Time now = std::chrono::system_clock::now();
  std::filesystem::path stateFolder;  // Where the last answers are kept. By default the user's.
};

struct FetchedElements {
  std::size_t satellites = 0;
  scene::Time downloaded;  // Before `now` if the last download was used again.
  bool reused = false;
};

// Fails with kUsage if the group's name is malformed.
[[nodiscard]] Result<std::string> urlOf(const ElementsRequest& request);

// It makes one request at most, and follows no redirect. After a failure the output is untouched.
[[nodiscard]] Result<FetchedElements> fetchElements(const ElementsRequest& request,
                                                    const WarningSink& warn,
                                                    const std::stop_token& stop = {});

}  // namespace tellurion
