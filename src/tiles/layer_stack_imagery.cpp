#include "geo/tiling.h"
#include "tiles/blend.h"
#include "tiles/layer_stack_parts.h"
#include "tiles/relief_tint.h"

namespace tellurion {
namespace {

constexpr Rgba kNeutral{118, 122, 126, 255};

// From orbit the built-in imagery is as sharp as a tint, and true. The tint comes in over three
// levels below its finest.
float tintAt(const TileKey& key, double imageryMetres) {
  const double levels =
      std::log2(imageryMetres / texelMetres({key.zoom(), 0, (1U << key.zoom()) / 2}));
  return static_cast<float>(std::clamp(levels / 3, 0.0, 1.0));
}

}  // namespace

ImageryTile LayerStack::Parts::builtInMap(const TileKey& key, Fidelity fidelity,
                                          const std::stop_token& stop) const {
  ImageryTile tile{.colours = {kTileSpan, kTileSpan, other ? other->colour : kNeutral}};
  if (baseColours) {
    // The tint of a DEM hides the outlines, which are far less true than it is.
    for (const TileSource<Rgba>* source : {baseColours.get(), outlines.get()}) {
      if (source == nullptr) continue;
      addFiner(key, tile.detail, [&](const TileKey& child) { return source->refines(child); });
      Image colours = source->read(key, tileArea(kTileBorder), fidelity, stop).texels;
      if (colours.empty()) continue;
      putBeneath(tile.colours, colours);
      tile.colours = std::move(colours);
    }
  }
  return tile;
}

ImageryTile LayerStack::Parts::backdrop(const TileKey& key, Fidelity fidelity,
                                        const std::stop_token& stop) const {
  ImageryTile tile = builtInMap(key, fidelity, stop);
  const std::vector<SourceSurvey<float>>& surveys = ground.surveys();
  if (surveys.empty()) return tile;

  std::size_t lowestShown = surveys.size();
  const float tint = earth ? tintAt(key, earth->imagery.source->resolutionMetres()) : 1;
  if (const auto shown = tint > 0 ? relief(key, fidelity, stop) : nullptr) {
    lowestShown = shown->lowestShown;
    Raster<float> strength = shown->detail;
    for (float& value : strength.pixels) value *= tint;
    if (std::ranges::max(strength.pixels) > 0) {
      if (other) {
        // A picture that is magnified to blotches would hide the relief.
        constexpr float kMostPlain = 215;
        Rgba plain = other->colour;
        plain.a = static_cast<std::uint8_t>(
            baseColours ? kMostPlain * tintAt(key, baseColours->resolutionMetres()) : 0);
        paintBarrenRelief(key, shown->tile, strength, other->radiusMetres, plain, tile.colours);
      } else {
        paintRelief(key, shown->tile, strength, earth.has_value(), tile.colours);
      }
    }
    tile.detail.fidelity = shown->tile.detail.fidelity;
  }
  addFiner(key, tile.detail, [&](const TileKey& child) {
    for (std::size_t i = 0; i < surveys.size() && i <= lowestShown; ++i) {
      if (surveys[i].refines(child, kTintExtraLevels)) return true;
    }
    return false;
  });
  return tile;
}

std::shared_ptr<const ImageryTile> LayerStack::imagery(const TileKey& key, Fidelity fidelity,
                                                       const std::stop_token& stop) const {
  ImageryTile tile;
  // Says whether the tile is then covered.
  const auto addBeneath = [&](Image colours, Fidelity given) {
    tile.detail.fidelity = std::min(tile.detail.fidelity, given);
    if (tile.colours.empty()) {
      tile.colours = std::move(colours);
    } else {
      putBeneath(colours, tile.colours);
    }
    return isSolid(tile.colours);
  };
  const bool covered = std::ranges::any_of(parts_->imagery, [&](const SourceSurvey<Rgba>& survey) {
    Patch<Rgba> patch;
    if (survey.drawnAt(key.zoom())) patch = survey.read(key, kTileBorder, fidelity, stop);
    if (stop.stop_requested()) return true;
    // After the read, which has a server's tiles fetched together.
    addFiner(key, tile.detail, [&](const TileKey& child) { return survey.refines(child); });
    return !patch.texels.empty() && addBeneath(std::move(patch.texels), patch.fidelity);
  });
  if (!covered) {
    ImageryTile backdrop = parts_->backdrop(key, fidelity, stop);
    addBeneath(std::move(backdrop.colours), backdrop.detail.fidelity);
    addFiner(key, tile.detail,
             [&](const TileKey& child) { return backdrop.detail.finer[child.quadrant()]; });
  }
  return stop.stop_requested() ? nullptr : std::make_shared<const ImageryTile>(std::move(tile));
}

}  // namespace tellurion
