// Mapbox Vector Tiles, version 2.1: github.com/mapbox/vector-tile-spec.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/files.h"
#include "vector/geometry.h"

namespace tellurion {

// The side of a decoded tile, whatever the extents of its layers.
inline constexpr int kTileUnits = 1 << 28;

// A decoded tile. Its texts lie in `bytes`, so it may be moved but not copied.
struct VectorTile {
  // A text or a number. True is 1.
  struct Value {
    std::string_view text;
    std::optional<double> number;
  };
  struct Tag {
    std::uint32_t key, value;
  };
  struct Feature {
    Shape shape;
    Slice tags, paths;
  };
  struct Layer {
    // An index into `keys`, or one that no tag has.
    std::uint32_t keyNamed(std::string_view key) const;

    std::string_view name;
    std::vector<std::string_view> keys;
    std::vector<Value> values;
    std::vector<Feature> features;
  };

  // Empty if the feature has no such tag.
  Value valueOf(const Layer& layer, const Feature& feature, std::uint32_t key) const;

  VectorTile() = default;
  VectorTile(VectorTile&&) = default;

  Bytes bytes;
  std::vector<Layer> layers;
  std::vector<Tag> tags;
  std::vector<Slice> paths;  // Of `vertices`.
  std::vector<Vertex> vertices;
};

using LayerFilter = std::function<bool(std::string_view name)>;

// Takes gzipped tiles too. Layers that are not `wanted` are left empty. The error states the cause.
[[nodiscard]] Result<VectorTile> decodeVectorTile(Bytes bytes, const LayerFilter& wanted = {});

using TextTag = std::pair<std::string_view, std::string_view>;

// The texts that it is given must outlive it.
class VectorTileWriter {
 public:
  explicit VectorTileWriter(int extent) : extent_(extent) {}

  void add(std::string_view layer, Shape shape, std::span<const Path> paths,
           std::span<const TextTag> tags);
  Bytes finish() const;

 private:
  using Dictionary = std::unordered_map<std::string_view, std::uint32_t>;
  struct Layer {
    std::string message;
    Dictionary keys, values;
  };

  int extent_;
  std::map<std::string_view, Layer> layers_;
};

// The specification's field numbers and geometry commands.
namespace mvt {
enum TileField : std::uint32_t { kLayer = 3 };
enum LayerField : std::uint32_t { kName = 1, kFeature, kKey, kValue, kExtent, kVersion = 15 };
enum FeatureField : std::uint32_t { kTags = 2, kType, kGeometry };
enum ValueField : std::uint32_t { kString = 1, kFloat, kDouble, kInt, kUint, kSint, kBool };
enum Command : std::uint32_t { kMoveTo = 1, kLineTo = 2, kClosePath = 7 };
}  // namespace mvt

}  // namespace tellurion
