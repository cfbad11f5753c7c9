// Which columns of a table hold its positions.
#pragma once

#include "io/exchange/projection.h"
#include "io/tables/cells.h"
#include "io/tables/csv.h"

namespace tellurion {

// What a latitude or a longitude has besides its cell of degrees.
struct AngleColumns {
  std::optional<std::size_t> minutes, seconds;
  char side = '\0';  // 'S' or 'W', if its title says so.

  bool holds(std::size_t column) const { return column == minutes || column == seconds; }
};

struct TableLayout {
  enum class Form {
    kNone,      // There are only shapes.
    kLatLon,    // `north` and `east`, in degrees.
    kXy,        // The same, in the table's coordinate system, or else in degrees.
    kGrid,      // The same, in the table's coordinate system.
    kUtm,       // The same, with `zone`.
    kPosition,  // `north` holds whole positions.
  };

  CsvReader rows;  // From the first row of data.
  std::vector<std::string> titles;
  Form form = Form::kNone;
  std::size_t north = 0, east = 0;
  std::optional<std::size_t> zone, wkt;
  AngleColumns latitude, longitude;
  bool longitudeFirst = false;               // In a column of whole positions.
  DecimalMark mark = DecimalMark::kUnknown;  // As the positions are written.

  bool holdsPositions(std::size_t column) const;
};

// Errors state the cause; the caller adds the file's name.
[[nodiscard]] Result<TableLayout> findLayout(std::string_view text,
                                             const FileProjection& projection);

struct RowSite {
  std::optional<LatLon> place;
  bool hasShape = false;
};

// Whether its latitude is past the pole, and would do as a longitude.
bool fitsOnlySwapped(const CsvRow& row, const TableLayout& layout);

// Where a row is. Its shape goes to `shape`.
[[nodiscard]] Result<RowSite> siteIn(const CsvRow& row, const TableLayout& layout,
                                     const FileProjection& projection, Geometry& shape);

}  // namespace tellurion
