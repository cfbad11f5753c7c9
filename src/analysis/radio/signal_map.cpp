#include "analysis/radio/signal_map.h"

#include "analysis/fan_layout.h"
#include "analysis/large_raster.h"
#include "analysis/radio/fan_loss.h"
#include "base/in_parallel.h"

namespace tellurion {
namespace {

class Sweep {
 public:
  Sweep(const Relief& relief, const PlacedField& placed, const SignalRequest& request,
        Raster<float>& levels)
      : relief_(relief),
        placed_(placed),
        request_(request),
        levels_(levels),
        layout_(relief.heights(), placed) {}

  const FanLayout& layout() const { return layout_; }

  // What is to be worked out is unknown until it is.
  void markRow(int y) {
    std::vector<Verdict> inField(levels_.width);
    markField(placed_, y, relief_.heights().row(y + layout_.corner().y) + layout_.corner().x,
              inField);
    std::ranges::transform(inField, levels_.row(y).begin(), [](Verdict cell) {
      return cell == Verdict::kHidden ? kUnknownLevel : std::nanf("");
    });
  }

  void run(const FanRays::Aim& aim) {
    FanRays rays = layout_.raysOf(aim);
    const auto bearing = layout_.bearingOf(rays);
    if (!bearing) return;
    FanLoss fan(relief_, rays, request_.transmitter, request_.radio,
                radiusOfCurvature(placed_.field.site.lat, *bearing, placed_.on),
                request_.refraction);
    // The field's rim is found in single precision.
    for (int strip = 0; layout_.holds(rays, strip) && fan.advance() <= 1.0001 * layout_.reach();
         ++strip) {
      layout_.forEachCell(rays, strip, [&](glm::ivec2 cell, const auto& lineTo) {
        settle(cell, [&](PathShape::End receiver) { return fan.lossTo(lineTo(), receiver); });
      });
    }
  }

  void settleOwnCell() {
    const auto cell = layout_.ownCell();
    if (!cell) return;
    settle(*cell, [&](PathShape::End receiver) {
      return Diffraction(request_.radio).freeSpaceLoss({0, request_.transmitter, receiver, 1, 0});
    });
  }

 private:
  template <class LossTo>
  void settle(glm::ivec2 cell, LossTo lossTo) {
    const glm::ivec2 at = cell - layout_.corner();
    float& level = levels_.at(at.x, at.y);
    if (level != kUnknownLevel) return;
    const double ground = relief_.heights().row(cell.y)[cell.x];
    const double antenna =
        request_.receiverAltitudes
            ? request_.receiverAltitudes->at(placed_.window.x + at.x, placed_.window.y + at.y)
            : ground + request_.receiverMetres;
    const double loss = antenna < ground ? HUGE_VAL : lossTo(PathShape::End{ground, antenna});
    if (std::isnan(loss)) return;
    const auto exact = static_cast<float>(request_.radio.losslessDbm() - loss);
    level = std::max(std::rint(exact * 16) / 16, kNoSignalDbm);
  }

  const Relief& relief_;
  const PlacedField& placed_;
  const SignalRequest& request_;
  Raster<float>& levels_;
  FanLayout layout_;
};

}  // namespace

Result<Raster<float>> computeSignal(const Relief& relief, const PlacedField& placed,
                                    const SignalRequest& request, const std::stop_token& stop) {
  Raster<float> levels = rasterOver<float>(placed.window);
  Sweep sweep(relief, placed, request, levels);
  Result<> done =
      inParallel(levels.height, request.threads, stop, [&](std::size_t y, const std::stop_token&) {
        sweep.markRow(static_cast<int>(y));
        return Result<>();
      });
  for (int axis = 0; axis < 2 && done; ++axis) {
    const std::vector<FanRays::Aim> fans = sweep.layout().fansAlong(axis);
    done = inParallel(fans.size(), request.threads, stop,
                      [&](std::size_t fan, const std::stop_token&) {
                        sweep.run(fans[fan]);
                        if (request.advanced)
                          request.advanced(0.5 / static_cast<double>(fans.size()));
                        return Result<>();
                      });
  }
  sweep.settleOwnCell();
  return done.map([&] { return std::move(levels); });
}

}  // namespace tellurion
