#include "render/markers/pixel_mask.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace tellurion {

static_assert(std::endian::native == std::endian::little);

Stencil::Stencil(const Image& image, std::uint8_t alpha) : height_(image.height) {
  constexpr int kRun = PixelMask::kRun;
  strips_.resize(static_cast<std::size_t>((image.width + kRun - 1) / kRun) * height_);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y).a >= alpha) strips_[x / kRun * height_ + y] |= 1ULL << x % kRun;
    }
  }
}

PixelMask::PixelMask(glm::ivec2 size)
    : size_(size),
      stride_(size.x / 8 + sizeof(std::uint64_t)),
      bytes_(static_cast<std::uint8_t*>(std::calloc(size.y, stride_)), &std::free) {
  if (!bytes_) throw std::bad_alloc();
}

template <class Bits, class Visit>
bool PixelMask::eachRun(const PixelBox& box, Bits bits, Visit visit) const {
  const int top = std::max(box.topLeft.y, 0);
  const int bottom = std::min(box.topLeft.y + box.size.y, size_.y);
  const int right = std::min(box.topLeft.x + box.size.x, size_.x);
  for (int strip = 0, x = box.topLeft.x; x < right; ++strip, x += kRun) {
    const int first = std::max(x, 0);
    const int columns = std::min(x + kRun, right) - first;
    if (columns <= 0) continue;
    const std::uint64_t shown = (1ULL << columns) - 1;
    for (int y = top; y < bottom; ++y) {
      const std::uint64_t run = bits(strip, y - box.topLeft.y) >> (first - x) & shown;
      if (!visit(y * stride_ + first / 8, run << first % 8)) return false;
    }
  }
  return true;
}

template <class Visit>
bool PixelMask::eachRun(const PixelBox& box, Visit visit) const {
  return eachRun(
      box, [](int, int) { return ~std::uint64_t{0}; }, visit);
}

template <class Visit>
bool PixelMask::eachRun(const Stencil& stencil, glm::ivec2 topLeft, Visit visit) const {
  const int strips = static_cast<int>(stencil.strips_.size()) / std::max(stencil.height_, 1);
  return eachRun(
      {topLeft, {strips * kRun, stencil.height_}},
      [&](int strip, int row) { return stencil.strips_[strip * stencil.height_ + row]; }, visit);
}

std::uint64_t PixelMask::word(std::size_t offset) const {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &bytes_[offset], sizeof bits);
  return bits;
}

bool PixelMask::add(std::size_t offset, std::uint64_t bits) {
  bits |= word(offset);
  std::memcpy(&bytes_[offset], &bits, sizeof bits);
  return true;
}

void PixelMask::set(const PixelBox& box) {
  eachRun(box, [this](std::size_t offset, std::uint64_t bits) { return add(offset, bits); });
}

void PixelMask::set(const Stencil& stencil, glm::ivec2 topLeft) {
  eachRun(stencil, topLeft,
          [this](std::size_t offset, std::uint64_t bits) { return add(offset, bits); });
}

bool PixelMask::touches(const PixelBox& box) const {
  return !eachRun(
      box, [this](std::size_t offset, std::uint64_t bits) { return (word(offset) & bits) == 0; });
}

bool PixelMask::covers(const Stencil& stencil, glm::ivec2 topLeft) const {
  return eachRun(stencil, topLeft, [this](std::size_t offset, std::uint64_t bits) {
    return (word(offset) & bits) == bits;
  });
}

}  // namespace tellurion
