// Text as it is shown on the map.
#pragma once

#include <glm/vec2.hpp>

#include "render/typeface.h"

namespace tellurion {

struct LabelLook {
  Rgba colour{255, 255, 255, 255};
  Rgba halo{20, 24, 30, 220};  // An eighth of an em wide.
  int pixelsPerEm = 12;        // Kept between 4 and 200.
  bool bold = false;
  bool operator==(const LabelLook&) const = default;
};

inline constexpr int kLabelWidthEms = 18, kMaxLabelLines = 6;

// With straight alpha. It is as wide as its ink and halo, and its height depends only on the size
// and the number of lines. Lines end at '\n' or are wrapped at kLabelWidthEms, and are centred. An
// ellipsis stands for what does not fit. Text with nothing to show gives an empty image.
Image drawLabel(Typeface& typeface, std::string_view text, const LabelLook& look);

// The size of that image, at a fraction of the cost.
glm::ivec2 labelSize(Typeface& typeface, std::string_view text, const LabelLook& look);

}  // namespace tellurion
