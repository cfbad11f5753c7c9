#include "analysis/viewshed.h"

#include <glm/glm.hpp>

#include <atomic>
#include <cassert>
#include <numeric>

#include "analysis/fan_horizon.h"
#include "analysis/fan_layout.h"
#include "analysis/large_raster.h"
#include "base/in_parallel.h"
#include "base/vectorised.h"

namespace tellurion {
namespace {

using enum Verdict;

static_assert(FanLayout::kLegUnit % FanHorizon::kStageStrips == 0);

constexpr int kRowsInOneJob = 32;

class Sweep {
 public:
  Sweep(const Relief& relief, const PlacedField& placed, const ViewshedRequest& request,
        Viewshed& result)
      : relief_(relief),
        placed_(placed),
        request_(request),
        result_(result),
        layout_(relief.heights(), placed),
        corner_(layout_.corner()),
        lowest_(std::tan(request.lowestElevation.radians())),
        highest_(std::tan(request.highestElevation.radians())) {}

  const FanLayout& layout() const { return layout_; }

  void run(const FanRays::Aim& aim) {
    FanRays rays = layout_.raysOf(aim);
    const auto bearing = layout_.bearingOf(rays);
    if (!bearing) return;
    FanHorizon horizon(relief_, rays, request_.eye,
                       radiusOfCurvature(placed_.field.site.lat, *bearing, placed_.on),
                       request_.refraction);
    const auto isInside = [&](int strip) { return layout_.holds(rays, strip); };
    for (int first = 0; isInside(first); first += FanHorizon::kStageStrips) {
      const FanHorizon::Stage& stage = horizon.beginStage();
      if (!(stage.nearReach <= layout_.reach())) return;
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

  void judgeOwnCell() {
    const auto own = layout_.ownCell();
    if (!own) return;
    const glm::ivec2 cell = *own;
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
    const HeightWindow& heights = relief_.heights();
    const Sight<double>& sight = horizon.sight();
    layout_.forEachCell(rays, strip, [&](glm::ivec2 cell, const auto& lineTo) {
      Verdict& answer = result_.cells.at(cell.x - corner_.x, cell.y - corner_.y);
      if (answer != kHidden) return;
      const FanRays::Between line = lineTo();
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
        return;
      answer = horizon.crossesVoid(line) ? kUnknown : kVisible;
      if (answer == kUnknown)
        std::atomic_ref(result_.hasUnknownLines).store(true, std::memory_order_relaxed);
    });
  }

  const Relief& relief_;
  const PlacedField& placed_;
  const ViewshedRequest& request_;
  Viewshed& result_;
  FanLayout layout_;
  glm::ivec2 corner_;  // Of the field's window, in the relief's.
  double lowest_, highest_;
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
    const std::vector<FanRays::Aim> fans = sweep.layout().fansAlong(axis);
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
