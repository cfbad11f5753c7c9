#include "engine/picture_notes.h"

namespace tellurion {
namespace {

// In a narrow picture the credits reach what stands at the bottom left, such as a scale bar.
void liftAbove(glm::ivec2 credits, Picture& picture) {
  for (Overlay& overlay : picture.overlays) {
    if (!overlay.image || overlay.topLeft.x + overlay.image->width <= credits.x) continue;
    const int top = credits.y - overlay.image->height;
    if (overlay.topLeft.y > top && top > 0) overlay.topLeft.y = top - 2;
  }
}

}  // namespace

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

  // They stack up from the bottom right.
  glm::ivec2 corner = snapshot.view().size;
  if (picture.credits) {
    std::vector<std::string> credits = creditsOf(snapshot, layers);
    if (named) std::ranges::move(picture.places->credits(), std::back_inserter(credits));
    auto panel = creditsPanel_.overlay(credits, corner, picture.pixelRatio);
    if (!panel) return failure(panel);
    if (panel->image) {
      corner.y = panel->topLeft.y;
      liftAbove(panel->topLeft, picture);
    }
    picture.overlays.push_back(std::move(*panel));

    auto legend = resultLegend_.overlay(picture, snapshot, corner);
    if (!legend) return failure(legend);
    if (legend->image) {
      corner.y = legend->topLeft.y;
      picture.overlays.push_back(std::move(*legend));
    }
  }
  if (picture.aids.slope) {
    auto legend = slopeLegend_.overlay(snapshot, corner, picture.pixelRatio);
    if (!legend) return failure(legend);
    picture.overlays.push_back(std::move(*legend));
  }
  return picture;
}

}  // namespace tellurion
