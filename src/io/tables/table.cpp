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
