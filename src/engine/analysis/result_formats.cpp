#include "engine/analysis/result_formats.h"

#include <fmt/format.h>

#include "engine/analysis/result_key.h"
#include "engine/analysis/result_layer.h"
#include "engine/drawn/plate.h"
#include "io/exchange/exchange.h"
#include "scene/scene_file.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

Image pictureOf(const ResultKey& key, Typeface& typeface) {
  constexpr double kMargin = 10, kRow = 20, kRoom = 320;
  constexpr Rgba kInk{28, 33, 40, 255};
  Plate plate(typeface);
  double y = kMargin + 13;
  double width = plate.write(key.title, {kMargin, y}, {14, kInk, true}, kRoom);
  for (const ResultKey::Entry& entry : key.entries) {
    y += kRow;
    for (SymbolShape& shape : swatchOf(entry, {{kMargin + 0.5, y - 11.5}, {22, 14}}))
      plate.add(std::move(shape));
    width = std::max(width, 30 + plate.write(entry.label, {kMargin + 30, y}, {13, kInk}, kRoom));
  }
  return plate.painted(glm::ivec2(width + 2 * kMargin, y + kMargin + 3), {255, 255, 255, 240});
}

}  // namespace

Result<> writeResultKmz(const ResultRaster& result, const std::filesystem::path& path) {
  const auto shown = sceneOfResult(result);
  if (!shown) return failure(shown);
  const ResultKey key = ResultKey::in(shown->layers[0].items->front()->attributes);
  auto legend =
      Typeface::open().and_then([&](const auto& face) { return encodePng(pictureOf(key, *face)); });
  if (!legend) return failure(legend);
  ExportOptions options{.legendPng = std::move(*legend)};
  for (const auto& [name, value] : result.metadata())
    options.description += fmt::format("{}: {}\n", name, value);
  for (const std::string& credit : result.ground->facts().credits)
    options.description += credit + '\n';
  return exportFile(*shown, path, options, [](const std::string&) {});
}

Result<> writeResultScene(const ResultRaster& result, const std::filesystem::path& path) {
  return sceneOfResult(result).and_then(
      [&](const scene::Scene& shown) { return scene::saveScene(shown, path); });
}

}  // namespace tellurion
