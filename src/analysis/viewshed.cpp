#include "analysis/viewshed.h"

#include <glm/glm.hpp>

#include <atomic>
#include <cassert>
#include <numeric>

#include "analysis/fan_horizon.h"
#include "analysis/large_raster.h"
#include "base/in_parallel.h"
#include "base/vectorised.h"

namespace tellurion {
namespace {

using enum Verdict;

constexpr int kLastRay = kFanRays - 1;
// Rays lie at most this far apart, in cells at the rim and in slope.
constexpr double kRaySpacing = 1, kWidestSlopeStep = 1.0 / 256;
// Quarters overlap by this much slope, as each bends its diagonal at other points.
constexpr double kOverlap = 2e-3;
constexpr int kRowsInOneJob = 32;

class Sweep {
 public:
  Sweep(const Relief& relief, const PlacedField& placed, const ViewshedRequest& request,
        Viewshed& result)
      : relief_(relief),
        placed_(placed),
        request_(request),
        result_(result),
        site_(relief.heights().pointOf(placed.frame.siteCell())),
        corner_(relief.heights().pointOf(glm::dvec2(placed.window.x, placed.window.y) + 0.5)),
        end_(corner_ + glm::ivec2(placed.window.width, placed.window.height)),
        reach_(placed.reachAt(placed.field.outerMetres)),
        lowest_(std::tan(request.lowestElevation.radians())),
        highest_(std::tan(request.highestElevation.radians())) {
    // Rounding leaves a site that is meant for a cell's centre a hair off it.
    const glm::dvec2 centre = glm::round(site_);
    site_ = glm::mix(site_, centre, glm::lessThan(glm::abs(site_ - centre), glm::dvec2(1e-4)));
  }

  // Those that advance along an axis. They share no cell.
  std::vector<FanRays::Aim> fansAlong(int axis) const {
    std::vector<FanRays::Aim> aims;
    for (const int sign : {-1, 1}) {
      const double toEdge = sign > 0 ? end_[axis] - site_[axis] : site_[axis] - corner_[axis];
      for (double slope = -1 - kOverlap; slope < 1 + kOverlap;) {
        glm::dvec2 step(slope);
        step[axis] = sign;
        const double toSide =
            slope > 0 ? end_[1 - axis] - site_[1 - axis] : site_[1 - axis] - corner_[1 - axis];
        const double columns = std::min(
            {toEdge, reach_ / glm::length(placed_.frame.at(step)), toSide / std::abs(slope)});
        const double width =
            kLastRay * std::min(kRaySpacing / std::max(columns, 1.0), kWidestSlopeStep);
        aims.push_back({axis, sign, slope, std::min(slope + width, 1 + kOverlap)});
        slope = aims.back().lastSlope;
      }
    }
    return aims;
  }

  void run(const FanRays::Aim& aim) {
    // Between knots a ray strays from its geodesic by about a thousandth of a cell.
    const bool fine = placed_.frame.areaAt({0, 0}) < 60 * 60;
    FanRays rays(placed_.frame, site_, aim, FanHorizon::kStageStrips * (fine ? 4 : 1));
    const glm::dvec2 middle = rays.direction(kFanRays / 2);
    const Degrees bearing = Degrees::fromRadians(std::atan2(middle.x, middle.y));
    const Degrees width =
        Degrees::fromRadians(glm::distance(rays.direction(0), rays.direction(kLastRay)));
    const SightField& field = placed_.field;
    if (std::abs(std::remainder(bearing.degrees - field.bearing.degrees, 360)) >
        field.sweep.degrees / 2 + width.degrees)
      return;

    FanHorizon horizon(relief_, rays, request_.eye, radiusOfCurvature(field.site.lat, bearing),
                       request_.refraction);
    const auto isInside = [&](int strip) {
      return rays.column(strip) >= corner_[aim.axis] && rays.column(strip) < end_[aim.axis];
    };
    for (int first = 0; isInside(first); first += FanHorizon::kStageStrips) {
      const FanHorizon::Stage& stage = horizon.beginStage();
      if (!(stage.nearReach <= reach_)) return;
      const double top =
          request_.targetAltitude
              ? std::max<double>(request_.targetAltitude->metres + mostShift_, stage.ground.top)
              : stage.ground.top + std::max(request_.targetMetres, 0.0);
      if (!request_.leastHeights && !horizon.couldShow(top)) continue;
      for (int strip = first; strip < first + FanHorizon::kStageStrips && isInside(strip);
           ++strip) {
        horizon.advance(strip);
        judgeColumn(rays, horizon, strip);
      }
    }
  }

