#pragma once

#include <glm/vec4.hpp>

#include "render/drape/cell_format.h"
#include "scene/item.h"

namespace tellurion {

// A style as it is drawn: with its layer's opacity, and in the display's own pixels.
struct Paint {
  Rgba stroke{}, fill{};
  float width = 0;
  float pixelRatio = 1;
  int pattern = glsl::kSolid;
  bool selected = false;

  static Paint of(const scene::Item& item, double opacity, double pixelRatio, bool selected);

  Paint unfilled() const;
  Paint forDots() const;
  Paint forArrowheads() const;

  // How far from the middle of a line it colours a pixel.
  double reach() const;
  // The length of its pattern, in pixels.
  double period() const;
  // As the head of an entry in cell_format.h.
  glm::uvec4 head(int flags = 0, int backdrop = 0, std::size_t texels = 0) const;

  bool operator==(const Paint&) const = default;
};

}  // namespace tellurion
