#include "engine/search/open_names.h"

#include <algorithm>

#include "base/text.h"
#include "engine/search/place_columns.h"
#include "geo/map_grids.h"
#include "io/tables/csv.h"
#include "places/fields.h"

namespace tellurion {
namespace {

constexpr int kMaxTitleRows = 50;

// The product's columns, as far as they matter, from the one that holds its URI.
constexpr std::string_view kTitles =
    "NAMES_URI,NAME1,,NAME2,,TYPE,LOCAL_TYPE,GEOMETRY_X,GEOMETRY_Y,,,MBR_XMIN,MBR_YMIN,MBR_XMAX,"
    "MBR_YMAX,,,POPULATED_PLACE,,,DISTRICT_BOROUGH,,,COUNTY_UNITARY,,,REGION,,COUNTRY";

struct Layout {
  std::optional<std::size_t> column(std::initializer_list<std::string_view> names) const {
    const auto found = std::ranges::find_first_of(titles, names);
    if (found == titles.end()) return std::nullopt;
    return found - titles.begin();
  }
  std::optional<std::size_t> easting() const { return column({"geometryx", "x", "easting"}); }
  std::optional<std::size_t> northing() const { return column({"geometryy", "y", "northing"}); }

  CsvReader rows;                   // From the first row of data.
  std::vector<std::string> titles;  // In lower case, without underscores.
};

Layout layoutOf(const CsvReader& rows, std::vector<std::string> titles) {
  for (std::string& title : titles) {
    title = lowerCase(title);
    std::erase_if(title, [](char c) { return c == '_' || c == ' '; });
  }
  return {rows, std::move(titles)};
}

std::optional<Layout> findLayout(CsvReader rows) {
  CsvRow row;
  CsvReader before = rows;
  for (int i = 0; i < kMaxTitleRows && rows.read(row); ++i, before = rows) {
    Layout layout = layoutOf(rows, row.fields);
    if (layout.column({"name1"}) && layout.column({"localtype", "namesuri"}) && layout.easting() &&
        layout.northing()) {
      return layout;
    }
    for (std::size_t uri = 1; uri < 3 && uri + 8 < row.fields.size(); ++uri) {
      if (row.fields[uri].find("//data.ordnancesurvey.co.uk/id/") == std::string::npos) continue;
      std::vector<std::string> titles(uri);
      for (const std::string_view title : fieldsOf(kTitles, ',')) titles.emplace_back(title);
      return layoutOf(before, std::move(titles));
    }
  }
  return std::nullopt;
}

void readRows(Layout layout, Skips& skips, const std::stop_token& stop,
              std::vector<Place>& places) {
  const PlaceColumns columns(layout.titles);
  const auto x = layout.easting(), y = layout.northing();
  const auto west = layout.column({"mbrxmin"}), east = layout.column({"mbrxmax"});
  const auto south = layout.column({"mbrymin"}), north = layout.column({"mbrymax"});
  CsvRow row;
  const auto metres = [&](std::optional<std::size_t> column) {
    if (!column) return std::nan("");
    const std::string& cell = row.fields[*column];
    const DecimalMark mark = markIn(cell) != DecimalMark::kUnknown ? markIn(cell)
                             : layout.rows.delimiter() == ';'      ? DecimalMark::kComma
                                                                   : DecimalMark::kPoint;
    return numberInCell(cell, mark).value_or(std::nan(""));
  };
  while (!stop.stop_requested() && layout.rows.read(row)) {
    row.fields.resize(layout.titles.size());
    Place place = columns.placeIn(row.fields, DecimalMark::kPoint);
    const GridPoint point{metres(x), metres(y)};
    if (place.name.empty() || !isOnBritishGrid(point)) {
      skips.add(row.line, "it has no name, or no easting and northing on the National Grid.");
      continue;
    }
    place.position = fromBritishGrid(point);
    const double size = std::max(metres(east) - metres(west), metres(north) - metres(south));
    if (size > 0) place.sizeMetres = size;
    if (!place.region.empty()) place.region += ", ";
    place.region += "United Kingdom";
    places.push_back(std::move(place));
  }
}

}  // namespace

bool readOpenNames(std::string_view text, Skips& skips, const std::stop_token& stop,
                   std::vector<Place>& places) {
  for (const char delimiter : {',', ';', '\t'}) {
    if (auto layout = findLayout(CsvReader(text, delimiter))) {
      readRows(std::move(*layout), skips, stop, places);
      return true;
    }
  }
  return false;
}

}  // namespace tellurion
