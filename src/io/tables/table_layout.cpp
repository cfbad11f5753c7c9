#include "io/tables/table_layout.h"

#include <algorithm>

#include "base/text.h"
#include "geo/positions.h"
#include "io/exchange/wkt.h"
#include "io/tables/angle_columns.h"

namespace tellurion {
namespace {

constexpr std::string_view kDelimiters = ";\t|, ";
constexpr int kMaxTitleRows = 50;
constexpr std::size_t kMaxColumns = 16'384;  // A spreadsheet's.

using Form = TableLayout::Form;
using Names = std::vector<std::string_view>;
using Columns = std::vector<std::size_t>;
using Found = Result<std::optional<TableLayout>>;

// The column whose title is the first of `names`, or else those with any of them as their title, or
// else as a word of it.
Columns columnsNamed(const CsvRow& header, const Names& names) {
  const Names units{"d", "deg", "degree", "degrees", "dd", "dms", "wgs", "decimal", "m", "ft"};
  Columns whole;
  Columns partly;
  for (std::size_t i = 0; i < header.fields.size(); ++i) {
    std::vector<std::string> words = wordsOf(header.fields[i]);
    std::erase_if(words,
                  [&](const std::string& word) { return std::ranges::count(units, word) > 0; });
    if (std::ranges::find_first_of(words, names) != words.end()) {
      (words.size() == 1 ? whole : partly).push_back(i);
    }
  }
  const auto exact = std::ranges::find_if(
      whole, [&](std::size_t i) { return lowerCase(header.fields[i]) == names[0]; });
  if (exact != whole.end() && std::ranges::count(header.fields, header.fields[*exact]) == 1)
    return {*exact};
  return whole.empty() ? partly : whole;
}

bool isSited(const CsvRow& row, const TableLayout& layout, const FileProjection& projection) {
  Geometry shape;
  return siteIn(row, layout, projection, shape).has_value();
}

bool hasSiteSoon(const TableLayout& layout, const FileProjection& projection) {
  CsvReader rows = layout.rows;
  CsvRow row;
  for (int i = 0; i < kMaxTitleRows && rows.read(row); ++i) {
    if (isSited(row, layout, projection)) return true;
  }
  return false;
}

std::optional<std::size_t> wktColumn(const CsvRow& header, CsvReader rows) {
  const Columns columns = columnsNamed(header, {"wkt", "geometry", "geom", "shape", "point"});
  CsvRow row;
  for (int i = 0; i < kMaxTitleRows && !columns.empty() && rows.read(row); ++i) {
    for (const std::size_t column : columns) {
      if (column < row.fields.size() && startsLikeWkt(row.fields[column])) return column;
    }
  }
  const Columns named = columnsNamed(header, {"wkt"});
  return named.empty() ? std::nullopt : std::optional(named[0]);
}

Names namesOf(std::span<const std::string_view> names) {
  return {names.begin(), names.end()};
}

std::optional<TableLayout> layoutWithMinutes(CsvRow header, TableLayout layout) {
  layout.latitude = partsOfAngle(header.fields, kLatitudeNames);
  layout.longitude = partsOfAngle(header.fields, kLongitudeNames);
  if (!layout.latitude.minutes || !layout.longitude.minutes) return std::nullopt;
  for (std::size_t i = 0; i < header.fields.size(); ++i) {
    if (layout.latitude.holds(i) || layout.longitude.holds(i)) header.fields[i].clear();
  }
  const Columns norths = columnsNamed(header, namesOf(kLatitudeNames));
  const Columns easts = columnsNamed(header, namesOf(kLongitudeNames));
  if (norths.size() != 1 || easts.size() != 1 || norths == easts) return std::nullopt;
  std::tie(layout.form, layout.north, layout.east) = std::tuple(Form::kLatLon, norths[0], easts[0]);
  if (!hasWholeDegrees(layout)) return std::nullopt;
  readAngleTitles(layout);
  return layout;
}

// A pair of columns that gives positions outranks one that only has their titles.
Found layoutUnder(const CsvRow& header, const CsvReader& rows, const FileProjection& projection) {
  static const std::tuple<Form, Names, Names> kPairs[] = {
      {Form::kLatLon, namesOf(kLatitudeNames), namesOf(kLongitudeNames)},
      {Form::kGrid,
       {"northing", "northings", "north", "hochwert", "nord", "n"},
       {"easting", "eastings", "east", "rechtswert", "ost", "e"}},
      {Form::kXy, {"y", "ycoord"}, {"x", "xcoord"}}};
  if (header.fields.size() > kMaxColumns) return std::nullopt;
  const TableLayout bare{.rows = rows, .titles = header.fields, .wkt = wktColumn(header, rows)};
  if (auto layout = layoutWithMinutes(header, bare)) return layout;
  std::vector<TableLayout> candidates;
  Found doubt;
  for (const auto& [form, northNames, eastNames] : kPairs) {
    const Columns norths = columnsNamed(header, northNames);
    const Columns easts = columnsNamed(header, eastNames);
    if (norths.empty() || easts.empty() || norths == easts) continue;
    if (norths.size() > 1 || easts.size() > 1) {
      const Columns& several = norths.size() > 1 ? norths : easts;
      doubt = fail(ErrorKind::kInvalid,
                   "line {}: both '{}' and '{}' could hold the positions. Name just one pair of "
                   "columns lat and lon.",
                   header.line, header.fields[several[0]], header.fields[several[1]]);
      if (form == Form::kLatLon && !bare.wkt) return doubt;
      continue;
    }
    // Beside shapes, x and y are likely to be a label's, in some other system.
    if (bare.wkt && form != Form::kLatLon) continue;
    TableLayout& layout = candidates.emplace_back(bare);
    std::tie(layout.form, layout.north, layout.east) = std::tuple(form, norths[0], easts[0]);
    if (const Columns zones = columnsNamed(header, {"zone"});
        form != Form::kLatLon && !zones.empty()) {
      TableLayout zoned = layout;
      std::tie(zoned.form, zoned.zone) = std::pair(Form::kUtm, zones[0]);
      candidates.insert(candidates.end() - (form == Form::kGrid ? 1 : 0), std::move(zoned));
    }
  }
  if (bare.wkt) candidates.push_back(bare);
  for (const std::size_t column : columnsNamed(
           header, {"position", "pos",     "coordinates", "coords",  "mgrs",     "usng",   "utm",
                    "grid",     "gridref", "ngr",         "locator", "location", "latlon", "latlng",
                    "latlong",  "lonlat",  "lnglat",      "longlat", "lat",      "gps"})) {
    TableLayout& layout = candidates.emplace_back(bare);
    std::tie(layout.form, layout.north, layout.east) = std::tuple(Form::kPosition, column, column);
  }
  for (TableLayout& layout : candidates) {
    readAngleTitles(layout);
    if (hasSiteSoon(layout, projection)) return layout;
  }
  return candidates.empty() || !doubt ? doubt : Found(candidates[0]);
}

// A title above the header may have the same words, so the last such row before the data counts.
Found layoutWithHeader(CsvReader rows, const FileProjection& projection) {
  Found found;
  CsvRow row;
  for (int i = 0; i < kMaxTitleRows && rows.read(row); ++i) {
    if (found && *found && isSited(row, **found, projection)) break;
    // Data that cannot be placed is no header either, whatever words it has.
    if (found && *found && std::ranges::any_of(row.fields, [](const std::string& field) {
          return numberInCell(field, DecimalMark::kPoint).has_value();
        })) {
      break;
    }
    if (auto layout = layoutUnder(row, rows, projection); !layout || *layout) {
      found = std::move(layout);
    }
  }
  return found;
}

// A row of words and just two numbers is latitude, then longitude; or, in a projected system,
// easting, then northing. A row may also have just one whole position.
std::optional<TableLayout> layoutWithoutHeader(const CsvReader& rows,
                                               const FileProjection& projection) {
  const auto first = CsvReader(rows).next();
  if (!first || first->fields.size() > kMaxColumns) return std::nullopt;
  const bool projected = projection && !projection.angular;
  Columns numbers;
  Columns positions;
  for (std::size_t i = 0; i < first->fields.size(); ++i) {
    const std::string& field = first->fields[i];
    if (numberInCell(field, DecimalMark::kPoint) || parseLatLon("0", field) ||
        parseLatLon(field, "0")) {
      numbers.push_back(i);
    } else if (field.size() > 6 && parsePosition(field)) {
      positions.push_back(i);
    }
  }
  TableLayout layout{.rows = rows};
  if (numbers.size() == 2) {
    layout.form = projected ? Form::kGrid : Form::kLatLon;
    layout.north = numbers[projected ? 1 : 0];
    layout.east = numbers[projected ? 0 : 1];
  } else if (positions.size() == 1 && numbers.empty()) {
    layout.form = Form::kPosition;
    layout.north = layout.east = positions[0];
  } else {
    return std::nullopt;
  }
  // Later rows may have more cells. With commas, those are likelier to be halves of numbers.
  std::size_t columns = first->fields.size();
  CsvReader later = rows;
  CsvRow row;
  for (int i = 0; rows.delimiter() != ',' && i < kMaxTitleRows && later.read(row); ++i) {
    columns = std::clamp(row.fields.size(), columns, kMaxColumns);
  }
  bool named = false;
  for (std::size_t i = 0; i < columns; ++i) {
    const bool isName = !layout.holdsPositions(i) && !std::exchange(named, true);
    layout.titles.push_back(isName ? "name" : fmt::format("column {}", i + 1));
  }
  return layout;
}

DecimalMark markOf(const TableLayout& layout) {
  const bool paired = layout.form != Form::kNone && layout.form != Form::kPosition;
  CsvReader rows = layout.rows;
  CsvRow row;
  for (int i = 0; paired && i < kMaxTitleRows && rows.read(row); ++i) {
    for (const std::size_t column :
         {layout.north, layout.east,
          layout.latitude.seconds.value_or(layout.latitude.minutes.value_or(layout.north))}) {
      if (column >= row.fields.size()) continue;
      const std::string& cell = row.fields[column];
      // Degrees have no thousands.
      if (layout.form == Form::kLatLon && cell.find_first_of(".,") != std::string::npos) {
        return cell.find(',') != std::string::npos ? DecimalMark::kComma : DecimalMark::kPoint;
      }
      if (markIn(cell) != DecimalMark::kUnknown) return markIn(cell);
    }
  }
  return layout.wkt || rows.delimiter() == ',' ? DecimalMark::kPoint : DecimalMark::kUnknown;
}

Result<TableLayout> layoutOf(std::string_view text, const FileProjection& projection) {
  std::vector<CsvReader> readers;
  for (const char delimiter : kDelimiters) readers.emplace_back(text, delimiter);
  // Excel's way to state the separator.
  if (const std::size_t at = text.starts_with('"') ? 1 : 0;
      text.size() > at + 4 && lowerCase(text.substr(at, 4)) == "sep=") {
    readers = {CsvReader(text, text[at + 4])};
    readers[0].next();
  }
  Result<TableLayout> doubtful =
      fail(ErrorKind::kInvalid, "no columns of positions were found. Name them lat and lon.");
  std::size_t mostColumns = 0;
  for (const CsvReader& rows : readers) {
    const Found layout = layoutWithHeader(rows, projection);
    // With the wrong separator, a whole row may pass for one position.
    const bool isWholeRow = layout && *layout && (*layout)->titles.size() == 1 &&
                            (*layout)->titles[0].find_first_of(kDelimiters) != std::string::npos;
    if (layout && *layout && !isWholeRow && hasSiteSoon(**layout, projection)) return **layout;
    if (rows.delimiter() == ' ') continue;  // Any sentence splits into columns.
    if (!layout) return failure(layout);
    if (*layout && (*layout)->titles.size() > mostColumns) {
      doubtful = **layout;
      mostColumns = doubtful->titles.size();
    }
  }
  for (const bool paired : {true, false}) {
    for (const CsvReader& rows : readers) {
      const auto layout = layoutWithoutHeader(rows, projection);
      if (layout && (layout->form != Form::kPosition) == paired) return *layout;
    }
  }
  if (doubtful) return doubtful;
  // A title is a row of one cell, by any separator but those that sentences have.
  for (CsvReader rows : readers) {
    if (rows.delimiter() == ' ') continue;
    CsvRow title;
    for (int i = 0; i < kMaxTitleRows && rows.read(title) && title.fields.size() == 1; ++i) {
      if (title.fields[0].find_first_of(";\t|") != std::string::npos) break;
      const auto layout = layoutWithoutHeader(rows, projection);
      if (layout && layout->form != Form::kPosition) return *layout;
    }
  }
  return doubtful;
}

}  // namespace

Result<TableLayout> findLayout(std::string_view text, const FileProjection& projection) {
  auto layout = layoutOf(text, projection);
  if (layout) layout->mark = markOf(*layout);
  return layout;
}

}  // namespace tellurion
