// Items as text, to be pasted into any scene.
#pragma once

#include <span>

#include "scene/scene.h"

namespace tellurion::scene {

// A scene file with one layer, and the images that the items use. A ring whose entity is left
// behind is fixed where it is at `time`.
std::string clipboardText(const Scene& scene, std::span<const Id> items, Time time);

struct Clipping {
  std::vector<Item> items;  // With new ids.
  Images images;
};
// It takes the text of any scene file.
[[nodiscard]] Result<Clipping> parseClipboard(std::string_view text);

}  // namespace tellurion::scene
