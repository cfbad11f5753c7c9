// Which columns of a table hold its positions.
#pragma once

#include "io/exchange/projection.h"
#include "io/tables/cells.h"
#include "io/tables/csv.h"

namespace tellurion {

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

// Where a row is. Its shape goes to `shape`.
[[nodiscard]] Result<RowSite> siteIn(const CsvRow& row, const TableLayout& layout,
                                     const FileProjection& projection, Geometry& shape);

}  // namespace tellurion
