#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "vector/clipping.h"
#include "vector/envelope_index.h"
#include "vector/feature_set.h"
#include "vector/schema.h"

namespace tellurion {
namespace {

constexpr int kCoarseExtentBits = 12;
constexpr int kMarginBits = 6;  // A tile holds what lies within 1/64 of its side.
constexpr int kSpeckBits = 9;   // What is smaller than a pixel of a tile of 512 is a speck.
constexpr int kShallowestLastZoom = 3, kDeepestLastZoom = 14;

std::vector<Envelope> envelopesOf(const FeatureSet& set) {
  std::vector<Envelope> envelopes(set.paths.size());
  std::ranges::transform(set.paths, envelopes.begin(), &FeatureSet::Piece::envelope);
  return envelopes;
}

// The narrower of the box that crosses the antimeridian and the one that does not.
Bounds boundsOf(const FeatureSet& set) {
  Envelope plain, turned;
  for (const auto& [vertices, envelope] : set.paths) {
    plain.add(envelope);
    const Vertex turn(envelope.low.x < kWorldUnits / 2 ? kWorldUnits / 2 : -kWorldUnits / 2, 0);
    turned.add({envelope.low + turn, envelope.high + turn});
  }
  const bool crosses = turned.size().x < plain.size().x;
  const Envelope& box = crosses ? turned : plain;
  const LatLon low = placeOf(box.low), high = placeOf(box.high);
  const double turn = crosses ? 180 : 0;
  return Bounds::between(low.lon.degrees + turn, high.lat.degrees, high.lon.degrees + turn,
                         low.lat.degrees);
}

// The zoom at which a tile is some 64 typical segments wide. A point counts as a segment as long
// as the points would lie apart if spread evenly.
std::uint32_t lastZoomOf(const FeatureSet& set) {
  std::array<std::size_t, kDeepestLastZoom + 1> votes{};
  const auto vote = [&](double length, std::size_t count) {
    const int zoom = kWorldBits - 6 - std::ilogb(std::max(length, 1.0));
    votes[std::clamp(zoom, kShallowestLastZoom, kDeepestLastZoom)] += count;
  };
  Envelope aroundPoints;
  std::size_t points = 0;
  for (const FeatureSet::Feature& feature : set.features) {
    if (feature.layer == kExtractLayer) return kDeepestLastZoom;
    for (const auto& [slice, envelope] : feature.paths.of(set.paths)) {
      const std::span<const Vertex> path = slice.of(set.vertices);
      if (feature.shape == Shape::kPoints) {
        aroundPoints.add(envelope);
        points += path.size();
        continue;
      }
      for (std::size_t i = 1; i < path.size(); ++i) {
        vote(glm::distance(glm::dvec2(path[i - 1]), glm::dvec2(path[i])), 1);
      }
    }
  }
  if (points > 0) vote(glm::length(aroundPoints.size()) / std::sqrt(points) / 16, points);
  std::size_t rest = 0;
  for (const std::size_t count : votes) rest += count;
  const std::size_t half = rest / 2;
  std::uint32_t zoom = kShallowestLastZoom;
  while ((rest -= votes[zoom]) > half) ++zoom;
  return zoom;
}

int sideBitsOf(const TileKey& key) {
  return kWorldBits - static_cast<int>(key.level);
}

Envelope reachOf(const TileKey& key) {
  const int side = 1 << sideBitsOf(key), margin = side >> kMarginBits;
  const Vertex corner = Vertex(key.x, key.y) * side;
  return {corner - margin, corner + side + margin};
}

// Cuts one tile.
class Cutter {
 public:
  Cutter(const FeatureSet& set, const TileKey& key, bool isLast)
      : set_(set),
        key_(key),
        isLast_(isLast),
        reach_(reachOf(key)),
        stepBits_(isLast ? 0 : sideBitsOf(key) - kCoarseExtentBits),
        writer_(1 << (sideBitsOf(key) - stepBits_)) {}

  // `paths` are those of the feature that may reach the tile.
  void add(const FeatureSet::Feature& feature, std::span<const std::uint32_t> paths) {
    std::vector<Path> pieces;
    for (const std::uint32_t path : paths) {
      clip(feature.shape, simplified(feature, path), reach_, pieces);
    }
    for (Path& piece : pieces) quantise(piece);
    std::erase_if(pieces, [&](const Path& piece) {
      return piece.size() < static_cast<std::size_t>(feature.shape) ||
             (feature.shape == Shape::kArea && areaOf(piece) == 0);
    });
    if (feature.shape == Shape::kArea) {
      const auto isOuter = [](const Path& ring) { return areaOf(ring) > 0; };
      pieces.erase(pieces.begin(), std::ranges::find_if(pieces, isOuter));
    }
    if (pieces.empty()) return;
    std::vector<TextTag> tags;
    for (std::uint32_t i = feature.tags.first; i < feature.tags.first + feature.tags.count; ++i) {
      if (isLast_ || !set_.isName[i]) tags.push_back(set_.tags[i]);
    }
    writer_.add(feature.layer, feature.shape, pieces, tags);
  }

