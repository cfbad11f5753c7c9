#include "engine/analysis/result_legend.h"

#include "engine/drawn/plate.h"
#include "geo/tiling.h"
#include "scene/figures.h"
#include "scene/motion.h"

namespace tellurion {
namespace {

// On tiles many times its size, a result is a speck.
bool shows(const Bounds& result, const Snapshot& snapshot) {
  return std::ranges::any_of(snapshot.tiles(), [&](const DrawnTile& tile) {
    const Bounds bounds = boundsOf(tile.key);
    return bounds.north - bounds.south < 8 * (result.north - result.south) &&
           bounds.intersects(result);
  });
}

// A result's layer starts with its images, so layers of a million other items cost nothing.
ResultKey topmostKey(const scene::Scene& scene, scene::Time time, const Snapshot& snapshot) {
  ResultKey topmost;
  for (const scene::FlatLayer& flat : flatLayers(scene)) {
    if (!flat.visible || flat.opacity == 0) continue;
    for (const scene::ItemPtr& item : *flat.layer->items) {
      if (item->as<scene::GroundImage>() == nullptr) break;
      ResultKey key = ResultKey::in(item->attributes);
      if (key.entries.empty()) break;
      if (isShown(*item, time) && shows(boundsOf(scene, *item, time), snapshot))
        topmost = std::move(key);
    }
  }
  return topmost;
}

}  // namespace

Image pictureOf(const ResultKey& key, Typeface& typeface, double scale) {
  constexpr Rgba kInk{28, 33, 40, 255};
  const double margin = 10 * scale, indent = 30 * scale, room = 320 * scale;
  Plate plate(typeface);
  double y = margin + 13 * scale;
  double width = plate.write(key.title, {margin, y}, {14 * scale, kInk, true}, room);
  for (const ResultKey::Entry& entry : key.entries) {
    y += 20 * scale;
    const Panel swatch{{margin + 0.5, y - 11.5 * scale}, glm::dvec2(22, 14) * scale};
    for (SymbolShape& shape : swatchOf(entry, swatch)) plate.add(std::move(shape));
    width = std::max(
        width, indent + plate.write(entry.label, {margin + indent, y}, {13 * scale, kInk}, room));
  }
  return plate.painted(glm::ivec2(width + 2 * margin, y + margin + 3 * scale),
                       {255, 255, 255, 240});
}

Result<Overlay> ResultLegend::overlay(const Picture& picture, const Snapshot& snapshot,
                                      glm::ivec2 bottomRight) {
  if (!picture.scene) return Overlay{};
  std::pair setting(topmostKey(*picture.scene, picture.time, snapshot), 0.85 * picture.pixelRatio);
  if (setting.first.entries.empty()) return Overlay{};
  if (!typeface_) {
    auto opened = Typeface::open();
    if (!opened) return failure(opened);
    typeface_ = std::move(*opened);
  }
  if (setting != setting_) {
    setting_ = std::move(setting);
    image_ = std::make_shared<Image>(pictureOf(setting_.first, *typeface_, setting_.second));
  }
  const glm::ivec2 size(image_->width, image_->height), view = snapshot.view().size;
  if (2 * size.x > view.x || 2 * size.y > view.y) return Overlay{};
  return Overlay{image_, bottomRight - size - static_cast<int>(6 * picture.pixelRatio)};
}

}  // namespace tellurion
