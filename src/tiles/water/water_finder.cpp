#include "tiles/water/water_finder.h"

#include <glm/common.hpp>
#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <optional>

#include "geo/tiling.h"
#include "tiles/blend.h"
#include "tiles/footprint.h"
#include "tiles/sea.h"
#include "tiles/water/lakes.h"

namespace tellurion {
namespace {

// Where the data has no floor, one falls to this depth over this distance from the shore.
constexpr float kShelfDepth = 40, kShelfMetres = 500;
// Up to this depth, level data is taken to be the water's surface and not its floor.
constexpr float kShallowestFloor = 5;
// Coarser cells cannot show a beach or a small lake.
constexpr float kCoarseTexelMetres = 300;
// The built-in map's shores are sharp down to this level.
constexpr std::uint32_t kLastMappedLevel = 9;

float shelfDepth(float shoreMetres) {
  const float share = std::min(shoreMetres / kShelfMetres, 1.0F);
  return kShelfDepth * share * (0.6F + 0.4F * share);
}

// In texels, to the edge of the nearest dry one. A chamfer: exact along rows and diagonals.
Raster<float> distancesToShore(const Raster<float>& depths) {
  Raster<float> steps(kTileSpan + 2, kTileSpan + 2, kTileSpan);
  for (int y = 0; y < kTileSpan; ++y) {
    for (int x = 0; x < kTileSpan; ++x) {
      if (depths.at(x, y) < 0) steps.at(x + 1, y + 1) = -0.5F;
    }
  }
  for (const int way : {1, -1}) {
    const int first = way > 0 ? 1 : kTileSpan;
    for (int y = first; y >= 1 && y <= kTileSpan; y += way) {
      for (int x = first; x >= 1 && x <= kTileSpan; x += way) {
        const float straight = std::min(steps.at(x - way, y), steps.at(x, y - way));
        const float slanted = std::min(steps.at(x - 1, y - way), steps.at(x + 1, y - way));
        steps.at(x, y) = std::min({steps.at(x, y), straight + 1, slanted + 1.414F});
      }
    }
  }
  return steps;
}

// Bilinear, under a texel of one of its children.
float underChild(const Raster<float>& parent, const TileKey& child, int x, int y) {
  const glm::vec2 corner = glm::vec2(child.x & 1, child.y & 1) * float{kTileSize};
  const glm::vec2 at = (corner + glm::vec2(x, y) + (kTileBorder - 0.5F)) / 2.0F;
  const glm::ivec2 cell(at);
  return bilinear([&](int dx, int dy) { return parent.at(cell.x + dx, cell.y + dy); },
                  glm::fract(at.x), glm::fract(at.y));
}

}  // namespace

// The work on one tile.
class WaterFinder::Survey {
 public:
  Survey(const WaterFinder& finder, const Request& request, ElevationTile& tile,
         const std::stop_token& stop)
      : finder_(finder), request_(request), key_(request.key), tile_(tile), stop_(stop) {
    for (const std::uint8_t flags : tile.flags.pixels) flags_ |= flags;
    const Raster<float> lakes = findLakes(tile, texel_, lakeClues());
    if ((flags_ & (kSea | kBuiltInGround)) != 0 || request.seaLevel > 0 || !lakes.empty()) {
      depths = {kTileSpan, kTileSpan, -1};
      guessed_ = {kTileSpan, kTileSpan, 0};
      if ((flags_ & kSea) != 0 || request.seaLevel > 0) addSea();
      if ((flags_ & kBuiltInGround) != 0 && !cover().water.empty()) followMap();
      if (!lakes.empty()) addLakes(lakes);
      found.wet = std::ranges::max(depths.pixels) >= 0;
    }
    if (found.wet) shelve();
    found.lakeLevels = lakes;
    if (!stop.stop_requested()) finder.found_.insert(request, std::make_shared<Findings>(found));
  }

  Findings found;
  Raster<float> depths;  // Negative on land.
  bool holdsSea = false;

 private:
  const LandCover& cover() {
    return cover_ ? *cover_ : cover_.emplace(finder_.provider_->landCover(key_));
  }

  const Findings& parent() {
    if (!parent_) {
      parent_ = finder_.findings({key_.parent(), request_.seaLevel, request_.fidelity}, stop_);
    }
    return *parent_;
  }

  LakeClues lakeClues() {
    return {.cover = [this]() -> const LandCover& { return cover(); },
            .levelAround =
                [this](int x, int y) {
                  if (key_.level == 0 || 2 * texel_ > kCoarsestLakeTexelMetres) return kNoLake;
                  const Raster<float>& levels = parent().lakeLevels;
                  return levels.empty() ? kNoLake : underChild(levels, key_, x, y);
                }};
  }

