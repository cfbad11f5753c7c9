#include "apps/viewer/live/pace.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

#include "apps/viewer/drawn_position.h"
#include "scene/motion.h"

namespace tellurion::viewer {
namespace {

using scene::Seconds;

constexpr double kUnseenPixels = 0.4;
constexpr double kMargin = 0.1;  // Of the picture, for labels and for what is about to enter.
constexpr std::size_t kMostMeasured = 1000;  // Of one layer.
constexpr Seconds kForSky{10}, kForCrowd{1}, kForScripts{0.1}, kNone{0};

bool isAnimated(const scene::Item& item) {
  return item.animation || item.node;
}

Seconds paceOfSettings(const scene::Settings& settings, const Stage& stage) {
  const bool sunlit = settings.light == scene::Light::kSun;
  if (settings.animation || (sunlit && settings.environment)) return kNone;
  if (settings.scripts) return kForScripts;
  return sunlit || stage.away() ? kForSky : Seconds(HUGE_VAL);
}

Seconds paceOf(const scene::Scene& scene, const scene::Item& item, const Stage& stage,
               const View& view, scene::Time now) {
  const auto pointAt = [&](scene::Time time) {
    return stage.body.ellipsoid.toEcef(drawnAt(stage, positionAt(scene, item, time)));
  };
  const Ecef point = pointAt(now);
  const auto pixel = view.project(point);
  const glm::dvec2 size = stage.size;
  const bool inView = pixel && glm::clamp(*pixel, -kMargin * size, (1 + kMargin) * size) == *pixel;
  if (!inView && !item.shape) return Seconds(HUGE_VAL);
  if (isAnimated(item)) return kNone;
  const double metres = glm::distance(point, pointAt(now + Seconds(1)));
  if (metres == 0) return Seconds(HUGE_VAL);
  return Seconds(kUnseenPixels * view.pixelMetres(glm::distance(view.eye, point)) / metres);
}

}  // namespace

Seconds Pace::measure(const scene::Scene& scene, const Stage& stage, const Camera& camera,
                      scene::Time drawn, scene::Time now) {
  Seconds least = paceOfSettings(scene.settings, stage);
  if (stage.away()) return least;
  const View view = stage.view(camera);
  auto known = std::exchange(timed_, {});
  for (const scene::FlatLayer& flat : flatLayers(scene)) {
    if (!flat.visible) continue;
    const scene::ItemList& list = flat.layer->items;
    if (known.contains(list)) {
      timed_.insert(known.extract(list));
    } else {
      std::ranges::copy_if(*list, std::back_inserter(timed_[list]), [](const auto& item) {
        const auto* ring = item->template as<scene::Ring>();
        return (item->motion && item->motion->metresPerSecond != 0) || item->track || item->orbit ||
               item->shownDuring || isAnimated(*item) || (ring && ring->follows);
      });
    }
    const std::vector<scene::ItemPtr>& items = timed_[list];
    const std::size_t stride = 1 + items.size() / kMostMeasured;
    if (stride > 1) least = std::min(least, kForCrowd);
    for (std::size_t i = 0; i < items.size() && least > kNone; i += stride) {
      const bool shown = isShown(*items[i], now);
      if (shown != isShown(*items[i], drawn)) least = kNone;
      if (shown) least = std::min(least, paceOf(scene, *items[i], stage, view, now));
    }
  }
  return least;
}

}  // namespace tellurion::viewer
