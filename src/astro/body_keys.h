// What each key of a file of bodies means.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include "astro/celestial_body.h"
#include "base/result.h"

namespace tellurion::astro {

// A body while its lines are read.
struct BodyDraft {
  CelestialBody body;
  std::filesystem::path folder;
  bool inParentsEquator = false;
  std::set<std::string_view> stated;  // The keys so far.
};

// The key is in lower case. The error names neither the file nor the line.
[[nodiscard]] Result<> applyKey(BodyDraft& draft, std::string_view key, std::string_view value);

}  // namespace tellurion::astro
