// The list that makes a zip archive a TAK data package.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace tellurion::feeds::cot {

inline constexpr const char* kManifestPath = "MANIFEST/manifest.xml";

struct PackageEntry {
  std::string path;
  std::string uid;  // Of the event in it, if it holds one.
};

// TAK deletes a package that is `transient` once it has imported what is in it.
std::string manifestOf(std::string_view name, std::span<const PackageEntry> entries,
                       bool transient);

}  // namespace tellurion::feeds::cot
