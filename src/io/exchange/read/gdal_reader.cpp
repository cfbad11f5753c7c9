#include <algorithm>

#include "io/exchange/feature_table.h"
#include "io/exchange/gdal_formats.h"
#include "io/exchange/read/importer.h"
#include "io/plugin_entry.h"
#include "io/zip_archive.h"
#include "scene/utf8.h"

namespace tellurion {

Result<> readWithGdal(Importer& importer) {
  const auto read = fromPlugin<decltype(readGdalFeatures)>("tellurionReadFeatures");
  if (!read) return failure(read);
  Importer::LayerIndex layer = Importer::kTopLayer;
  FileProjection projection;
  std::uint64_t total = 0;
  std::uint64_t done = 0;
  Result<> state;
  const FeatureVisitor visitor{
      [&](const std::string& name, const FileProjection& system, std::uint64_t features,
          bool alone) {
        // Our own tables only sort features by their geometry.
        const bool ours = std::ranges::count(kTableNames, name.substr(name.rfind('_') + 1)) > 0 &&
                          (name.find('_') == std::string::npos ||
                           name.starts_with(importer.file.stem().string()));
        layer = alone || ours || name == importer.file.stem()
                    ? Importer::kTopLayer
                    : importer.addLayer(Importer::kTopLayer, isUtf8(name) ? name : "Layer");
        projection = system;
        total += features;
        importer.maker.conventions = {.straightInDegrees = system.angular, .measures = true};
      },
      [&](Feature& feature, std::int64_t number) {
        for (std::size_t i = 0; i < feature.keys.size(); ++i) {
          if (isUtf8(feature.keys[i]) && isUtf8(feature.values[i].text)) continue;
          state = fail(
              ErrorKind::kInvalid,
              "{}: feature {} has text that is not UTF-8. Name its encoding in a .cpg file, or as "
              "in convert --encoding windows-1252.",
              importer.name, number);
          return false;
        }
        if (const Result<> placed = placeOnEarth(feature, projection)) {
          importer.add(feature, {}, layer);
        } else {
          importer.skip(fmt::format("feature {}: {}", number, placed.error().message));
        }
        return importer.proceed(++done, total);
      },
      [&](const std::string& text) { importer.note(text); }};
  const Result<> whole =
      (*read)(importer.file, importer.options.crs, importer.options.encoding, visitor);
  // To GDAL, a damaged archive is an empty one.
  if (!whole && total == 0 && extensionOf(importer.file) == ".zip") {
    if (const auto archive = ZipReader::open(importer.file); !archive) return failure(archive);
  }
  return whole.and_then([&] { return state; });
}

}  // namespace tellurion