  // A site on a cell's centre is in no fan's columns.
  void judgeOwnCell() {
    const glm::ivec2 cell(site_);
    if (glm::dvec2(cell) != site_ || glm::clamp(cell, corner_, end_ - 1) != cell) return;
    Verdict& answer = result_.cells.at(cell.x - corner_.x, cell.y - corner_.y);
    if (answer != kHidden) return;
    const double ground = relief_.heights().row(cell.y)[cell.x];
    const double target = targetOver(ground, cell);
    const double elevation = target > request_.eye.metres   ? 90
                             : target < request_.eye.metres ? -90
                                                            : 0;
    if (target >= ground && elevation >= request_.lowestElevation.degrees &&
        elevation <= request_.highestElevation.degrees)
      answer = kVisible;
    if (request_.leastHeights) result_.leastHeights.at(cell.x - corner_.x, cell.y - corner_.y) = 0;
  }

 private:
  double targetOver(double ground, glm::ivec2 cell) const {
    if (!request_.targetAltitude) return ground + request_.targetMetres;
    const glm::ivec2 onGrid = cell - corner_ + glm::ivec2(placed_.window.x, placed_.window.y);
    return request_.targetAltitude->metres +
           (request_.altitudeShift ? request_.altitudeShift->at(onGrid.x, onGrid.y) : 0);
  }

  void judgeColumn(const FanRays& rays, const FanHorizon& horizon, int strip) {
    const FanRays::Leg& leg = rays.legOf(strip);
    const double columns = rays.startOf(strip + 1);
    const auto rowOf = [&](int ray) { return leg.row[ray] + leg.rowRate[ray] * columns; };
    const int side = 1 - rays.axis();
    const double low = rowOf(0);
    const double high = rowOf(kLastRay);
    const int firstRow = std::max(corner_[side], static_cast<int>(std::ceil(low)));
    const int endRow = std::min(end_[side], static_cast<int>(std::ceil(high)));
    if (firstRow >= endRow) return;

    const HeightWindow& heights = relief_.heights();
    const Sight<double>& sight = horizon.sight();
    const double raysInARow = kLastRay / (high - low);
    const int column = rays.column(strip);
    for (int row = firstRow; row < endRow; ++row) {
      const glm::ivec2 cell = side == 1 ? glm::ivec2(column, row) : glm::ivec2(row, column);
      Verdict& answer = result_.cells.at(cell.x - corner_.x, cell.y - corner_.y);
      if (answer != kHidden) continue;
      const int ray = std::min(static_cast<int>((row - low) * raysInARow), kLastRay - 1);
      const FanRays::Between line{ray, (row - rowOf(ray)) / (rowOf(ray + 1) - rowOf(ray))};
      const double reach = line.of(leg.reach) + line.of(leg.reachRate) * columns;
      const double ground = heights.row(cell.y)[cell.x];
      const double slope = (sight.rise(targetOver(ground, cell), reach) + kGrazingMetres) / reach;

      if (request_.leastHeights && !horizon.crossesVoid(line)) {
        const double least = sight.heightOf(horizon.slopeOf(line) * reach, reach) - ground;
        result_.leastHeights.at(cell.x - corner_.x, cell.y - corner_.y) =
            least > kGrazingMetres ? static_cast<float>(least) : 0;
      }
      if (horizon.surelyBlocks(line, static_cast<float>(slope)) || slope < lowest_ ||
          slope > highest_ || horizon.blocks(line, slope))
        continue;
      answer = horizon.crossesVoid(line) ? kUnknown : kVisible;
      if (answer == kUnknown)
        std::atomic_ref(result_.hasUnknownLines).store(true, std::memory_order_relaxed);
    }
  }

