#include "vector/canvas.h"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstring>
#include <utility>

#include "base/vectorised.h"
#include "tiles/blend.h"

namespace tellurion {
namespace {

constexpr int kBlock = 8;
static_assert(std::endian::native == std::endian::little);

using Int4 = std::int32_t __attribute__((vector_size(16)));
using Short8 = std::uint16_t __attribute__((vector_size(16)));

// Fresh pages from the system cost more than a simple tile does. Cells are all 0 after a fill.
thread_local std::vector<float> spareCells;
thread_local std::vector<std::uint32_t> sparePixels;

// An edge at the right side writes two cells past the last pixel.
int paddedWidth(int width) {
  return (width + 1) / kBlock * kBlock + kBlock;
}

template <class Vector>
Vector load(const void* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

template <class Vector>
void store(Vector vector, void* to) {
  std::memcpy(to, &vector, sizeof vector);
}

// Lays one colour over four pixels at a time. Weights run from 0 to 256.
class Brush {
 public:
  explicit Brush(Rgba colour)
      : solid_(Int4{} + std::bit_cast<std::int32_t>(Rgba{colour.r, colour.g, colour.b, 255})),
        even_(Short8(solid_) & 255),
        odd_(Short8(solid_) >> 8),
        fullWeight_(colour.a * (256 / 255.0F)) {}

  Int4 weightsOf(Float4 coverage) const {
    const auto share = Float4(Int4(coverage) & 0x7fffffff);
    return __builtin_convertvector((share < 1 ? share : 1) * fullWeight_ + 0.5F, Int4);
  }

  void blend(Int4 weights, std::uint32_t* pixels) const {
    const auto own = Short8(weights | weights << 16), rest = 256 - own;
    const auto old = load<Short8>(pixels);
    const Short8 even = even_ * own + (old & 255) * rest + 128;
    const Short8 odd = odd_ * own + (old >> 8) * rest + 128;
    store(even >> 8 | (odd & 0xff00), pixels);
  }

  void blendEvenly(Float4 coverage, std::uint32_t* pixels, const std::uint32_t* end) const {
    const Int4 weights = weightsOf(coverage);
    if (weights[0] == 256) {
      for (; pixels < end; pixels += 4) store(solid_, pixels);
    } else if (weights[0] > 0) {
      for (; pixels < end; pixels += 4) blend(weights, pixels);
    }
  }

 private:
  Int4 solid_;
  Short8 even_, odd_;
  float fullWeight_;
};

Float4 runningSums(Float4 cells) {
  cells += Float4(__builtin_shufflevector(Int4(cells), Int4{}, 4, 0, 1, 2));
  return cells + Float4(__builtin_shufflevector(Int4(cells), Int4{}, 4, 4, 0, 1));
}

// Divides pixels by their alphas.
TELLURION_VECTORISED void straighten(const std::uint32_t* __restrict pixels, int count,
                                     Rgba* __restrict straight) {
  for (int x = 0; x < count; ++x) {
    const std::uint32_t pixel = pixels[x];
    const auto alpha = static_cast<float>(std::max(static_cast<int>(pixel >> 24), 1));
    const auto factor = static_cast<std::uint32_t>(static_cast<int>(2 * 255 * 256 / alpha) + 1) / 2;
    // No channel exceeds its alpha, so each product fits in 16 bits.
    const std::uint32_t redAndBlue = ((pixel & 0xff00ff) * factor + 0x800080) >> 8 & 0xff00ff;
    const std::uint32_t green = ((pixel >> 8 & 0xff) * factor + 0x80) & 0xff00;
    store(redAndBlue | green | (pixel & 0xff000000), straight + x);
  }
}

}  // namespace

Canvas::Canvas(int width, int height, Rgba ground)
    : size_(width, height),
      stride_(paddedWidth(width)),
      cells_(std::move(spareCells)),
      pixels_(std::move(sparePixels)),
      touched_(height),
      firstRow_(height),
      opaque_(ground.a == 255) {
  assert(width <= kMaxWidth && (opaque_ || ground == Rgba{}));
  const std::size_t size = stride_ * height;
  if (cells_.size() < size) cells_.resize(size);
  pixels_.assign(size, std::bit_cast<std::uint32_t>(ground));
}

Canvas::~Canvas() {
  if (endRow_ == 0) spareCells = std::move(cells_);
  sparePixels = std::move(pixels_);
}

void Canvas::addEdge(glm::dvec2 from, glm::dvec2 to) {
  const glm::dvec2 low = glm::min(from, to), high = glm::max(from, to);
  if (high.y <= 0 || low.y >= size_.y) return;
  if (low.x >= 0 && low.y >= 0 && high.x <= size_.x && high.y <= size_.y) {
    accumulate(from, to);
  } else if (low.y < high.y) {
    addClippedEdge(from, to);
  }
}

// What lies left or right of the canvas is moved onto that side, where it covers the same rows.
void Canvas::addClippedEdge(glm::dvec2 from, glm::dvec2 to) {
  const glm::dvec2 step = to - from;
  const auto atRow = [&](double y) {
    y = std::clamp(y, 0.0, size_.y);
    return glm::dvec2(from.x + (y - from.y) * step.x / step.y, y);
  };
  const glm::dvec2 first = atRow(from.y), last = atRow(to.y);
  const auto entry = [&](glm::dvec2 end) {
    const double x = std::clamp(end.x, 0.0, size_.x);
    if (x == end.x || first.x == last.x) return glm::dvec2(x, end.y);
    const double share = std::clamp((x - first.x) / (last.x - first.x), 0.0, 1.0);
    return glm::dvec2(x, first.y + (last.y - first.y) * share);
  };
  const glm::dvec2 in = entry(first), out = entry(last);
  accumulate({in.x, first.y}, in);
  accumulate(in, out);
  accumulate(out, {out.x, last.y});
}

TELLURION_VECTORISED void Canvas::accumulate(glm::vec2 from, glm::vec2 to) {
  if (from.y == to.y) return;
  const float sign = from.y < to.y ? 1 : -1;
  if (sign < 0) std::swap(from, to);
  const float slope = (to.x - from.x) / (to.y - from.y);
  const float leftmost = std::min(from.x, to.x), rightmost = std::max(from.x, to.x);
  int y = static_cast<int>(from.y);
  firstRow_ = std::min(firstRow_, y);
  float* row = &cells_[y * stride_];
  for (glm::vec2 top = from; top.y < to.y; ++y, row += stride_) {
    glm::vec2 bottom(0, std::min(static_cast<float>(y + 1), to.y));
    bottom.x = std::min(std::max(from.x + (bottom.y - from.y) * slope, leftmost), rightmost);
    const float height = (bottom.y - top.y) * sign;
    const float left = std::min(top.x, bottom.x), right = std::max(top.x, bottom.x);
    const int first = static_cast<int>(left), last = static_cast<int>(right);
    touched_[y] |= (std::uint64_t{2} << static_cast<unsigned>(last + 1) / kBlock) -
                   (std::uint64_t{1} << static_cast<unsigned>(first) / kBlock);
    // Each cell takes the area to the right of the edge, and hands the rest of its height on.
    if (first == last) {
      const float handedOn = height * ((left + right) / 2 - static_cast<float>(first));
      row[first] += height - handedOn;
      row[first + 1] += handedOn;
    } else {
      const float rise = height / (right - left), half = rise / 2;
      const float lead = static_cast<float>(first + 1) - left;
      const float tail = right - static_cast<float>(last);
      row[first] += half * lead * lead;
      float handedOn = lead * (rise - half * lead);
      for (int x = first + 1; x < last; ++x) row[x] += std::exchange(handedOn, half) + half;
      row[last] += handedOn + tail * (rise - half * tail);
      row[last + 1] += half * tail * tail;
    }
    top = bottom;
  }
  endRow_ = std::max(endRow_, y);
}

TELLURION_VECTORISED void Canvas::fill(Rgba colour) {
  const Brush brush(colour);
  for (int y = firstRow_; y < endRow_; ++y) {
    float* cells = &cells_[y * stride_];
    std::uint32_t* pixels = &pixels_[y * stride_];
    std::uint64_t blocks = std::exchange(touched_[y], 0);
    Float4 coverage{};
    for (int x = std::countr_zero(blocks) * kBlock; blocks != 0; blocks &= blocks - 1) {
      const int start = std::countr_zero(blocks) * kBlock;
      if (x < start) brush.blendEvenly(coverage, pixels + x, pixels + start);
      for (int part = 0; part < kBlock; part += 4) {
        coverage += runningSums(load<Float4>(cells + start + part));
        store(Float4{}, cells + start + part);
        brush.blend(brush.weightsOf(coverage), pixels + start + part);
        coverage = __builtin_shufflevector(coverage, coverage, 3, 3, 3, 3);
      }
      x = start + kBlock;
    }
  }
  firstRow_ = static_cast<int>(size_.y);
  endRow_ = 0;
}

void Canvas::copyTo(Image& image, int left, int top) const {
  const int width = static_cast<int>(size_.x);
  for (int y = 0; y < size_.y; ++y) {
    const std::uint32_t* row = &pixels_[y * stride_];
    if (opaque_) {
      std::memcpy(&image.at(left, top + y), row, width * sizeof(Rgba));
    } else {
      straighten(row, width, &image.at(left, top + y));
    }
  }
}

}  // namespace tellurion
