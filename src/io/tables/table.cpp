#include "io/tables/table.h"

#include "base/text.h"
#include "io/tables/text_file.h"

namespace tellurion {

namespace {

// Further up it is a name, as of a filling station.
bool isTotals(const CsvRow& row, CsvReader after) {
  std::string_view label = row.fields[0];
  if (label.size() > 12) return false;
  if (label.ends_with(':')) label.remove_suffix(1);
  const std::string lower = lowerCase(label);
  const std::string_view word = lower;
  return (word == "total" || word == "totals" || word == "grand total" || word == "sum") &&
         !after.next();
}

// The rows that fit either way would be put in the wrong place without a word.
Result<> refuseSwapped(const TableLayout& layout, const FileProjection& projection,
                       const std::string& name) {
  constexpr int kRowsToJudgeBy = 1000;
  CsvReader rows = layout.rows;
  CsvRow row;
  Geometry shape;
  int placed = 0;
  int swapped = 0;
  for (int i = 0; !layout.wkt && i < kRowsToJudgeBy && rows.read(row); ++i) {
    if (siteIn(row, layout, projection, shape)) {
      ++placed;
    } else if (fitsOnlySwapped(row, layout)) {
      ++swapped;
    }
  }
  if (placed == 0 || swapped <= placed) return {};
  return fail(ErrorKind::kInvalid,
              "{}: the columns look swapped, as most latitudes are past the pole and would do as "
              "longitudes. Title the latitudes lat and the longitudes lon.",
              name);
}

}  // namespace

LatLon TableRow::anyPlace() const {
  if (place) return *place;
  const scene::Figure& figure = shape->figure;
  if (!figure.points.empty()) return figure.points[0].place;
  return (figure.lines.empty() ? figure.areas[0].outer : figure.lines[0])[0].place;
}

Result<Table> Table::open(std::string_view text, const std::string& name, const std::string& crs) {
  auto projection = projectionOf(crs, name);
  if (!projection) return failure(projection);
  auto layout = findLayout(text, *projection);
  if (!layout) return fail(ErrorKind::kInvalid, "{}: {}", name, layout.error().message);
  if (const Result<> fit = refuseSwapped(*layout, *projection, name); !fit) return failure(fit);
  return Table(std::move(*layout), std::move(*projection));
}

void Table::forEachRow(Skips& skips, const std::function<bool(const TableRow&)>& visit) const {
  CsvReader rows = layout_.rows;
  CsvRow row;
  Geometry shape;
  while (rows.read(row)) {
    if (isTotals(row, rows)) {
      skips.add(row.line, "It is a row of totals.");
      continue;
    }
    const auto site = siteIn(row, layout_, projection_, shape);
    if (!site) {
      skips.add(row.line, site.error().message);
      continue;
    }
    row.fields.resize(layout_.titles.size());
    if (!visit({row.line, row.fields, site->place, site->hasShape ? &shape : nullptr,
                layout_.rows.bytesLeft() - rows.bytesLeft()})) {
      return;
    }
  }
}

std::string crsOfTable(const std::filesystem::path& table, const std::string& supplied) {
  if (!supplied.empty()) return supplied;
  return readText(std::filesystem::path(table).replace_extension(".prj")).value_or("");
}

}  // namespace tellurion
