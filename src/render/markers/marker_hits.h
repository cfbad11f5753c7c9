#pragma once

#include <glm/vec2.hpp>

#include <string>
#include <vector>

#include "scene/id.h"

namespace tellurion {

// Where one frame drew the items' symbols and labels. Pixels are the display's own.
class MarkerHits {
 public:
  virtual ~MarkerHits() = default;

  // The topmost item that is not locked, or all those of a cluster. Empty if there is none.
  virtual std::vector<scene::Id> at(glm::dvec2 pixel) const = 0;

  // The items, not locked, whose positions lie in a box, those in clusters too.
  virtual std::vector<scene::Id> inside(glm::dvec2 corner, glm::dvec2 opposite) const = 0;

  struct Label {
    std::string text;
    glm::ivec2 topLeft, size;  // Around it, if it is turned.
  };
  virtual const std::vector<Label>& labels() const = 0;
};

}  // namespace tellurion
