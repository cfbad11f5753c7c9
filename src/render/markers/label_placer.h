#pragma once

#include <functional>

#include "render/markers/marker_art.h"
#include "render/view_state.h"

namespace tellurion {

struct LabelRequest {
  std::string_view text;
  LabelLook look;
  PixelBox anchor;  // Its symbol. If that has no size, the label is centred on its corner.
  std::uint64_t key;
  double priority;
  glm::vec2 along{1, 0};  // Of unit length. Only a centred label may be turned.
  float opacity = 1;
  bool overSymbols = false;
  bool movable = false;            // If centred, it may step aside up or down.
  std::optional<Ecef> hiddenWith;  // A point that has not yet been tested against the ground.
  scene::Id item;                  // What a click on it selects, if anything.
};

struct PlacedLabel {
  const LabelRequest* request;
  Sprite sprite;
  PixelBox box;
};

// Gives room to the highest priorities first, and among equals to the first. No two labels overlap,
// and none leaves the picture or touches `reserved`. One that showed in the last frame keeps its
// side and needs less room than a newcomer, so that none flickers. Symbols on one spot show a name
// that they share once. Updates `state`.
std::vector<PlacedLabel> placeLabels(std::span<const LabelRequest> requests, glm::ivec2 picture,
                                     const PixelMask& symbols, std::span<const PixelBox> reserved,
                                     const std::function<bool(const Ecef&)>& isHidden,
                                     MarkerArt& art, ViewState& state);

}  // namespace tellurion
