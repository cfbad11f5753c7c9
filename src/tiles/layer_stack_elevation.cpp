#include "geo/ellipsoid.h"
#include "tiles/blend.h"
#include "tiles/layer_stack_parts.h"

namespace tellurion {
namespace {

// Whether the texel's height was shifted to meet a survey.
bool isGuess(const ComposedGround& ground, std::size_t i) {
  return ground.origins.pixels[i] < Origin::kCoarseSurvey && ground.detail.pixels[i] > 0;
}

bool mayHoldSea(const ComposedGround& ground) {
  // No early exit, so that it vectorises.
  unsigned low = 0;
  for (const float height : ground.heights.pixels) low |= height <= kSeaLevelTolerance ? 1 : 0;
  return low != 0 || ground.shifted;
}

void markSea(const TileKey& key, const SeaMask& sea, ComposedGround& ground,
             Raster<std::uint8_t>& flags) {
  if (!mayHoldSea(ground)) return;
  const Raster<float> mask = sea.read(key);
  if (std::ranges::all_of(mask.pixels, [](float value) { return value == kInland; })) return;
  const bool coarseTile = texelMetres(key) > kCoarseCellMetres;
  for (std::size_t i = 0; i < flags.pixels.size(); ++i) {
    float& height = ground.heights.pixels[i];
    // Many DEMs leave the sea void. Meeting their coast must not raise land out of it.
    if (isGuess(ground, i) && height > 0 && mask.pixels[i] > kShore) {
      height *= 1 - std::min(2 * (mask.pixels[i] - kShore), 1.0F) *
                        std::min(8 * ground.detail.pixels[i], 1.0F);
    }
    const bool coarse = coarseTile || ground.origins.pixels[i] != Origin::kFineSurvey;
    if (isSea(mask.pixels[i], height, coarse)) flags.pixels[i] |= kSea;
    // Outside the surveys only the mask knows the coast, and a tint would show its cells.
    if (ground.origins.pixels[i] == Origin::kBuiltIn) {
      ground.detail.pixels[i] *= std::max(kCoast - mask.pixels[i], 0.0F);
    }
  }
}

// Joins adjacent files as Survey::read does. Sets `inVoid` if one of them has a void there.
Result<std::optional<GroundSample>> sampleSurvey(const SourceSurvey<float>& survey, LatLon place,
                                                 bool& inVoid) {
  std::optional<GroundSample> found;
  double sum = 0, shares = 0;
  for (const auto& member : survey.members) {
    const ElevationLayer& layer = member.layer;
    const Result<PointSample<float>> sample = layer.source->sample(place);
    if (!sample) return failure(sample);
    if (std::isnan(sample->nearest)) inVoid = true;
    if (!found && isKnown(sample->nearest)) {
      found = {.source = layer.name, .resolutionMetres = sample->cellMetres};
    }
    if (sample->share > 0) {
      const double share = std::min<double>(sample->share, 1 - shares);
      sum += share * sample->value;
      shares += share;
    }
    if (found && shares >= 1) break;
  }
  if (found) found->height = MslHeight(sum / shares);
  return found;
}

// `found` is what the user's layers have there.
Result<std::optional<GroundSample>> sampleOf(const OtherGround& ground, LatLon place,
                                             std::optional<GroundSample> found) {
  if (!found && ground.name.empty()) return found;
  if (!found) {
    const auto sample = ground.elevation ? ground.elevation->sample(place) : PointSample<float>{};
    if (!sample) return failure(sample);
    found = {MslHeight(sample->value), false, true, ground.name, sample->cellMetres};
  }
  found->resolutionMetres *= ground.radiusMetres / kWgs84.equatorialRadius;
  found->sea = ground.sea && found->height.metres < 0;
  return found;
}

}  // namespace

ComposedRelief LayerStack::Parts::composeRelief(const TileKey& key, Fidelity fidelity,
                                                const std::stop_token& stop) const {
  ComposedGround composed = ground.compose(key, fidelity, stop);
  ElevationTile tile{.flags = {kTileSpan, kTileSpan}, .detail = {.fidelity = composed.fidelity}};
  std::ranges::transform(composed.origins.pixels, tile.flags.pixels.begin(), [](Origin origin) {
    if (origin == Origin::kBuiltIn) return kBuiltInGround;
    return origin < Origin::kBuiltIn ? kUnknownGround : std::uint8_t{0};
  });
  if (earth) markSea(key, earth->sea, composed, tile.flags);
  for (std::size_t i = 0; other && other->sea && i < tile.flags.pixels.size(); ++i) {
    if (composed.heights.pixels[i] < 0) tile.flags.pixels[i] |= kSea;
  }
  tile.heights = std::move(composed.heights);

  const std::vector<SourceSurvey<float>>& surveys = ground.surveys();
  addFiner(key, tile.detail, [&](const TileKey& child) {
    for (std::size_t i = 0; i < surveys.size() && i <= composed.lowestShown; ++i) {
      if (surveys[i].refines(child)) return true;
    }
    return composed.lowestShown == surveys.size() && baseHeights && baseHeights->refines(child);
  });
  return {std::move(tile), std::move(composed.detail), composed.lowestShown};
}

std::shared_ptr<const ComposedRelief> LayerStack::Parts::relief(const TileKey& key,
                                                                Fidelity fidelity,
                                                                const std::stop_token& stop) const {
  auto found = recent.find(key);
  if (found && found->tile.detail.fidelity >= fidelity) return found;
  auto made = std::make_shared<const ComposedRelief>(composeRelief(key, fidelity, stop));
  if (stop.stop_requested()) return nullptr;
  recent.insert(key, made);
  return made;
}

std::shared_ptr<const ElevationTile> LayerStack::elevation(const TileKey& key, Fidelity fidelity,
                                                           const std::stop_token& stop) const {
  // With the user's imagery over it, the ground is seldom tinted, and not worth keeping.
  if (parts_->imagery.empty()) {
    const auto relief = parts_->relief(key, fidelity, stop);
    return relief ? std::make_shared<const ElevationTile>(relief->tile) : nullptr;
  }
  auto tile =
      std::make_shared<const ElevationTile>(parts_->composeRelief(key, fidelity, stop).tile);
  return stop.stop_requested() ? nullptr : tile;
}

Result<std::optional<GroundSample>> LayerStack::ground(LatLon place) const {
  std::optional<GroundSample> found;
  bool inVoid = false;
  for (const SourceSurvey<float>& survey : parts_->ground.surveys()) {
    Result<std::optional<GroundSample>> sample = sampleSurvey(survey, place, inVoid);
    if (!sample) return sample;
    found = std::move(*sample);
    if (found) break;
  }
  if (parts_->other && (found || !inVoid)) return sampleOf(*parts_->other, place, std::move(found));
  const std::optional<BuiltInEarth>& earth = parts_->earth;
  if (!earth || (!found && inVoid)) return found;

  if (!found) {
    const Result<PointSample<float>> sample = earth->elevation.source->sample(place);
    if (!sample) return failure(sample);
    found = {MslHeight(sample->value), false, true, earth->elevation.name, sample->cellMetres};
  }
  if (found->height.metres <= kSeaLevelTolerance) {
    const Result<float> mask = earth->sea.at(place);
    if (!mask) return failure(mask);
    found->sea = isSea(*mask, static_cast<float>(found->height.metres),
                       found->resolutionMetres > kCoarseCellMetres);
  }
  return found;
}

}  // namespace tellurion
