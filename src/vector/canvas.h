#pragma once

#include <glm/vec2.hpp>

#include <vector>

#include "tiles/raster.h"

namespace tellurion {

// Fills outlines, giving each pixel the exact area that they cover of it.
//
// Every edge adds its signed area to a row of cells, and a running sum along the row is the
// coverage. So the rings of one fill add up: those that adjoin leave no hairline, those that
// overlap merge, and those that run the other way are holes.
class Canvas {
 public:
  static constexpr int kMaxWidth = 496;

  Canvas(int width, int height, Rgba ground = {});
  ~Canvas();
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  glm::dvec2 size() const { return size_; }

  // In pixels from the top left corner, however far outside. The edges of a fill must form rings.
  void addEdge(glm::dvec2 from, glm::dvec2 to);

  // Paints the rings added since the last fill.
  void fill(Rgba colour);

  void copyTo(Image& image, int left, int top) const;

 private:
  void addClippedEdge(glm::dvec2 from, glm::dvec2 to);
  void accumulate(glm::vec2 from, glm::vec2 to);

  glm::dvec2 size_;
  std::size_t stride_;
  std::vector<float> cells_;
  std::vector<std::uint32_t> pixels_;   // Rgba, with premultiplied alpha.
  std::vector<std::uint64_t> touched_;  // For each row, a bit for each block of cells.
  int firstRow_, endRow_ = 0;
  bool opaque_;
};

}  // namespace tellurion
