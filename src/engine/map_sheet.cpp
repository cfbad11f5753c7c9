#include "engine/map_sheet.h"

#include "engine/place_names.h"
#include "render/grids/grid_labels.h"

namespace tellurion {
namespace {

// Light and culling treat a block as a small part of the globe, so it spans 45° at most.
constexpr double kLeastBlocksRoundWorld = 8;
constexpr double kLargestBlockPixels = 1024;

// Without what only a live view shows.
Picture forPrint(Picture picture) {
  picture.credits = false;
  picture.selection = nullptr;
  picture.overlays.clear();
  picture.pulses.clear();
  picture.handles.clear();
  picture.captions.clear();
  return picture;
}

// Those that cover the window and are about a tile wide in it.
std::vector<TileKey> squaresOf(const MercatorWindow& window, double pixelRatio) {
  const auto level = static_cast<std::uint32_t>(std::clamp<double>(
      std::round(std::log2(window.worldPixels / kTileSize / pixelRatio)), 0, kMaxLevel));
  const double side = window.sideOf({level});
  const glm::uvec2 first(window.topLeft / side);
  const glm::uvec2 end(glm::ceil((window.topLeft + glm::dvec2(window.size)) / side));
  std::vector<TileKey> keys;
  for (std::uint32_t y = first.y; y < end.y; ++y) {
    for (std::uint32_t x = first.x; x < end.x; ++x) keys.push_back({level, x % (1U << level), y});
  }
  return keys;
}

}  // namespace

MapSheet::MapSheet(const MercatorWindow& window, Picture picture)
    : window_(window), picture_(forPrint(std::move(picture))) {}

Result<std::unique_ptr<MapSheet>> MapSheet::layOut(const MercatorWindow& window, Picture picture,

                                                   const Body& body) {
  std::unique_ptr<MapSheet> sheet(new MapSheet(window, std::move(picture)));
  const Picture& shown = sheet->picture_;
  // A flat map needs no tiles to place things.
  const Snapshot flat(viewOf(window), body, 0, {}, {});
  const std::vector<TileKey> squares = squaresOf(window, shown.pixelRatio);
  std::vector<Caption> captions;
  if (shown.places && shown.aids.placeNames) captions = PlaceNames(shown.places).in(squares);
  for (const TileKey& key : squares) {
    if (shown.aids.grid == scene::GridKind::kNone) break;
    const double pixel = shown.pixelRatio * flat.view().pixelMetres(key, 0);
    if (const auto rungs = rungsOn(key, pixel, shown.aids.grid, sheet->scale())) {
      std::ranges::move(gridLabelsIn(key, *rungs), std::back_inserter(captions));
    }
  }
  ViewState state;
  auto sprites = sheet->layout_.layOutWhole(flat.view(), flat, shown, captions, state);
  if (!sprites) return failure(sprites);
  sheet->sprites_ = std::move(*sprites);
  return sheet;
}

Result<Image> MapSheet::draw(Globe& globe, glm::ivec2 topLeft, glm::ivec2 size) const {
  const auto side = static_cast<int>(
      std::clamp(window_.worldPixels / kLeastBlocksRoundWorld, 1.0, kLargestBlockPixels));
  Image whole(size.x, size.y);
  for (int top = 0; top < size.y; top += side) {
    for (int left = 0; left < size.x; left += side) {
      const glm::ivec2 corner(left, top);
      const auto block = drawBlock(globe, topLeft + corner, glm::min(size - corner, side));
      if (!block) return failure(block);
      for (int y = 0; y < block->height; ++y) {
        std::ranges::copy(block->row(y), &whole.at(left, top + y));
      }
    }
  }
  return whole;
}

AidScale MapSheet::scale() const {
  const Latitude middle = window_.placeAt(glm::dvec2(window_.size) / 2.0).lat;
  return {picture_.pixelRatio * window_.pixelMetresAt(middle), middle, true};
}

Result<Image> MapSheet::drawBlock(Globe& globe, glm::ivec2 topLeft, glm::ivec2 size) const {
  SheetPart part{.window = {window_.worldPixels, window_.topLeft + glm::dvec2(topLeft), size},
                 .scale = scale()};
  for (Sprite sprite : sprites_) {
    sprite.topLeft -= topLeft;
    // However it is turned.
    const float reach = glm::length(glm::vec2(sprite.image->size()));
    if (sprite.topLeft == glm::clamp(sprite.topLeft, glm::vec2(-reach), glm::vec2(size) + reach)) {
      part.sprites.push_back(sprite);
    }
  }
  return globe.capture(std::move(part), picture_);
}

}  // namespace tellurion
