// Tables of positions, as people save them: CSV, TSV and their like.
#pragma once

#include <span>

#include "io/exchange/projection.h"
#include "io/tables/skips.h"
#include "io/tables/table_layout.h"

namespace tellurion {

struct TableRow {
  int line;
  std::span<const std::string> cells;  // One for each title.
  std::optional<LatLon> place;         // A row has a place, or a shape, or both.
  const Geometry* shape;               // From a column of WKT.
  std::size_t bytesRead;

  LatLon anyPlace() const;  // Of a shape, its first vertex.
};

class Table {
 public:
  // Finds the columns of positions by their usual names, under any title and with any separator.
  // `text` must outlast the table. `name` is the file's, for errors. `crs` is for eastings and
  // northings.
  [[nodiscard]] static Result<Table> open(std::string_view text, const std::string& name,
                                          const std::string& crs = {});

  // Without a header, the first column of words is "name" and the others "column 4" and so on.
  const std::vector<std::string>& titles() const { return layout_.titles; }
  const TableLayout& layout() const { return layout_; }
  bool isInDegrees() const { return !projection_ || projection_.angular; }

  // For as long as `visit` returns true. `skips` hears of the rows that have no position.
  void forEachRow(Skips& skips, const std::function<bool(const TableRow&)>& visit) const;

 private:
  Table(TableLayout layout, FileProjection projection)
      : layout_(std::move(layout)), projection_(std::move(projection)) {}

  TableLayout layout_;
  FileProjection projection_;
};

// `supplied`, or else the text of a .prj file beside the table, or else nothing.
std::string crsOfTable(const std::filesystem::path& table, const std::string& supplied = {});

}  // namespace tellurion
