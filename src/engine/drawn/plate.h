#pragma once

#include "engine/drawn/shapes.h"
#include "render/typeface.h"

namespace tellurion {

// A picture made of shapes, with text over them. Lengths are pixels.
class Plate {
 public:
  explicit Plate(Typeface& typeface) : typeface_(typeface) {}

  void add(SymbolShape shape) { shapes_.push_back(std::move(shape)); }

  double widthOf(std::string_view text, const Lettering& lettering);

  // What is wider than `room` ends in an ellipsis. Gives its width.
  double write(std::string_view text, glm::dvec2 at, const Lettering& lettering, double room = 1e6,
               Rgba halo = {});

  Image painted(glm::ivec2 size, Rgba background) const;

 private:
  struct Text {
    TextLine line;
    glm::ivec2 origin;
    Lettering lettering;
    Rgba halo;
  };

  Typeface& typeface_;
  Drawing shapes_;
  std::vector<Text> texts_;
};

}  // namespace tellurion
