#include "analysis/routes/swept_ground.h"

#include <glm/glm.hpp>

#include <algorithm>

namespace tellurion {
namespace {

using Run = SweptGround::Run;

// An edge along the rows is misplaced by half a row at most.
constexpr double kRowsInSweep = 64, kFewestRows = 512, kMostRows = 4e6;

double cross(glm::dvec2 a, glm::dvec2 b) {
  return a.x * b.y - a.y * b.x;
}

// A stroke is convex, so a row meets it in one run, which its two discs and two sides bound.
Run runOf(const TrackStroke& stroke, double half, double y) {
  Run run{HUGE_VAL, -HUGE_VAL, stroke.scale};
  const auto add = [&](double x, double margin) {
    run.left = std::min(run.left, x - margin);
    run.right = std::max(run.right, x + margin);
  };
  for (const glm::dvec2 end : {stroke.from, stroke.to}) {
    if (const double square = half * half - (y - end.y) * (y - end.y); square > 0)
      add(end.x, std::sqrt(square));
  }
  const glm::dvec2 span = stroke.to - stroke.from;
  if (span.y == 0) return run;
  const glm::dvec2 aside = glm::dvec2(span.y, -span.x) * (half / glm::length(span));
  for (const glm::dvec2 start : {stroke.from + aside, stroke.from - aside}) {
    if (const double share = (y - start.y) / span.y; share >= 0 && share <= 1)
      add(start.x + share * span.x, 0);
  }
  return run;
}

void merge(std::vector<Run>& runs) {
  std::ranges::sort(runs, {}, &Run::left);
  std::size_t count = 0;
  for (const Run& run : runs) {
    if (count > 0 && run.left <= runs[count - 1].right) {
      runs[count - 1].right = std::max(runs[count - 1].right, run.right);
    } else {
      runs[count++] = run;
    }
  }
  runs.resize(count);
}

// Where the area's edges cross an endless line, as shares of `span` from `start`, in order. It is
// inside from each even one to the next.
void findCrossings(const PlaneArea& area, glm::dvec2 start, glm::dvec2 span,
                   std::vector<double>& shares) {
  shares.clear();
  for (const std::vector<glm::dvec2>& loop : area) {
    if (loop.empty()) continue;
    glm::dvec2 last = loop.back();
    double lastSide = cross(span, last - start);
    for (const glm::dvec2 point : loop) {
      const double side = cross(span, point - start);
      if ((side > 0) != (lastSide > 0))
        shares.push_back(
            glm::dot(glm::mix(last, point, lastSide / (lastSide - side)) - start, span) /
            glm::dot(span, span));
      last = point;
      lastSide = side;
    }
  }
  std::ranges::sort(shares);
}

double lengthInside(std::span<const double> crossings, double from, double to) {
  double length = 0;
  for (std::size_t i = 0; i + 1 < crossings.size(); i += 2)
    length += std::max(std::min(to, crossings[i + 1]) - std::max(from, crossings[i]), 0.0);
  return length;
}

}  // namespace

void PlaneBox::add(glm::dvec2 point, double margin) {
  low = glm::min(low, point - margin);
  high = glm::max(high, point + margin);
}

PlaneBox boxOf(const PlaneArea& area) {
  PlaneBox box;
  for (const std::vector<glm::dvec2>& loop : area) {
    for (const glm::dvec2 point : loop) box.add(point);
  }
  return box;
}

SweptGround::SweptGround(std::vector<TrackStroke> strokes, double sweepMetres)
    : strokes_(std::move(strokes)), sweepMetres_(sweepMetres) {
  for (TrackStroke& stroke : strokes_) {
    if (stroke.to.y < stroke.from.y) std::swap(stroke.from, stroke.to);
    for (const glm::dvec2 end : {stroke.from, stroke.to})
      box_.add(end, sweepMetres / 2 * stroke.scale);
  }
  std::ranges::sort(strokes_, {}, [&](const TrackStroke& stroke) {
    return stroke.from.y - sweepMetres / 2 * stroke.scale;
  });
}

SweptGround SweptGround::near(const PlaneBox& box) const {
  std::vector<TrackStroke> some;
  std::ranges::copy_if(strokes_, std::back_inserter(some), [&](const TrackStroke& stroke) {
    const double half = sweepMetres_ / 2 * stroke.scale;
    return glm::all(glm::lessThanEqual(glm::min(stroke.from, stroke.to) - half, box.high)) &&
           glm::all(glm::greaterThanEqual(glm::max(stroke.from, stroke.to) + half, box.low));
  });
  return {std::move(some), sweepMetres_};
}

SweptGround::Rows SweptGround::rowsOver(const PlaneBox& box) const {
  const double height = box.high.y - box.low.y;
  if (!(height > 0)) return {0, 1, 0};
  const double count =
      std::ceil(std::clamp(height / sweepMetres_ * kRowsInSweep, kFewestRows, kMostRows));
  return {box.low.y + height / count / 2, height / count, static_cast<int>(count)};
}

Result<> SweptGround::forEachRow(const Rows& rows, const RowVisitor& visit,
                                 const std::stop_token& stop) const {
  const auto halfOf = [&](const TrackStroke& stroke) { return sweepMetres_ / 2 * stroke.scale; };
  std::vector<TrackStroke> met;
  std::vector<Run> runs;
  auto next = strokes_.begin();
  for (int row = 0; row < rows.count; ++row) {
    if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "Cancelled.");
    const double y = rows.first + row * rows.step;
    for (; next != strokes_.end() && next->from.y - halfOf(*next) <= y; ++next)
      met.push_back(*next);
    std::erase_if(met, [&](const TrackStroke& stroke) { return stroke.to.y + halfOf(stroke) < y; });
    runs.clear();
    for (const TrackStroke& stroke : met) {
      if (const Run run = runOf(stroke, halfOf(stroke), y); run.left < run.right)
        runs.push_back(run);
    }
    merge(runs);
    visit(row, runs);
  }
  return {};
}

