#include "io/pack/standard_files.h"
#include "vector/mvt.h"

namespace tellurion {
namespace {

// By layer and field: whether all its values are numbers.
using Fields = std::map<std::string, std::map<std::string, bool>>;

void addFields(const VectorTile& tile, Fields& all) {
  for (const VectorTile::Layer& layer : tile.layers) {
    auto& fields = all[std::string(layer.name)];
    for (std::uint32_t key = 0; key < layer.keys.size(); ++key) {
      bool& numeric = fields.try_emplace(std::string(layer.keys[key]), true).first->second;
      numeric = numeric && std::ranges::all_of(layer.features, [&](const auto& feature) {
                  return tile.valueOf(layer, feature, key).text.empty();
                });
    }
  }
}

}  // namespace

Result<std::string> listVectorLayers(const PackFile& pack, const PackLayer& layer,
                                     Connection& database) {
  Fields all;
  Result<> read;
  const Result<> walked = pack.forEachTile(layer, [&](const TileKey& key) {
    read = pack.tile(layer, key).and_then([&](const Bytes& bytes) -> Result<> {
      const Result<VectorTile> tile = decodeVectorTile(bytes);
      if (!tile) return pack.damaged(layer, key);
      addFields(*tile, all);
      return {};
    });
    return read.has_value();
  });
  if (read) read = walked;

  const auto quoted = [&](const std::string& text) {
    std::string json;
    const auto keep = [&](const Row& row) { json = row.text(0); };
    if (read) read = database.run("SELECT json_quote(?)", {text}, keep);
    return json;
  };
  std::string list;
  for (const auto& [name, fields] : all) {
    std::string members;
    for (const auto& [field, numeric] : fields) {
      members += fmt::format(R"({}{}:"{}")", members.empty() ? "" : ",", quoted(field),
                             numeric ? "Number" : "String");
    }
    list += fmt::format(R"({}{{"id":{},"fields":{{{}}}}})", list.empty() ? "" : ",", quoted(name),
                        members);
  }
  return read.map([&] { return "[" + list + "]"; });
}

}  // namespace tellurion
