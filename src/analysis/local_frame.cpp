#include "analysis/local_frame.h"

#include <glm/glm.hpp>

#include "geo/ellipsoid.h"
#include "geo/geodesic.h"

namespace tellurion {
namespace {

constexpr int kDegree = LocalFrame::kDegree;
constexpr int kTerms = (kDegree + 1) * (kDegree + 2) / 2 - 1;  // The site maps to 0.
constexpr int kRings = 4, kSpokes = 13;
constexpr double kMostErrorCells = 0.05;

template <class Visit>
void forEachTerm(Visit visit) {
  int term = 0;
  for (int x = 0; x <= kDegree; ++x) {
    for (int y = x == 0 ? 1 : 0; x + y <= kDegree; ++y) visit(term++, x, y);
  }
}

// Least squares, by elimination on the normal equations.
std::array<glm::dvec2, kTerms> fit(std::span<const glm::dvec2> inputs,
                                   std::span<const glm::dvec2> outputs) {
  std::array<std::array<double, kTerms>, kTerms> matrix{};
  std::array<glm::dvec2, kTerms> sums{};
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    std::array<glm::dvec2, kDegree + 1> powers{glm::dvec2(1)};
    for (int power = 1; power <= kDegree; ++power) powers[power] = powers[power - 1] * inputs[i];
    std::array<double, kTerms> values{};
    forEachTerm([&](int term, int x, int y) { values[term] = powers[x].x * powers[y].y; });
    for (int row = 0; row < kTerms; ++row) {
      sums[row] += values[row] * outputs[i];
      for (int column = 0; column < kTerms; ++column)
        matrix[row][column] += values[row] * values[column];
    }
  }
  for (int pivot = 0; pivot < kTerms; ++pivot) {
    for (int row = 0; row < kTerms; ++row) {
      if (row == pivot) continue;
      const double factor = matrix[row][pivot] / matrix[pivot][pivot];
      sums[row] -= factor * sums[pivot];
      for (int column = pivot; column < kTerms; ++column)
        matrix[row][column] -= factor * matrix[pivot][column];
    }
  }
  for (int term = 0; term < kTerms; ++term) sums[term] /= matrix[term][term];
  return sums;
}

}  // namespace

std::optional<LocalFrame> LocalFrame::around(const Ground& ground, LatLon site, double metres) {
  const Ellipsoid on = ground.ellipsoid();
  const Ecef origin = on.toEcef({site, {}});
  const glm::dmat3 axes = ecefFromLocal(site);
  std::vector<LatLon> places{site};
  std::vector<glm::dvec2> onPlane{{0, 0}};
  for (int ring = 1; ring <= kRings; ++ring) {
    for (int spoke = 0; spoke < kSpokes; ++spoke) {
      const Degrees bearing(360.0 * (spoke + 0.5 * ring) / kSpokes);
      places.push_back(destination(
          site, {metres * std::sin(0.5 * std::numbers::pi * ring / kRings), bearing}, on));
      onPlane.emplace_back((on.toEcef({places.back(), {}}) - origin) * axes);
    }
  }
  std::vector<glm::dvec2> offsets(places.size());
  ground.locate(places, offsets);

  LocalFrame frame;
  frame.siteCell_ = offsets.front();
  glm::dvec2 scale(0);
  for (glm::dvec2& offset : offsets) scale = glm::max(scale, glm::abs(offset -= frame.siteCell_));
  std::vector<glm::dvec2> scaled = offsets;
  for (glm::dvec2& offset : scaled) offset /= scale;
  const std::array<glm::dvec2, kTerms> terms = fit(scaled, onPlane);
  forEachTerm([&](int term, int x, int y) {
    frame.terms_[x][y] = terms[term] / (std::pow(scale.x, x) * std::pow(scale.y, y));
  });

  const double tolerance = kMostErrorCells * std::sqrt(frame.areaAt({0, 0}));
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    // NaN fails too.
    if (!(glm::distance(frame.at(offsets[i]), onPlane[i]) <= tolerance)) return std::nullopt;
  }
  return frame;
}

LocalFrame::Line LocalFrame::lineAt(int axis, double offset) const {
  Line line{};
  for (int along = 0; along <= kDegree; ++along) {
    for (int across = kDegree - along; across >= 0; --across) {
      line.terms[along] =
          line.terms[along] * offset + (axis == 0 ? terms_[across][along] : terms_[along][across]);
    }
  }
  return line;
}

double LocalFrame::areaAt(glm::dvec2 offset) const {
  return std::abs(glm::determinant(
      glm::dmat2(lineAt(1, offset.y).slopeAt(offset.x), lineAt(0, offset.x).slopeAt(offset.y))));
}

}  // namespace tellurion