Result<double> SweptGround::squareMetres(const std::stop_token& stop) const {
  const Rows rows = rowsOver(box_);
  double area = 0;
  const auto add = [&](int, std::span<const Run> runs) {
    for (const Run& run : runs)
      area += (run.right - run.left) * rows.step / (run.scale * run.scale);
  };
  return forEachRow(rows, add, stop).map([&] { return area; });
}

Result<double> SweptGround::shareOf(const PlaneArea& area, const std::stop_token& stop) const {
  const PlaneBox box = boxOf(area);
  const SweptGround some = near(box);
  if (some.strokes_.empty()) return 0;
  const Rows rows = rowsOver(box);
  double whole = 0;
  double swept = 0;
  std::vector<double> crossings;
  const auto add = [&](int row, std::span<const Run> runs) {
    findCrossings(area, {0, rows.first + row * rows.step}, {1, 0}, crossings);
    whole += lengthInside(crossings, -HUGE_VAL, HUGE_VAL);
    for (const Run& run : runs) swept += lengthInside(crossings, run.left, run.right);
  };
  return some.forEachRow(rows, add, stop).map([&] {
    return whole > 0 ? std::min(swept / whole, 1.0) : 0;
  });
}

double SweptGround::trackMetres() const {
  double metres = 0;
  for (const TrackStroke& stroke : strokes_)
    metres += glm::distance(stroke.from, stroke.to) / stroke.scale;
  return metres;
}

double SweptGround::trackMetresIn(const PlaneArea& area) const {
  const SweptGround some = near(boxOf(area));
  double metres = 0;
  std::vector<double> crossings;
  for (const TrackStroke& stroke : some.strokes_) {
    findCrossings(area, stroke.from, stroke.to - stroke.from, crossings);
    metres += lengthInside(crossings, 0, 1) * glm::distance(stroke.from, stroke.to) / stroke.scale;
  }
  return metres;
}

}  // namespace tellurion
