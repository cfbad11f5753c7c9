#include "tiles/ground_composer.h"

#include "tiles/blend.h"
#include "tiles/sea.h"

namespace tellurion {
namespace {

// The first level with texels no wider than `metres` at the survey: on the Mercator face, and on
// the caps.
std::array<std::uint32_t, 2> levelsOf(double metres, const Bounds& extent) {
  const auto level = [&](double rootTexel) {
    return static_cast<std::uint32_t>(
        std::clamp<double>(std::ceil(std::log2(rootTexel / metres)), 0, kMaxLevel));
  };
  const double latitude = std::min(std::abs(extent.centre().lat.degrees), 85.0);
  return {level(texelMetres({}) * std::cos(latitude * kRadiansPerDegree)),
          level(texelMetres({.face = Face::kNorthCap}))};
}

const SourceSurvey<float>::Member& largestOf(const SourceSurvey<float>& survey) {
  return *std::ranges::max_element(survey.members, {},
                                   [](const auto& member) { return extentMetres(member.extent); });
}

// The shift fades over a few texels of the first level. That is as far as the built-in Earth's
// errors are alike, and less around a small survey.
std::array<std::uint32_t, 2> firstFillLevelsOf(const SourceSurvey<float>& survey) {
  constexpr double kWidestTexelMetres = 5000;
  const auto& [layer, extent] = largestOf(survey);
  return levelsOf(std::max(std::min(extentMetres(extent) / 12, kWidestTexelMetres),
                           4 * layer.source->resolutionMetres()),
                  extent);
}

// From these levels on, a coarser survey gives way to the first of `surveys`, over a few of its
// cells. One that is about as fine never does.
std::array<std::uint32_t, 2> firstFeatherLevelsOf(std::span<const SourceSurvey<float>> surveys) {
  constexpr double kCoarser = 1.5;
  const auto& [layer, extent] = largestOf(surveys.front());
  for (const SourceSurvey<float>& beneath : surveys.subspan(1)) {
    const double metres = largestOf(beneath).layer.source->resolutionMetres();
    if (metres > kCoarser * layer.source->resolutionMetres() && beneath.reaches(extent)) {
      return levelsOf(2 * metres, extent);
    }
  }
  return {kMaxLevel + 1, kMaxLevel + 1};
}

Origin originOf(const Patch<float>& patch) {
  return patch.cellMetres > kCoarseCellMetres ? Origin::kCoarseSurvey : Origin::kFineSurvey;
}

bool isMeasured(Origin origin) {
  return origin >= Origin::kCoarseSurvey;
}

ComposedGround withMargin(ComposedGround ground, int margin) {
  const int span = kTileSize + 2 * margin, first = (ground.heights.width - span) / 2;
  if (first == 0) return ground;
  const Window part{first, first, span, span};
  return {cropped(ground.heights, part),
          cropped(ground.origins, part),
          cropped(ground.detail, part),
          ground.lowestShown,
          ground.fidelity,
          ground.shifted};
}

}  // namespace

GroundComposer::GroundComposer(std::vector<ElevationLayer> layers,
                               std::shared_ptr<const TileSource<float>> base,
                               double baseImageryMetres, bool smoothBody)
    : surveys_(surveysOf(std::move(layers))),
      base_(std::move(base)),
      baseImageryMetres_(baseImageryMetres),
      smoothBody_(smoothBody) {
  for (std::size_t i = 0; i < surveys_.size(); ++i) {
    firstFillLevels_.push_back(firstFillLevelsOf(surveys_[i]));
    firstFeatherLevels_.push_back(firstFeatherLevelsOf(std::span(surveys_).subspan(i)));
  }
}

ComposedGround GroundComposer::compose(const TileKey& key, Fidelity fidelity,
                                       const std::stop_token& stop) const {
  // The first zoom with the same surveys drawn, so that levels share their shifts.
  Request request{0, fidelity, stop, {}};
  for (const SourceSurvey<float>& survey : surveys_) {
    for (const std::uint32_t change : {survey.levels.first, survey.levels.last + 1}) {
      if (change <= std::min(key.zoom(), kMaxLevel)) request.zoom = std::max(request.zoom, change);
    }
  }
  return stack(0, key, kTileBorder, request);
}

ComposedGround GroundComposer::stack(std::size_t first, const TileKey& key, int margin,
                                     Request& request) const {
  for (std::size_t survey = first; survey < surveys_.size(); ++survey) {
    if (!surveys_[survey].drawnAt(request.zoom)) continue;
    const auto read = [&](int with) {
      return surveys_[survey].read(key, with, request.fidelity, request.stop);
    };
    Patch<float> patch = read(margin);
    if (patch.texels.empty() && !mayShift(survey, key)) continue;
    if (!patch.texels.empty() && isSolid(patch.texels))
      return solidGround(std::move(patch), survey);
    if (margin != kFillMargin) patch = read(kFillMargin);
    return withMargin(filledGround(survey, key, std::move(patch), request), margin);
  }
  return baseGround(key, margin, request);
}

ComposedGround GroundComposer::baseGround(const TileKey& key, int margin, Request& request) const {
  const Window area = tileArea(margin);
  ComposedGround ground{base_ ? base_->read(key, area, request.fidelity, request.stop).texels
                              : Raster<float>(area.width, area.height, kVoidHeight),
                        {area.width, area.height, Origin::kBuiltIn},
                        {area.width, area.height, 0.0F},
                        surveys_.size()};
  for (std::size_t i = 0; i < ground.heights.pixels.size(); ++i) {
    if (isKnown(ground.heights.pixels[i])) continue;
    ground.heights.pixels[i] = 0;
    ground.origins.pixels[i] = Origin::kNothing;
  }
  return ground;
}

ComposedGround GroundComposer::solidGround(Patch<float> patch, std::size_t survey) const {
  const int span = patch.area.width;
  return {std::move(patch.texels),
          {span, span, originOf(patch)},
          {span, span, detailOf(patch)},
          survey,
          patch.fidelity};
}

ComposedGround GroundComposer::filledGround(std::size_t survey, const TileKey& key,
                                            Patch<float> patch, Request& request) const {
  ComposedGround ground = stack(survey + 1, key, kFillMargin, request);
  const std::shared_ptr<const Shift> shift = shiftOf(survey, key, patch, ground, request);
  ground.fidelity = shift->fidelity;
  ground.shifted = true;
  const Origin measured = originOf(patch);
  for (std::size_t i = 0; i < ground.heights.pixels.size(); ++i) {
    const float height = patch.texels.empty() ? kOutsideHeight : patch.texels.pixels[i];
    const glm::vec2 added = shift->field.pixels[i];
    Origin& origin = ground.origins.pixels[i];
    if (isKnown(height)) {
      ground.heights.pixels[i] = height;
      ground.detail.pixels[i] = detailOf(patch);
      origin = measured;
    } else if (height != kOutsideHeight || origin != Origin::kNothing || smoothBody_) {
      ground.heights.pixels[i] += added.x;
      ground.detail.pixels[i] = std::max(ground.detail.pixels[i], added.y);
      if (height != kOutsideHeight && !isMeasured(origin)) origin = Origin::kFilledVoid;
    }
  }
  return ground;
}

std::shared_ptr<const GroundComposer::Shift> GroundComposer::shiftOf(std::size_t survey,
                                                                     const TileKey& key,
                                                                     const Patch<float>& patch,
                                                                     const ComposedGround& beneath,
                                                                     Request& request) const {
  const int span = beneath.heights.width;
  Shift shift{{span, span, glm::vec2(0)}, std::min(patch.fidelity, beneath.fidelity)};
  KnownMask known(span, span);
  const float detail = detailOf(patch);
  const bool feathers =
      key.level >= firstFeatherLevels_[survey][key.face == Face::kMercator ? 0 : 1];
  for (std::size_t i = 0; i < known.pixels.size(); ++i) {
    const float height = patch.texels.empty() ? kOutsideHeight : patch.texels.pixels[i];
    if (isKnown(height)) {
      // Zeros are mostly padding, and have no detail to pass on.
      shift.field.pixels[i] = {height - beneath.heights.pixels[i], height == 0 ? 0 : detail};
      known.pixels[i] = 1;
    } else if (height == kOutsideHeight && !feathers && isMeasured(beneath.origins.pixels[i])) {
      // A neighbour's measurements stay where they are. Where finer levels free them, they
      // start from this, and so move only near the edge.
      shift.field.pixels[i].y = beneath.detail.pixels[i];
      known.pixels[i] = 1;
    }
  }

  const std::uint32_t firstLevel = firstFillLevel(survey, key.face);
  if (key.level <= firstLevel) {
    // Coarser levels would spread the shift too far.
    if (key.level == firstLevel) fillFirstLevel(shift.field, known);
  } else if (std::ranges::count(known.pixels, 0) > 0) {
    const std::shared_ptr<const Shift> parent = shiftOf(survey, key.parent(), request);
    fillFromParent(shift.field, known, parent->field, key.quadrant());
    shift.fidelity = std::min(shift.fidelity, parent->fidelity);
  }

  auto shared = std::make_shared<const Shift>(std::move(shift));
  request.shifts[{key, survey, request.zoom, request.fidelity}] = shared;
  if (key.level >= firstLevel && !request.stop.stop_requested()) {
    shifts_.insert({key, survey, request.zoom, shared->fidelity}, shared);
  }
  return shared;
}

std::shared_ptr<const GroundComposer::Shift> GroundComposer::shiftOf(std::size_t survey,
                                                                     const TileKey& key,
                                                                     Request& request) const {
  const ShiftKey wanted{key, survey, request.zoom, request.fidelity};
  if (const auto found = request.shifts.find(wanted); found != request.shifts.end())
    return found->second;
  if (auto exact = shifts_.find({key, survey, request.zoom, Fidelity::kExact})) return exact;
  if (auto cached = shifts_.find(wanted)) return cached;
  return shiftOf(survey, key,
                 surveys_[survey].read(key, kFillMargin, request.fidelity, request.stop),
                 stack(survey + 1, key, kFillMargin, request), request);
}

std::uint32_t GroundComposer::firstFillLevel(std::size_t survey, Face face) const {
  return firstFillLevels_[survey][face == Face::kMercator ? 0 : 1];
}

bool GroundComposer::mayShift(std::size_t survey, const TileKey& key) const {
  const int depth =
      static_cast<int>(key.level) - static_cast<int>(firstFillLevel(survey, key.face));
  return depth >= 0 &&
         surveys_[survey].reaches(boundsAround(key, kFillMargin + std::ldexp(kFillReach, depth)));
}

float GroundComposer::detailOf(const Patch<float>& patch) const {
  return patch.cellMetres < baseImageryMetres_ ? 1 : 0;
}

}  // namespace tellurion
