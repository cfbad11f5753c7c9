#include "engine/analysis/result_raster.h"

#include "base/files.h"
#include "engine/analysis/result_formats.h"
#include "engine/analysis/result_geotiff.h"
#include "engine/output_path.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

struct Format {
  std::string_view extension;
  Result<> (*write)(const ResultRaster& result, const fs::path& path);
};

constexpr std::array kFormats{
    Format{".tif", writeResultGeoTiff},     Format{".tiff", writeResultGeoTiff},
    Format{".kmz", writeResultKmz},         Format{".geojson", writeResultGeoJson},
    Format{".tellurion", writeResultScene},
};

const Format* formatOf(const fs::path& path) {
  const auto* found = std::ranges::find(kFormats, extensionOf(path), &Format::extension);
  return found != kFormats.end() ? found : nullptr;
}

float valueOfCell(float cell) {
  return cell;
}

template <class Cell>
float valueOfCell(Cell cell) {
  const auto number = static_cast<int>(cell);
  return number == (1 << 8 * sizeof cell) - 1 ? std::nanf("") : static_cast<float>(number);
}

}  // namespace

float ResultRaster::valueAt(int x, int y) const {
  return std::visit([&](const auto& raster) { return valueOfCell(raster.at(x, y)); }, cells);
}

const LegendEntry* ResultRaster::entryOf(float value) const {
  const auto above = std::ranges::upper_bound(legend, double{value}, {}, &LegendEntry::from);
  return std::isnan(value) || above == legend.begin() ? nullptr : &above[-1];
}

Image ResultRaster::painted() const {
  Image image(window.width, window.height);
  const auto colourOf = [&](auto cell) {
    const LegendEntry* entry = entryOf(valueOfCell(cell));
    return entry != nullptr ? entry->colour : Rgba{};
  };
  std::visit(
      [&](const auto& raster) {
        std::ranges::transform(raster.pixels, image.pixels.begin(), colourOf);
      },
      cells);
  return image;
}

std::vector<std::pair<std::string, std::string>> ResultRaster::metadata() const {
  const GroundFacts& facts = ground->facts();
  auto all = parameters;
  all.insert(all.end(), {{"GROUND", textOf(facts)},
                         {"RESOLUTION", fmt::format("{:.2f} m", facts.cellMetres)},
                         {"RESAMPLED", facts.resampled ? "yes" : "no"}});
  return all;
}

Result<> checkResultPath(const World& world, const fs::path& path) {
  std::vector<std::string_view> extensions(kFormats.size());
  std::ranges::transform(kFormats, extensions.begin(), &Format::extension);
  if (extensionOf(path) == ".kmz") {
    if (auto here = checkEarth(world, "A KMZ file"); !here) return here;
  }
  return checkOutputPath(world, path, "a result", extensions);
}

Result<> writeResult(const World& world, const ResultRaster& result, const fs::path& path) {
  return checkResultPath(world, path).and_then([&] { return formatOf(path)->write(result, path); });
}

}  // namespace tellurion
