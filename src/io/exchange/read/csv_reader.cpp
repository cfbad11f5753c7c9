#include <algorithm>

#include "io/exchange/read/importer.h"
#include "io/tables/table.h"
#include "io/tables/text_file.h"

namespace tellurion {
namespace {

constexpr int kRowsToJudgeBy = 1000;

// A column of numbers has nothing else: postcodes stay text, though only some start with 0.
std::vector<bool> numericColumns(const TableLayout& layout, char mark) {
  std::vector<bool> numeric(layout.titles.size());
  std::vector<bool> filled(numeric.size());
  CsvReader rows = layout.rows;
  CsvRow row;
  for (int i = 0; i < kRowsToJudgeBy && rows.read(row); ++i) {
    if (row.fields.size() > numeric.size()) continue;
    for (std::size_t column = 0; column < row.fields.size(); ++column) {
      if (row.fields[column].empty()) continue;
      numeric[column] =
          (numeric[column] || !filled[column]) && isPlainNumber(row.fields[column], mark);
      filled[column] = true;
    }
  }
  return numeric;
}

}  // namespace

Result<> readCsv(Importer& importer) {
  const auto text = readText(importer.file, importer.options.encoding);
  if (!text) return failure(text);
  const auto table =
      Table::open(*text, importer.name, crsOfTable(importer.file, importer.options.crs));
  if (!table) return failure(table);
  const TableLayout& layout = table->layout();
  importer.maker.conventions = {
      .straightInDegrees = table->isInDegrees(), .measures = true, .mark = layout.mark};
  const char mark = layout.mark == DecimalMark::kComma ? ',' : '.';
  const std::vector<bool> numeric = numericColumns(layout, mark);
  std::vector<std::pair<std::size_t, std::string_view>> columns;
  for (std::size_t i = 0; i < layout.titles.size(); ++i) {
    if (!layout.holdsPositions(i)) columns.emplace_back(i, withoutApostrophe(layout.titles[i]));
  }

  Feature feature;
  int line = 0;
  importer.line = [&] { return line; };
  table->forEachRow(importer.skips, [&](const TableRow& row) {
    line = row.line;
    feature.clear();
    for (const auto& [column, title] : columns) {
      const std::string& cell = row.cells[column];
      if (!numeric[column] || (!cell.empty() && !isPlainNumber(cell, mark))) {
        feature.add(title, withoutApostrophe(cell));
      } else if (mark == ',' && !cell.empty()) {
        std::string json = cell;
        std::ranges::replace(json, ',', '.');
        feature.add(title, feature.keep(std::move(json)), PropertyKind::kJson);
      } else {
        feature.add(title, cell.empty() ? "null" : std::string_view(cell), PropertyKind::kJson);
      }
    }
    if (row.shape != nullptr) {
      static_cast<Geometry&>(feature) = *row.shape;
    } else {
      feature.figure.points.push_back({*row.place});
    }
    importer.add(feature, {.centre = row.place});
    return importer.proceed(row.bytesRead, text->size());
  });
  return {};
}

}  // namespace tellurion
