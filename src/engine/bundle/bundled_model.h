#pragma once

#include "engine/bundle/bundle_contents.h"

namespace tellurion {

// Adds a model and all that it refers to, side by side, and returns its name. Each reference is
// rewritten as a bare name, since it may tell of its maker's folders, or hold a key.
[[nodiscard]] Result<std::string> addModel(BundleContents& contents,
                                           const std::filesystem::path& file,
                                           const WarningSink& warn);

}  // namespace tellurion