  Bytes finish() const { return writer_.finish(); }

 private:
  int pixel() const { return 1 << (sideBitsOf(key_) - kSpeckBits); }

  Path simplified(const FeatureSet::Feature& feature, std::uint32_t number) {
    const auto& [slice, envelope] = set_.paths[number];
    const std::span<const Vertex> all = slice.of(set_.vertices);
    if (isLast_) return {all.begin(), all.end()};
    const glm::dvec2 size = envelope.size();
    if (std::max(size.x, size.y) < pixel()) {
      // Small holes close, and so do the ponds and sheds of a street map.
      const bool isKept = feature.layer == kFeaturesLayer || feature.layer == kExtractLayer;
      if (feature.shape == Shape::kArea && (!isKept || areaOf(all) < 0)) return {};
      if (isKept) return speck(feature, envelope);
    }
    Path path;
    const std::span<const std::uint8_t> firstZooms = slice.of(set_.firstZooms);
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (firstZooms[i] <= key_.level) path.push_back(all[i]);
    }
    return path;
  }

  // One speck of a shape stands for all in its pixel, so that a crowd stays visible and small.
  Path speck(const FeatureSet::Feature& feature, Envelope envelope) {
    constexpr int kPixels =
        2 << kSpeckBits;  // Across the tile and its margins, with room to spare.
    const int pixelBits = sideBitsOf(key_) - kSpeckBits + (feature.shape == Shape::kPoints ? 1 : 0);
    const Vertex cell = (glm::max(envelope.low, reach_.low) - reach_.low) >> pixelBits;
    std::vector<bool>& taken = taken_[static_cast<int>(feature.shape) - 1];
    taken.resize(std::size_t{kPixels} * kPixels);
    if (taken[cell.y * kPixels + cell.x]) return {};
    taken[cell.y * kPixels + cell.x] = true;
    if (feature.shape == Shape::kPoints) return {envelope.low};
    envelope.high = glm::max(envelope.high, envelope.low + pixel());
    return feature.shape == Shape::kLines ? Path{envelope.low, envelope.high} : envelope.ring();
  }

  void quantise(Path& path) const {
    const Vertex corner = Vertex(key_.x, key_.y) << sideBitsOf(key_);
    for (Vertex& vertex : path) vertex = (vertex - corner + (1 << stepBits_) / 2) >> stepBits_;
    path.erase(std::unique(path.begin(), path.end()), path.end());
  }

  const FeatureSet& set_;
  TileKey key_;
  bool isLast_;
  Envelope reach_;
  int stepBits_;
  VectorTileWriter writer_;
  std::array<std::vector<bool>, 3> taken_;  // By shape.
};

class FeatureTiles final : public TileStore {
 public:
  FeatureTiles(FeatureSet set, std::string name) : set_(std::move(set)), name_(std::move(name)) {
    for (std::uint32_t feature = 0; feature < set_.features.size(); ++feature) {
      featureOf_.insert(featureOf_.end(), set_.features[feature].paths.count, feature);
    }
  }

  StoreInfo info() const override { return {.format = TileFormat::kVector}; }
  LevelRange zooms() const override { return {0, lastZoom_}; }
  Bounds bounds() const override { return bounds_; }
  Bounds extent() const override { return bounds_; }

  bool holds(const TileKey& key) const override {
    return key.face == Face::kMercator && key.level <= lastZoom_ &&
           index_.anyOf(reachOf(key), [](std::uint32_t) { return true; });
  }
  bool holdsAtOrBelow(const TileKey& key) const override { return holds(key); }

  Result<Bytes> read(const TileKey& key) const override {
    const bool isLast = key.level == lastZoom_;
    std::vector<std::uint32_t> paths;
    index_.anyOf(reachOf(key), [&](std::uint32_t path) {
      if (isLast || set_.features[featureOf_[path]].firstZoom <= key.level) paths.push_back(path);
      return false;
    });
    std::ranges::sort(paths);
    Cutter cutter(set_, key, isLast);
    for (auto first = paths.begin(), end = first; first != paths.end(); first = end) {
      while (end != paths.end() && featureOf_[*end] == featureOf_[*first]) ++end;
      cutter.add(set_.features[featureOf_[*first]], {first, end});
    }
    return cutter.finish();
  }

  std::string nameOf(const TileKey& key) const override {
    return fmt::format("{}, tile {}", name_, toString(key));
  }

 private:
  FeatureSet set_;
  std::string name_;
  std::vector<std::uint32_t> featureOf_;  // For each path.
  EnvelopeIndex index_{envelopesOf(set_)};
  Bounds bounds_ = boundsOf(set_);
  std::uint32_t lastZoom_ = lastZoomOf(set_);
};

}  // namespace

std::shared_ptr<const TileStore> tilesOfFeatures(FeatureSet features, std::string name) {
  return std::make_shared<FeatureTiles>(std::move(features), std::move(name));
}

}  // namespace tellurion
