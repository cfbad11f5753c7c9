#include "engine/poster/view_parts.h"

#include <glm/common.hpp>

#include "engine/poster/tile_load.h"

namespace tellurion {
namespace {

// Every Vulkan device draws this wide, and the tiles of so many pixels take about 500 MB.
constexpr int kLargestWholeSide = 4096;
constexpr double kMostWholePixels = 2560 * 1600;

constexpr glm::ivec2 kLargestPart(1280, 896);
constexpr double kSurveyPixels = 1280 * 720, kLongestSurvey = 2048;
constexpr std::size_t kStripBytes = std::size_t{80} << 20;
constexpr int kFewestRows = 2 * kPartMargin;
// Towards the horizon a part has many times as many tiles, and each takes about a megabyte.
constexpr double kMostTiles = 200;

double areaOf(glm::ivec2 size) {
  return 1.0 * size.x * size.y;
}

bool isSmall(glm::ivec2 size) {
  return std::max(size.x, size.y) <= kLargestWholeSide && areaOf(size) <= kMostWholePixels;
}

// It depends on the size alone, so that how the picture is cut changes nothing in it.
glm::ivec2 surveySize(glm::ivec2 size) {
  if (isSmall(size)) return size;
  const double reduction =
      std::max(std::sqrt(areaOf(size) / kSurveyPixels), std::max(size.x, size.y) / kLongestSurvey);
  return glm::ceil(glm::dvec2(size) / reduction);
}

// As nearly equal as they can be, so that none is a sliver and the time left is foreseen well.
glm::ivec2 blockSize(const PosterRequest& request) {
  if (fitsOnePart(request)) return request.size;
  const glm::ivec2 part =
      glm::min(kLargestPart, request.still.largestPart.value_or(kLargestPart.x));
  glm::ivec2 most = (part / kPartMargin - 2) * kPartMargin;
  most.y = std::min(most.y, mostRowsOf(request));
  const glm::ivec2 counts = (request.size - 1) / most + 1;
  return ((request.size - 1) / (counts * kPartMargin) + 1) * kPartMargin;
}

class ViewParts : public Blocks {
 public:
  ViewParts(Sampler& sampler, const PosterRequest& request, Shot survey)
      : sampler_(sampler),
        size_(blockSize(request)),
        survey_(std::move(survey)),
        terrain_{.camera = survey_.report.camera, .size = request.size, .lens = request.still.lens},
        view_(viewOf(terrain_, survey_.snapshot->body().ellipsoid)),
        load_(*survey_.snapshot, view_) {
    report = survey_.report;
    metering = survey_.state.metering;
  }

  Result<> settle(Globe& globe, const Picture& picture, ViewState& history) {
    const Snapshot whole = seenAs(*survey_.snapshot, view_);
    // A survey of the full size may be a sample, and so its own spacing of contours must hold.
    const bool reduced = survey_.snapshot->view().size != view_.size;
    const auto noted = globe.annotate(picture, reduced ? whole : *survey_.snapshot, history);
    if (!noted) return failure(noted);
    survey_.state.aidScale = history.aidScale;
    if (history.aidScale) survey_.state.aidScale->fixed = true;
    report.contourMetres = history.contourMetres;
    return lettering.layOut(whole, *noted, /*panorama=*/false, history).map([&] {
      report.markers = history.markers;
    });
  }

  glm::ivec2 size() const override { return size_; }
  Ray rayThrough(glm::dvec2 pixel) const override { return view_.rayThrough(pixel); }

  std::vector<PixelRect> cut(const PixelRect& block) const override {
    const auto tilesIn = [&](const PixelRect& piece) { return load_.in(withMargin(piece)); };
    if (block.size == view_.size || tilesIn(block) <= kMostTiles) return {block};
    std::optional<std::array<PixelRect, 2>> best;
    double fewest = 0;
    for (const int axis : {0, 1}) {
      const int side = block.size[axis] / (2 * kPartMargin) * kPartMargin;
      if (side < 2 * kPartMargin) continue;
      std::array halves{block, block};
      halves[0].size[axis] = side;
      halves[1].size[axis] -= side;
      halves[1].topLeft[axis] += side;
      const double tiles = std::max(tilesIn(halves[0]), tilesIn(halves[1]));
      if (best && tiles >= fewest) continue;
      best = halves;
      fewest = tiles;
    }
    if (!best) return {block};
    std::vector<PixelRect> pieces = cut((*best)[0]);
    std::ranges::copy(cut((*best)[1]), std::back_inserter(pieces));
    return pieces;
  }

  Result<Sampled> draw(const PixelRect& block, ProgressMeter& meter) override {
    ShotRequest request{terrain_, survey_.state, survey_.snapshot};
    if (block.size == view_.size) return sampler_.draw(std::move(request), &survey_, meter);

    request.terrain.part = withMargin(block);
    const glm::ivec2 first = request.terrain.part->topLeft;
    return sampler_.draw(std::move(request), nullptr, meter).map([&](const Sampled& part) {
      const glm::ivec2 inset = block.topLeft - first;
      Sampled inner{{block.size.x, block.size.y}, part.surface};
      for (int y = 0; y < block.size.y; ++y)
        std::copy_n(&part.light.at(inset.x, inset.y + y), block.size.x, &inner.light.at(0, y));
      return inner;
    });
  }

 private:
  // None lies beyond the picture, where a single pass would have seen nothing.
  PixelRect withMargin(const PixelRect& block) const {
    const glm::ivec2 first = glm::max(block.topLeft - kPartMargin, 0);
    return {first, glm::min(block.topLeft + block.size + kPartMargin, view_.size) - first};
  }

  Sampler& sampler_;
  glm::ivec2 size_;
  Shot survey_;
  TerrainRequest terrain_;
  View view_;
  TileLoad load_;
};

}  // namespace

bool fitsOnePart(const PosterRequest& request) {
  return isSmall(request.size) && std::max(request.size.x, request.size.y) <=
                                      request.still.largestPart.value_or(kLargestWholeSide);
}

int mostRowsOf(const PosterRequest& request) {
  const std::size_t row = request.size.x * (request.developed ? sizeof(Rgba) : sizeof(glm::vec3));
  return std::max(static_cast<int>(kStripBytes / row) / kPartMargin * kPartMargin, kFewestRows);
}

Snapshot seenAs(const Snapshot& snapshot, const View& view) {
  return {view, snapshot.body(), snapshot.exaggeration(), snapshot.tiles(), {}};
}

Result<std::unique_ptr<Blocks>> viewParts(Globe& globe, Sampler& sampler,
                                          const PosterRequest& request) {
  ViewState none;
  ViewState& history = request.still.history != nullptr ? *request.still.history : none;
  auto survey = sampler.survey({.terrain = {.camera = request.camera,
                                            .size = surveySize(request.size),
                                            .lens = request.still.lens},
                                .state = {.aidScale = history.aidScale},
                                .wantsLight = !request.developed && fitsOnePart(request),
                                .rehearsal = request.rehearsal});
  if (!survey) return failure(survey);
  auto parts = std::make_unique<ViewParts>(sampler, request, std::move(*survey));
  const auto settled = parts->settle(globe, request.picture, history);
  if (!settled) return failure(settled);
  return parts;
}

}  // namespace tellurion
