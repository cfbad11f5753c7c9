#include "render/solids/screen_lines.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace tellurion {
namespace {

constexpr double kNearestMetres = 0.05;
constexpr double kMarginPixels = 150;  // More than the widest line reaches.
// A line is drawn nearer by this many pixels' widths, so that what it lies on does not cut it.
constexpr double kLiftPixels = 4;

}  // namespace

std::array<double, 5> ScreenLines::insides(const glm::dvec3& point) const {
  const double margin = kMarginPixels * view_.pixelMetres(1);
  const glm::dvec2 low = view_.low - margin;
  const glm::dvec2 high = view_.high + margin;
  return {point.z - kNearestMetres, point.x - low.x * point.z, high.x * point.z - point.x,
          point.y - low.y * point.z, high.y * point.z - point.y};
}

bool ScreenLines::mayShow(const Ecef& from, const Ecef& to, double metres) const {
  const auto start = insides((from - view_.eye) * view_.ecefFromView);
  const auto end = insides((to - view_.eye) * view_.ecefFromView);
  // The planes' normals are at most this long.
  const glm::dvec2 corner = glm::max(-view_.low, view_.high);
  const double reach = metres * (1 + std::max(corner.x, corner.y));
  for (std::size_t i = 0; i < start.size(); ++i) {
    if (std::max(start[i], end[i]) < -reach) return false;
  }
  return true;
}

void ScreenLines::add(const Ecef& from, const Ecef& to, const Paint& paint) {
  const auto start = insides((from - view_.eye) * view_.ecefFromView);
  const auto end = insides((to - view_.eye) * view_.ecefFromView);
  double enters = 0;
  double leaves = 1;
  for (std::size_t i = 0; i < start.size(); ++i) {
    if (start[i] < 0 && end[i] < 0) return;
    if (start[i] < 0) enters = std::max(enters, start[i] / (start[i] - end[i]));
    if (end[i] < 0) leaves = std::min(leaves, start[i] / (start[i] - end[i]));
  }
  if (enters > leaves) return;

  const std::array ends{glm::mix(from, to, enters), glm::mix(from, to, leaves)};
  const double lift = 1 + (kLiftPixels + paint.width) * view_.pixelMetres(1);
  const auto nearnessOf = [&](const Ecef& point) {
    return lift / glm::dot(point - view_.eye, view_.ecefFromView[2]);
  };
  const glm::vec2 first = view_.project(ends[0]).value() - origin_;
  const glm::vec2 second = view_.project(ends[1]).value() - origin_;
  Piece piece{.from = first,
              .to = second,
              .before = first,
              .after = second,
              .nearness = glm::dvec2(nearnessOf(ends[0]), nearnessOf(ends[1])),
              .period = static_cast<float>(paint.period()),
              .paint = paint.head()};
  if (!pieces_.empty() && pieces_.back().to == first && pieces_.back().paint == piece.paint) {
    if (first == second) return;
    piece.before = pieces_.back().from;
    pieces_.back().after = second;
  } else {
    phase_ = 0.25;
  }
  piece.phase = static_cast<float>(phase_);
  phase_ = glm::fract(phase_ + glm::distance(first, second) / paint.period());
  pieces_.push_back(piece);
}

}  // namespace tellurion