  void addSea() {
    const float level = request_.seaLevel;
    std::optional<Raster<float>> barriers;
    const auto floods = [&](std::size_t i) {
      if (level <= 0) return false;
      if (!barriers) barriers = finder_.provider_->floodBarriers(key_);
      return barriers->empty() || barriers->pixels[i] < level;
    };
    const Raster<float> floor = tile_.heights;
    for (std::size_t i = 0; i < floor.pixels.size(); ++i) {
      const bool sea = (tile_.flags.pixels[i] & kSea) != 0;
      const float height = floor.pixels[i], depth = level - height;
      const bool guess = sea && (texel_ > kCoarseTexelMetres || !showsFloor(floor, i));
      // With no floor to go by, a falling sea keeps its shore.
      if (sea ? depth >= -kSeaLevelTolerance || (guess && height > -kShallowestFloor)
              : depth > 0 && floods(i)) {
        wet(i, level, depth, guess);
        holdsSea = true;
      } else {
        depths.pixels[i] = -std::max(std::abs(depth), 1e-3F);
      }
    }
  }

  bool showsFloor(const Raster<float>& floor, std::size_t i) const {
    if (tile_.flags.pixels[i] != kSea) return false;
    const float height = floor.pixels[i];
    if (height < -kShallowestFloor) return true;
    const std::size_t below = i + kTileSpan < floor.pixels.size() ? i + kTileSpan : i - kTileSpan;
    const std::size_t beside = i % kTileSpan > 0 ? i - 1 : i + 1;
    return std::abs(height - floor.pixels[below]) + std::abs(height - floor.pixels[beside]) > 2e-3F;
  }

  // The built-in heights are far coarser than the built-in map, so its shores count instead.
  void followMap() {
    const float level = request_.seaLevel;
    for (std::size_t i = 0; i < depths.pixels.size(); ++i) {
      const std::uint8_t flags = tile_.flags.pixels[i];
      if ((flags & kBuiltInGround) == 0) continue;
      const float water = cover().water.pixels[i], depth = depths.pixels[i];
      const float inland = 1 - glm::smoothstep(0.0F, 0.5F, water);
      float& height = tile_.heights.pixels[i];
      const bool coastal = (flags & kSea) != 0 || cover().coastal.pixels[i] != 0;
      if (coastal && water >= 0.5F && (level >= 0 || depth >= 0)) {
        wet(i, level, depth, true);
        holdsSea = true;
      } else if (coastal && level == 0) {
        height = std::max(height, 3.0F) * inland;
        depths.pixels[i] = -kShelfDepth * (0.501F - water);
      } else if (coastal && depth < 0) {
        height = std::lerp(level, height, level > 0 ? inland : 1);
      } else if (water >= 0.5F && depth < 0) {
        wet(i, height, 0, true);
      }
      if (depths.pixels[i] >= 0 && level == 0) {
        depths.pixels[i] = std::min(water - 0.5F, 0.5F) * 2 * std::max(depth, kShelfDepth);
        guessed_.pixels[i] = 0;
      }
      mapped_ = true;
    }
  }

  void addLakes(const Raster<float>& levels) {
    for (std::size_t i = 0; i < levels.pixels.size(); ++i) {
      if (levels.pixels[i] != kNoLake && depths.pixels[i] < 0) wet(i, levels.pixels[i], 0, true);
    }
  }

  void wet(std::size_t i, float level, float depth, bool guessed) {
    tile_.heights.pixels[i] = level;
    depths.pixels[i] = std::max(depth, 0.0F);
    guessed_.pixels[i] = guessed ? 1 : 0;
  }

  // Gives a floor to the water that has none.
  void shelve() {
    const bool ashore = std::ranges::min(depths.pixels) < 0;
    if (ashore && mapped_ && key_.face == Face::kMercator && key_.level < kLastMappedLevel) {
      tile_.detail.finer.fill(true);
    }
    if (std::ranges::max(guessed_.pixels) == 0) return;
    measureShore(ashore);
    const Raster<float>& shore = found.shoreMetres;
    for (int y = 0; y < kTileSpan; ++y) {
      for (int x = 0; x < kTileSpan; ++x) {
        float& depth = depths.at(x, y);
        if (depth < 0) continue;
        const float shelf = shore.empty() ? kShelfDepth : shelfDepth(shore.at(x, y));
        depth = std::max(depth, shelf * guessedAround(x, y));
      }
    }
    if (ashore && !mapped_) roundShore();
  }

