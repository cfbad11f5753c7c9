// The features of a file, in memory, and the vector tiles that are cut from them.
#pragma once

#include <memory>
#include <unordered_set>

#include "tiles/tile_store.h"
#include "vector/mvt.h"
#include "vector/world_plane.h"

namespace tellurion {

struct FeatureSet {
  struct Feature {
    std::string_view layer;
    Shape shape;
    std::uint8_t firstZoom;
    Slice tags, paths;
  };
  struct Piece {
    Slice vertices;
    Envelope envelope;
  };

  FeatureSet() = default;
  FeatureSet(FeatureSet&&) = default;
  FeatureSet& operator=(FeatureSet&&) = default;

  // `outline` lies on the world's plane. `names` are the tags that only the last zoom needs.
  void add(std::string_view layer, Shape shape, std::span<const Path> outline,
           std::span<const TextTag> looks, std::span<const TextTag> names, int firstZoom = 0);

  std::vector<Feature> features;
  std::vector<TextTag> tags;
  std::vector<bool> isName;  // For each tag.
  std::vector<Piece> paths;
  std::vector<Vertex> vertices;
  std::vector<std::uint8_t> firstZooms;  // For each vertex: simplification drops it before that.

 private:
  std::string_view kept(std::string_view text);

  std::unordered_set<std::string> texts_;
};

// Cuts tiles when they are read, from zoom 0 to one that suits the detail of the features. The last
// zoom keeps every vertex. There must be a feature.
std::shared_ptr<const TileStore> tilesOfFeatures(FeatureSet features, std::string name);

}  // namespace tellurion