  const Relief& relief_;
  const PlacedField& placed_;
  const ViewshedRequest& request_;
  Viewshed& result_;
  glm::dvec2 site_;
  glm::ivec2 corner_, end_;  // Of the field's window, in the relief's.
  double reach_, lowest_, highest_;
  double mostShift_ =
      request_.altitudeShift ? std::ranges::max(request_.altitudeShift->nodes()) : 0;
};

TELLURION_VECTORISED glm::ivec2 countVisibleAndHidden(std::span<const Verdict> cells) {
  int visible = 0;
  int hidden = 0;
  for (const Verdict cell : cells) {
    visible += int{cell == kVisible};
    hidden += int{cell == kHidden};
  }
  return {visible, hidden};
}

// Cells differ little in area across one such square.
glm::dvec2 areasInBand(const PlacedField& placed, const Raster<Verdict>& cells, int top,
                       int bottom) {
  constexpr int kSide = 256;
  glm::dvec2 areas(0);
  for (int left = 0; left < cells.width; left += kSide) {
    const int width = std::min(kSide, cells.width - left);
    glm::ivec2 counts(0);
    for (int y = top; y < bottom; ++y)
      counts += countVisibleAndHidden(cells.row(y).subspan(left, width));
    if (counts != glm::ivec2(0))
      areas +=
          glm::dvec2(counts) * placed.squareMetresAt({left + width / 2.0, (top + bottom) / 2.0});
  }
  return areas;
}

}  // namespace

Result<Viewshed> computeViewshed(const Relief& relief, const PlacedField& placed,
                                 const ViewshedRequest& request, const std::stop_token& stop) {
  const Window& window = placed.window;
  const HeightWindow& heights = relief.heights();
  assert(common(window, heights.window()).width == window.width &&
         common(window, heights.window()).height == window.height);
  Viewshed result{window, rasterOver<Verdict>(window)};
  if (request.leastHeights) result.leastHeights = rasterOver(window, std::nanf(""));

  const auto inTurn = [&](std::size_t count, const auto& job) {
    return inParallel(count, request.threads, stop, [&](std::size_t index, const std::stop_token&) {
      job(index);
      return Result<>();
    });
  };
  const int bands = (window.height + kRowsInOneJob - 1) / kRowsInOneJob;
  const auto inBands = [&](const auto& job) {
    return inTurn(bands, [&](std::size_t band) {
      const int top = static_cast<int>(band) * kRowsInOneJob;
      job(top, std::min(top + kRowsInOneJob, window.height));
    });
  };

  Result<> done = inBands([&](int top, int bottom) {
    for (int y = top; y < bottom; ++y) {
      markField(placed, y,
                heights.row(y + window.y - heights.window().y) + (window.x - heights.window().x),
                result.cells.row(y));
    }
  });
  Sweep sweep(relief, placed, request, result);
  for (int axis = 0; axis < 2 && done; ++axis) {
    const std::vector<FanRays::Aim> fans = sweep.fansAlong(axis);
    done = inTurn(fans.size(), [&](std::size_t fan) { sweep.run(fans[fan]); });
  }
  if (!done) return failure(done);
  sweep.judgeOwnCell();

  std::vector<glm::dvec2> areas(bands);
  done = inBands([&](int top, int bottom) {
    areas[top / kRowsInOneJob] = areasInBand(placed, result.cells, top, bottom);
  });
  const glm::dvec2 total = std::accumulate(areas.begin(), areas.end(), glm::dvec2(0));
  result.visibleSquareMetres = total.x;
  result.hiddenSquareMetres = total.y;
  return done.map([&] { return std::move(result); });
}

}  // namespace tellurion
