#include <protozero/pbf_writer.hpp>

#include "vector/mvt.h"

namespace tellurion {
namespace {

std::vector<std::uint32_t> commandsOf(Shape shape, std::span<const Path> paths) {
  std::vector<std::uint32_t> numbers;
  Vertex cursor(0);
  const auto command = [&](mvt::Command kind, std::size_t count) {
    numbers.push_back(static_cast<std::uint32_t>(count) << 3 | kind);
  };
  const auto steps = [&](std::span<const Vertex> vertices) {
    for (const Vertex vertex : vertices) {
      numbers.push_back(protozero::encode_zigzag32(vertex.x - cursor.x));
      numbers.push_back(protozero::encode_zigzag32(vertex.y - cursor.y));
      cursor = vertex;
    }
  };
  if (shape == Shape::kPoints) {
    std::size_t count = 0;
    for (const Path& path : paths) count += path.size();
    command(mvt::kMoveTo, count);
    for (const Path& path : paths) steps(path);
    return numbers;
  }
  for (const Path& path : paths) {
    command(mvt::kMoveTo, 1);
    steps(std::span(path).first(1));
    command(mvt::kLineTo, path.size() - 1);
    steps(std::span(path).subspan(1));
    if (shape == Shape::kArea) command(mvt::kClosePath, 1);
  }
  return numbers;
}

}  // namespace

void VectorTileWriter::add(std::string_view layerName, Shape shape, std::span<const Path> paths,
                           std::span<const TextTag> tags) {
  Layer& layer = layers_[layerName];
  protozero::pbf_writer message(layer.message);
  std::vector<std::uint32_t> indices;
  const auto isNew = [&](Dictionary& dictionary, std::string_view text) {
    const auto [entry, added] = dictionary.try_emplace(text, dictionary.size());
    indices.push_back(entry->second);
    return added;
  };
  for (const auto& [key, value] : tags) {
    if (isNew(layer.keys, key)) message.add_string(mvt::kKey, key.data(), key.size());
    if (isNew(layer.values, value)) {
      protozero::pbf_writer(message, mvt::kValue)
          .add_string(mvt::kString, value.data(), value.size());
    }
  }
  const std::vector<std::uint32_t> commands = commandsOf(shape, paths);
  protozero::pbf_writer feature(message, mvt::kFeature);
  feature.add_packed_uint32(mvt::kTags, indices.begin(), indices.end());
  feature.add_enum(mvt::kType, static_cast<int>(shape));
  feature.add_packed_uint32(mvt::kGeometry, commands.begin(), commands.end());
}

Bytes VectorTileWriter::finish() const {
  std::string tile;
  for (const auto& [name, layer] : layers_) {
    std::string head;
    protozero::pbf_writer fields(head);
    fields.add_uint32(mvt::kVersion, 2);
    fields.add_string(mvt::kName, name.data(), name.size());
    fields.add_uint32(mvt::kExtent, extent_);
    protozero::pbf_writer(tile).add_bytes_vectored(mvt::kLayer, head, layer.message);
  }
  return {tile.begin(), tile.end()};
}

}  // namespace tellurion
