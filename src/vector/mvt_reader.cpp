#include <protozero/pbf_reader.hpp>

#include <algorithm>

#include "tiles/compression.h"
#include "vector/mvt.h"

namespace tellurion {
namespace {

using protozero::pbf_reader;
using protozero::pbf_wire_type;
using Numbers = protozero::iterator_range<pbf_reader::const_uint32_iterator>;

// protozero throws too, and both are caught in one place.
struct Malformed : protozero::exception {};

void require(bool condition) {
  if (!condition) throw Malformed();
}

constexpr std::uint32_t sized(std::uint32_t field) {
  return protozero::tag_and_type(field, pbf_wire_type::length_delimited);
}

constexpr std::uint32_t whole(std::uint32_t field) {
  return protozero::tag_and_type(field, pbf_wire_type::varint);
}

std::string_view textOf(pbf_reader& message) {
  const protozero::data_view view = message.get_view();
  return {view.data(), view.size()};
}

std::uint32_t take(Numbers& numbers) {
  require(!numbers.empty());
  const std::uint32_t number = numbers.front();
  numbers.drop_front();
  return number;
}

VectorTile::Value readValue(pbf_reader message) {
  while (message.next()) {
    switch (message.tag_and_type()) {
      case sized(mvt::kString):
        return {textOf(message)};
      case protozero::tag_and_type(mvt::kFloat, pbf_wire_type::fixed32):
        return {.number = message.get_float()};
      case protozero::tag_and_type(mvt::kDouble, pbf_wire_type::fixed64):
        return {.number = message.get_double()};
      case whole(mvt::kInt):
      case whole(mvt::kUint):
      case whole(mvt::kBool):
        return {.number = static_cast<double>(message.get_int64())};
      case whole(mvt::kSint):
        return {.number = static_cast<double>(message.get_sint64())};
      default:
        message.skip();
    }
  }
  return {};
}

Slice readGeometry(Numbers numbers, Shape shape, double unitsPerStep, VectorTile& tile) {
  // Seven tiles out is as far as a vertex can be held.
  constexpr double kFarthest = 7.0 * kTileUnits;
  const std::size_t firstPath = tile.paths.size();
  glm::dvec2 cursor(0);
  while (!numbers.empty()) {
    const std::uint32_t header = take(numbers), command = header & 7;
    require(command == mvt::kMoveTo || tile.paths.size() > firstPath);
    if (command == mvt::kClosePath) continue;
    require(command == mvt::kMoveTo || command == mvt::kLineTo);
    for (std::uint32_t count = header >> 3; count > 0; --count) {
      if (command == mvt::kMoveTo) {
        tile.paths.push_back(Slice::between(tile.vertices.size(), tile.vertices.size()));
      }
      cursor.x += protozero::decode_zigzag32(take(numbers));
      cursor.y += protozero::decode_zigzag32(take(numbers));
      tile.vertices.emplace_back(glm::clamp(cursor * unitsPerStep, -kFarthest, kFarthest));
      ++tile.paths.back().count;
    }
  }
  const Slice paths = Slice::between(firstPath, tile.paths.size());
  // Version 1 of the format left the direction of rings open.
  if (shape == Shape::kArea && paths.count > 0 &&
      areaOf(tile.paths[firstPath].of(tile.vertices)) < 0) {
    for (const Slice ring : paths.of(tile.paths)) std::ranges::reverse(ring.of(tile.vertices));
  }
  return paths;
}

void readFeature(pbf_reader message, double unitsPerStep, VectorTile& tile) {
  VectorTile::Layer& layer = tile.layers.back();
  Numbers tags, geometry;
  std::uint32_t type = 0;
  while (message.next()) {
    switch (message.tag_and_type()) {
      case sized(mvt::kTags):
        tags = message.get_packed_uint32();
        break;
      case whole(mvt::kType):
        type = message.get_uint32();
        break;
      case sized(mvt::kGeometry):
        geometry = message.get_packed_uint32();
        break;
      default:
        message.skip();
    }
  }
  if (type < 1 || type > 3) return;
  const std::size_t firstTag = tile.tags.size();
  while (!tags.empty()) {
    const VectorTile::Tag tag{take(tags), take(tags)};
    require(tag.key < layer.keys.size() && tag.value < layer.values.size());
    tile.tags.push_back(tag);
  }
  const auto shape = static_cast<Shape>(type);
  const Slice paths = readGeometry(geometry, shape, unitsPerStep, tile);
  if (paths.count == 0) return;
  layer.features.push_back({shape, Slice::between(firstTag, tile.tags.size()), paths});
}

void readLayer(pbf_reader message, const LayerFilter& wanted, VectorTile& tile) {
  VectorTile::Layer& layer = tile.layers.emplace_back();
  std::vector<pbf_reader> features;  // May come before the keys and the extent.
  std::uint32_t extent = 4096;
  while (message.next()) {
    switch (message.tag_and_type()) {
      case sized(mvt::kName):
        layer.name = textOf(message);
        if (wanted && !wanted(layer.name)) return;
        break;
      case sized(mvt::kFeature):
        features.push_back(message.get_message());
        break;
      case sized(mvt::kKey):
        layer.keys.push_back(textOf(message));
        break;
      case sized(mvt::kValue):
        layer.values.push_back(readValue(message.get_message()));
        break;
      case whole(mvt::kExtent):
        extent = message.get_uint32();
        break;
      default:
        message.skip();
    }
  }
  require(extent > 0);
  for (const pbf_reader& feature : features) readFeature(feature, 1.0 * kTileUnits / extent, tile);
}

}  // namespace

std::uint32_t VectorTile::Layer::keyNamed(std::string_view key) const {
  return static_cast<std::uint32_t>(std::ranges::find(keys, key) - keys.begin());
}

VectorTile::Value VectorTile::valueOf(const Layer& layer, const Feature& feature,
                                      std::uint32_t key) const {
  for (const Tag tag : feature.tags.of(tags)) {
    if (tag.key == key) return layer.values[tag.value];
  }
  return {};
}

Result<VectorTile> decodeVectorTile(Bytes bytes, const LayerFilter& wanted) {
  Result<Bytes> plain = decompress(std::move(bytes), Compression::kUnknown);
  if (!plain) return failure(plain);
  VectorTile tile;
  tile.bytes = std::move(*plain);
  try {
    pbf_reader message(reinterpret_cast<const char*>(tile.bytes.data()), tile.bytes.size());
    while (message.next(mvt::kLayer, pbf_wire_type::length_delimited)) {
      readLayer(message.get_message(), wanted, tile);
    }
    require(!tile.layers.empty() || tile.bytes.empty());
  } catch (const protozero::exception&) {
    return fail(ErrorKind::kCorrupt, "it is not a whole vector tile");
  }
  return tile;
}

}  // namespace tellurion
