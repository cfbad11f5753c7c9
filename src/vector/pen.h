#pragma once

#include <memory>

#include "vector/canvas.h"

namespace tellurion {

// In pixels.
struct Stroke {
  double width = 0;
  double dash = 0, gap = 0;  // Solid if 0.
  bool roundEnds = true;
};

// Adds the outlines of lines to a canvas. Only what can show is outlined, so a line may be far
// longer than the canvas; its dashes fall where they would on any other canvas.
class Pen {
 public:
  explicit Pen(Canvas& canvas);
  ~Pen();

  void setStroke(const Stroke& stroke);

  void moveTo(glm::dvec2 point);
  void lineTo(glm::dvec2 point);
  void lift();

  // As wide as the stroke.
  void dot(glm::dvec2 centre);

 private:
  struct Generators;

  void outline();

  Canvas& canvas_;
  std::unique_ptr<Generators> generators_;
  Stroke stroke_;
  glm::dvec2 low_{}, high_{};  // Nothing outside this box reaches the canvas.
  glm::dvec2 at_{};
  double travelled_ = 0, runStart_ = 0;  // Along the line.
  std::vector<glm::dvec2> run_;          // The part of it that is now in the box.
};

}  // namespace tellurion
