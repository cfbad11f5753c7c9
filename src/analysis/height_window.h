#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <array>
#include <cmath>
#include <limits>
#include <memory>

#include "analysis/ground.h"
#include "analysis/sight.h"

namespace tellurion {

// Part of the ground, in memory. Its points are counted from the centre of its first cell.
class HeightWindow {
 public:
  // Reads what of `window` lies in the ground's extent.
  [[nodiscard]] static Result<HeightWindow> read(const Ground& ground, Window window,
                                                 const std::stop_token& stop);

  const Window& window() const { return window_; }
  glm::ivec2 size() const { return {window_.width, window_.height}; }
  const float* row(int y) const { return &heights_[static_cast<std::size_t>(y) * window_.width]; }

  // From the coordinates that Ground::locate gives.
  glm::dvec2 pointOf(glm::dvec2 cell) const {
    return cell - glm::dvec2(window_.x, window_.y) - 0.5;
  }

  // NaN where it is unknown.
  double heightAt(glm::dvec2 point) const { return patchAt(point).at(point); }

  // Calls `visit(start, end, heights)` for each patch that a straight line crosses, in turn, with
  // the shares of the line at which it enters and leaves. Over unknown ground the heights are NaN.
  template <class Visit>
  void walk(glm::dvec2 from, glm::dvec2 to, Visit visit) const {
    // A line that only nicks a patch, by rounding, does not cross it.
    constexpr double kNick = 1e-6;
    const glm::dvec2 span = to - from;
    const glm::dvec2 perCell = 1.0 / glm::max(glm::abs(span), 1e-12);
    const glm::dvec2 within = from - glm::floor(from);
    glm::dvec2 next =
        glm::dvec2(span.x < 0 ? within.x : 1 - within.x, span.y < 0 ? within.y : 1 - within.y) *
        perCell;
    const double nick = std::min(kNick * std::min(perCell.x, perCell.y), 0.5);
    for (double start = 0; start < 1;) {
      const int axis = next.y < next.x;
      const double end = std::min(next[axis], 1.0);
      next[axis] += perCell[axis];
      if (end - start > nick) {
        const glm::dvec2 middle = from + span * ((start + end) / 2);
        const Patch patch = patchAt(middle);
        visit(start, end,
              std::array{patch.at(from + span * start), patch.at(middle),
                         patch.at(from + span * end)});
      }
      start = end;
    }
  }

 private:
  struct Patch {
    glm::dvec2 corner;
    double height, alongX, alongY, twist;

    double at(glm::dvec2 point) const {
      const glm::dvec2 t = point - corner;
      return height + alongX * t.x + (alongY + twist * t.x) * t.y;
    }
  };

  // The last row and column of centres belong to the patches before them.
  Patch patchAt(glm::dvec2 point) const {
    constexpr double kSlack = 1e-4;
    const glm::dvec2 last = size() - 1;
    if (!(point.x >= -kSlack && point.y >= -kSlack && point.x <= last.x + kSlack &&
          point.y <= last.y + kSlack && last.x > 0 && last.y > 0)) {
      return {point, std::numeric_limits<double>::quiet_NaN(), 0, 0, 0};
    }
    const glm::ivec2 cell = glm::min(glm::ivec2(point), size() - 2);
    const float* top = row(cell.y) + cell.x;
    const float* bottom = top + window_.width;
    const double height = top[0];
    return {cell, height, top[1] - height, bottom[0] - height,
            height - top[1] - bottom[0] + bottom[1]};
  }

  Window window_{};
  std::unique_ptr<float[]> heights_;  // NOLINT(modernize-avoid-c-arrays): a vector would zero it.
};

}  // namespace tellurion
