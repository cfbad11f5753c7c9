#include "engine/analysis/result_formats.h"

#include <fmt/format.h>

#include "engine/analysis/result_layer.h"
#include "engine/analysis/result_legend.h"
#include "io/exchange/exchange.h"
#include "scene/scene_file.h"
#include "tiles/codecs.h"

namespace tellurion {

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
