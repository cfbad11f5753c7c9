#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <vector>

#include "tiles/raster.h"

namespace tellurion {

struct PixelBox {
  glm::ivec2 topLeft, size;

  PixelBox grown(int margin) const { return {topLeft - margin, size + 2 * margin}; }
  bool contains(glm::dvec2 pixel) const {
    const glm::dvec2 inside = pixel - glm::dvec2(topLeft);
    return inside.x >= 0 && inside.y >= 0 && inside.x <= size.x && inside.y <= size.y;
  }
};

// Some of a small image's pixels, as bits.
class Stencil {
 public:
  Stencil() = default;
  // Those whose alpha is at least this.
  Stencil(const Image& image, std::uint8_t alpha);

 private:
  friend class PixelMask;
  int height_ = 0;
  std::vector<std::uint64_t> strips_;  // Each strip of PixelMask::kRun columns, from top to bottom.
};

// A bit for each pixel of a picture. What lies outside it is ignored.
class PixelMask {
 public:
  // The most columns that one unaligned word holds.
  static constexpr int kRun = 56;

  explicit PixelMask(glm::ivec2 size);

  void set(const PixelBox& box);
  void set(const Stencil& stencil, glm::ivec2 topLeft);
  bool touches(const PixelBox& box) const;
  bool covers(const Stencil& stencil, glm::ivec2 topLeft) const;

 private:
  // Calls `visit(offset of a word, its bits)` for each run that shows, until that returns false.
  template <class Bits, class Visit>
  bool eachRun(const PixelBox& box, Bits bits, Visit visit) const;
  template <class Visit>
  bool eachRun(const PixelBox& box, Visit visit) const;
  template <class Visit>
  bool eachRun(const Stencil& stencil, glm::ivec2 topLeft, Visit visit) const;
  std::uint64_t word(std::size_t offset) const;
  bool add(std::size_t offset, std::uint64_t bits);

  glm::ivec2 size_;
  std::size_t stride_;
  // From calloc, so that the blank parts of a large map take no memory.
  std::unique_ptr<std::uint8_t[], decltype(&std::free)> bytes_;
};

}  // namespace tellurion
