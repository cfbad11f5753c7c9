#include "tiles/store_metadata.h"

#include <nlohmann/json.hpp>

#include "base/text.h"

namespace tellurion {

StoreMetadata metadataOfJson(ByteSpan json) {
  using Json = nlohmann::json;
  // Writing JSON out again recurses.
  const auto shallow = [](int depth, Json::parse_event_t, Json&) { return depth < 16; };
  const Json object = Json::parse(json.begin(), json.end(), shallow, false);
  StoreMetadata metadata;
  if (!object.is_object()) return metadata;
  for (const auto& [name, value] : object.items()) {
    metadata[name] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  return metadata;
}

std::string creditOf(const StoreMetadata& metadata) {
  constexpr std::pair<std::string_view, std::string_view> kEntities[] = {
      {"&copy;", "©"}, {"&#169;", "©"}, {"&amp;", "&"},   {"&nbsp;", " "},  {"&lt;", "<"},
      {"&gt;", ">"},   {"&#39;", "'"},  {"&quot;", "\""}, {"&mdash;", "—"}, {"&ndash;", "–"}};
  const auto found = metadata.find("attribution");
  if (found == metadata.end()) return {};
  std::string credit;
  for (std::string_view rest = found->second; !rest.empty();) {
    const auto* entity =
        std::ranges::find_if(kEntities, [&](auto known) { return rest.starts_with(known.first); });
    std::size_t taken = 1;
    if (entity != std::end(kEntities)) {
      credit += entity->second;
      taken = entity->first.size();
    } else if (rest[0] == '<' && rest.find('>') != std::string_view::npos) {
      taken = rest.find('>') + 1;
    } else if (static_cast<unsigned char>(rest[0]) > ' ') {
      credit += rest[0];
    } else if (!credit.ends_with(' ')) {
      credit += ' ';
    }
    rest.remove_prefix(taken);
  }
  return std::string(trimmed(credit));
}

std::optional<Bounds> boundsIn(std::string_view text) {
  const auto edges = numbersIn(text);
  if (edges.size() != 4 || edges[1] >= edges[3] || edges[1] < -90 || edges[3] > 90 ||
      edges[0] == edges[2] || std::max(std::abs(edges[0]), std::abs(edges[2])) > 360) {
    return std::nullopt;
  }
  return Bounds::between(edges[0], edges[1], edges[2], edges[3]);
}

TileFormat tileFormatNamed(std::string_view name) {
  const std::string lower = lowerCase(name.substr(name.find_last_of("./") + 1));
  if (lower == "pbf" || lower == "mvt") return TileFormat::kVector;
  if (lower.starts_with("png")) return TileFormat::kPng;
  if (lower == "jpg" || lower == "jpeg") return TileFormat::kJpeg;
  if (lower == "webp") return TileFormat::kWebp;
  return lower == "avif" ? TileFormat::kAvif : TileFormat::kUnknown;
}

TileFormat tileFormatOf(ByteSpan tile) {
  const std::string_view start(reinterpret_cast<const char*>(tile.data()), tile.size());
  if (start.starts_with("\x89PNG")) return TileFormat::kPng;
  if (start.starts_with("\xff\xd8")) return TileFormat::kJpeg;
  if (start.starts_with("RIFF")) return TileFormat::kWebp;
  // The protobuf tag of a layer.
  return start.starts_with('\x1a') ? TileFormat::kVector : TileFormat::kUnknown;
}

std::vector<double> numbersIn(std::string_view text, char separator) {
  std::vector<double> numbers;
  for (std::size_t first = 0, end = 0; first <= text.size(); first = end + 1) {
    end = std::min(text.find(separator, first), text.size());
    const auto number = numberIn(text.substr(first, end - first));
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace tellurion
