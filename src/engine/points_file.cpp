#include "engine/points_file.h"

#include "io/tables/table.h"
#include "io/tables/text_file.h"

namespace tellurion {

Result<std::vector<LatLon>> readPoints(const std::filesystem::path& path, const WarningSink& warn) {
  auto bytes = readDocument(path);
  if (!bytes) return failure(bytes);
  // Only positions are read, so names in an old code page do no harm.
  const std::string text = decodedText(*bytes, path.string()).value_or(*bytes);
  const auto table = Table::open(text, path.string(), crsOfTable(path));
  if (!table) return failure(table);
  std::vector<LatLon> places;
  Skips skips(path.string(), warn);
  table->forEachRow(skips, [&](const TableRow& row) {
    if (row.place || row.shape->isPoint()) {
      places.push_back(row.anyPlace());
    } else {
      skips.add(row.line, "It is a shape, and not a point.");
    }
    return true;
  });
  return skips.finish(places.size()).map([&] { return std::move(places); });
}

}  // namespace tellurion