  // Level water says only which texels it covers. A blur of that takes the steps out of its shore,
  // which moves by less than a texel and never up a bank.
  void roundShore() {
    constexpr std::array kWeights{1.0F, 4.0F, 6.0F, 4.0F, 1.0F};
    const Raster<float> sharp = depths;
    const float shelf = shelfDepth(texel_);
    for (int y = 2; y < kTileSpan - 2; ++y) {
      for (int x = 2; x < kTileSpan - 2; ++x) {
        const bool dry = sharp.at(x, y) < 0;
        const auto differs = [&](int dx, int dy) { return (sharp.at(x + dx, y + dy) < 0) != dry; };
        bool beside = false;
        for (int i = 0; i < 9; ++i) beside |= differs(i % 3 - 1, i / 3 - 1);
        if (!beside) continue;
        float across = 0;
        bool guessed = false;
        for (int i = 0; i < 25; ++i) {
          const int dx = i % 5 - 2, dy = i / 5 - 2;
          across += differs(dx, dy) ? kWeights[dx + 2] * kWeights[dy + 2] / 256 : 0;
          guessed |= guessed_.at(x + dx, y + dy) != 0;
        }
        if (!guessed) continue;
        const float inside = 3 * shelf * (0.5F - across);
        depths.at(x, y) = dry ? std::min(-inside, 0.5F * shelf + sharp.at(x, y)) : inside;
      }
    }
  }

  // Resampling ripples level data beside a shore, so any level texel nearby counts for much.
  float guessedAround(int x, int y) const {
    if (guessed_.at(x, y) != 0) return 1;
    int count = 0;
    for (const int dy : {-3, 0, 3}) {
      for (const int dx : {-3, 0, 3}) {
        count +=
            guessed_.at(std::clamp(x + dx, 0, kTileSpan - 1), std::clamp(y + dy, 0, kTileSpan - 1));
      }
    }
    return std::min(static_cast<float>(count) / 3, 1.0F);
  }

  // A tile sees only as far as its border, so greater distances come from its parent.
  void measureShore(bool ashore) {
    const bool inherits = key_.level > 0 && texel_ * kTileBorder < kShelfMetres;
    const Raster<float>* wider = inherits ? &parent().shoreMetres : nullptr;
    if (wider != nullptr && wider->empty()) wider = nullptr;
    if (!ashore && wider == nullptr) return;
    const Raster<float> steps = distancesToShore(depths);
    found.shoreMetres = {kTileSpan, kTileSpan};
    for (int y = 0; y < kTileSpan; ++y) {
      for (int x = 0; x < kTileSpan; ++x) {
        const float near = std::clamp<float>(steps.at(x + 1, y + 1), 0, kTileBorder);
        const float far = wider != nullptr ? underChild(*wider, key_, x, y) : kShelfMetres;
        const float beyond = glm::smoothstep(1.5F, float{kTileBorder}, near);
        found.shoreMetres.at(x, y) = std::lerp(near * texel_, std::max(far, near * texel_), beyond);
      }
    }
  }

  const WaterFinder& finder_;
  Request request_;
  TileKey key_;
  ElevationTile& tile_;
  const std::stop_token& stop_;
  float texel_ = static_cast<float>(texelMetres(key_));
  std::uint8_t flags_ = 0;  // Of any texel.
  bool mapped_ = false;
  Raster<std::uint8_t> guessed_;
  std::optional<LandCover> cover_;
  std::shared_ptr<const Findings> parent_;
};

std::shared_ptr<const WaterFinder::Findings> WaterFinder::findings(
    const Request& request, const std::stop_token& stop) const {
  if (auto known = found_.find(request)) return known;
  const auto read = provider_->elevation(request.key, request.fidelity, stop);
  if (!read) return std::make_shared<Findings>();
  ElevationTile tile = *read;
  return std::make_shared<Findings>(Survey(*this, request, tile, stop).found);
}

std::shared_ptr<const WaterTile> WaterFinder::fill(const TileKey& key, ElevationTile& tile,
                                                   float seaLevel,
                                                   const std::stop_token& stop) const {
  const Survey survey(*this, {key, seaLevel, tile.detail.fidelity}, tile, stop);
  if (!survey.found.wet) return nullptr;
  const auto [least, most] = std::ranges::minmax(survey.depths.pixels);
  WaterTile water{
      {kTileSpan, kTileSpan}, std::min(most, kDeepestDrawnMetres), survey.holdsSea, least < 0};
  std::ranges::transform(survey.depths.pixels, water.depths.pixels.begin(), [](float depth) {
    return glm::packHalf1x16(std::clamp(depth, -kDeepestDrawnMetres, kDeepestDrawnMetres));
  });
  return std::make_shared<WaterTile>(std::move(water));
}

float WaterTile::depthAt(glm::dvec2 uv) const {
  const glm::dvec2 at = uv * double{kTileSize} + (kTileBorder - 0.5);
  const glm::ivec2 cell(at);
  const glm::vec2 rest = glm::fract(at);
  return bilinear(
      [&](int dx, int dy) { return glm::unpackHalf1x16(depths.at(cell.x + dx, cell.y + dy)); },
      rest.x, rest.y);
}

}  // namespace tellurion
