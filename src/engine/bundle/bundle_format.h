// What the reader and the writer of bundles agree on. docs/bundles.md describes the format.
#pragma once

#include "base/files.h"

namespace tellurion {

inline constexpr std::string_view kBundleExtension = ".tellurionz";
inline constexpr int kBundleVersion = 1;
inline constexpr const char* kBundleVersionKey = "tellurion_bundle";
inline constexpr const char* kBundleIndex = "index.json";
inline constexpr const char* kBundleScene = "scene.tellurion";

inline bool isBundle(const std::filesystem::path& file) {
  return extensionOf(file) == kBundleExtension;
}

// Whether, on any system, the name could lead somewhere other than down from its folder.
inline bool leadsElsewhere(std::string_view name) {
  return name.starts_with('/') ||
         name.find_first_of(std::string_view("\\:\0", 3)) != std::string_view::npos ||
         ('/' + std::string(name) + '/').find("/../") != std::string::npos;
}

// The only prefixes that a bundle's maps may have: they change how a pack looks, and no more.
inline bool isBundledPrefix(std::string_view prefix) {
  return prefix == "elevation:" || prefix == "imagery:" || prefix.starts_with("style=") ||
         prefix.starts_with("levels=") || prefix.starts_with("credit=");
}

}  // namespace tellurion
