#include "tiles/layer_stack.h"

#include <cmath>

#include "geo/tiling.h"
#include "tiles/layer_stack_parts.h"

namespace tellurion {
namespace {

bool encloses(const Bounds& outer, const Bounds& inner) {
  return outer.south <= inner.south && outer.north >= inner.north &&
         (outer.east - outer.west >= 360 || (outer.west <= inner.west && outer.east >= inner.east));
}

struct DrawnTile {
  Bounds bounds;
  std::uint32_t zoom;
};

void addCredit(const std::string& credit, std::vector<std::string>& credits) {
  if (!credit.empty() && std::ranges::count(credits, credit) == 0) credits.push_back(credit);
}

// `base` is credited unless each tile lies within one of the user's layers.
template <class Pixel>
void addCredits(const std::vector<SourceSurvey<Pixel>>& surveys, const Layer<Pixel>* base,
                std::span<const DrawnTile> tiles, std::vector<std::string>& credits) {
  std::vector<bool> covered(tiles.size());
  Bounds all = tiles.front().bounds;
  for (const DrawnTile& tile : tiles) all = united(all, tile.bounds);
  for (const SourceSurvey<Pixel>& survey : surveys) {
    for (const auto& [layer, extent] : survey.members) {
      if (!extent.intersects(all)) continue;
      bool shown = false;
      for (std::size_t i = 0; i < tiles.size(); ++i) {
        if (!survey.drawnAt(tiles[i].zoom) || !extent.intersects(tiles[i].bounds)) continue;
        shown = true;
        if (layer.opaque && encloses(extent, tiles[i].bounds)) covered[i] = true;
      }
      if (shown) addCredit(layer.credit, credits);
    }
  }
  if (base != nullptr && std::ranges::count(covered, false) > 0) addCredit(base->credit, credits);
}

}  // namespace

LayerStack::Parts::Parts(StackContents contents, std::optional<BuiltInEarth> builtIn)
    : distant(contents.distant),
      earth(std::move(builtIn)),
      other(std::move(contents.other)),
      baseHeights(earth   ? earth->elevation.source
                  : other ? other->elevation
                          : nullptr),
      baseColours(earth   ? earth->imagery.source
                  : other ? other->imagery
                          : nullptr),
      outlines(earth && contents.outlinesOver ? contents.outlinesOver(earth->imagery.source)
                                              : nullptr),
      imagery(surveysOf(std::move(contents.imagery))),
      ground(std::move(contents.elevation), baseHeights,
             earth ? baseColours->resolutionMetres() / 2 : HUGE_VAL,
             other && !other->name.empty()) {}

LayerStack::LayerStack(std::unique_ptr<const Parts> parts) : parts_(std::move(parts)) {}

LayerStack::~LayerStack() = default;

Result<std::shared_ptr<const LayerStack>> LayerStack::create(StackContents contents) {
  std::optional<BuiltInEarth> earth;
  if (contents.builtInEarth && !contents.other) {
    Result<BuiltInEarth> opened = openBuiltInEarth(contents.warn);
    if (!opened) return failure(opened);
    earth = std::move(*opened);
  }
  return std::make_shared<const LayerStack>(
      std::make_unique<Parts>(std::move(contents), std::move(earth)));
}

bool LayerStack::waitsForServers() const {
  return parts_->distant;
}

bool LayerStack::hasSea() const {
  return !parts_->other || parts_->other->sea;
}

std::vector<std::string> LayerStack::credits(std::span<const TileKey> drawn) const {
  if (drawn.empty()) return {};
  std::vector<DrawnTile> tiles;
  tiles.reserve(drawn.size());
  for (const TileKey& key : drawn) tiles.push_back({boundsOf(key), key.zoom()});
  const std::optional<BuiltInEarth>& earth = parts_->earth;
  std::vector<std::string> credits;
  addCredits(parts_->imagery, earth ? &earth->imagery : nullptr, tiles, credits);
  addCredits(parts_->ground.surveys(), earth ? &earth->elevation : nullptr, tiles, credits);
  return credits;
}

}  // namespace tellurion
