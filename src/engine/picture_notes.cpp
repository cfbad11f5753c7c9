#include "engine/picture_notes.h"

#include "tiles/footprint.h"

namespace tellurion {

void liftAbove(const Overlay& lower, Overlay& overlay) {
  constexpr int kGap = 2;
  if (!lower.image || !overlay.image) return;
  const auto windowOf = [](const Overlay& one) {
    return Window{one.topLeft.x, one.topLeft.y, one.image->width, one.image->height};
  };
  const int top = lower.topLeft.y - overlay.image->height - kGap;
  if (top >= 0 && !isEmpty(intersection(windowOf(lower), windowOf(overlay))))
    overlay.topLeft.y = top;
}

std::vector<std::string> PictureNotes::creditsOf(const Snapshot& snapshot,
                                                 const std::shared_ptr<const LayerStack>& layers) {
  std::vector<TileKey> keys;
  keys.reserve(snapshot.tiles().size());
  for (const DrawnTile& tile : snapshot.tiles()) keys.push_back(tile.key);
  if (keys != creditedKeys_ || layers != creditedLayers_.lock()) {
    credits_ = layers->credits(keys);
    creditedKeys_ = std::move(keys);
    creditedLayers_ = layers;
  }
  return credits_;
}

Result<Picture> PictureNotes::addTo(Picture picture, const Snapshot& snapshot,
                                    const std::shared_ptr<const LayerStack>& layers) {
  const bool named = picture.aids.placeNames && picture.places;
  if (named) {
    if (!placeNames_ || placeNames_->places() != picture.places)
      placeNames_.emplace(picture.places);
    std::ranges::move(placeNames_->in(snapshot, picture.pixelRatio),
                      std::back_inserter(picture.captions));
  }

  // They stack up from the bottom right. In a narrow picture they reach the scale bar.
  glm::ivec2 corner = snapshot.view().size;
  const auto stack = [&](Overlay legend) {
    if (!legend.image) return;
    for (const Overlay& other : picture.overlays) liftAbove(other, legend);
    corner.y = legend.topLeft.y;
    picture.overlays.push_back(std::move(legend));
  };
  if (picture.credits) {
    std::vector<std::string> credits = creditsOf(snapshot, layers);
    if (named) std::ranges::move(picture.places->credits(), std::back_inserter(credits));
    auto panel = creditsPanel_.overlay(credits, corner, picture.pixelRatio);
    if (!panel) return failure(panel);
    if (panel->image) corner.y = panel->topLeft.y;
    for (Overlay& other : picture.overlays) liftAbove(*panel, other);
    picture.overlays.push_back(std::move(*panel));

    auto legend = resultLegend_.overlay(picture, snapshot, corner);
    if (!legend) return failure(legend);
    stack(std::move(*legend));
  }
  if (picture.aids.slope) {
    auto legend = slopeLegend_.overlay(snapshot, corner, picture.pixelRatio);
    if (!legend) return failure(legend);
    stack(std::move(*legend));
  }
  return picture;
}

}  // namespace tellurion
