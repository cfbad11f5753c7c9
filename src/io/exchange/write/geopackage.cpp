// By OGC's GeoPackage 1.2.1, with its extension for spatial indexes. The standard dictates the
// tables' definitions and the triggers.
#include "base/text.h"
#include "base/wire.h"
#include "io/exchange/feature_table.h"
#include "io/exchange/write/bulk_insertion.h"
#include "io/exchange/write/rtree_loading.h"

namespace tellurion {
namespace {

using Shape = FeatureTable::Shape;
using Type = FeatureTable::Column::Type;

constexpr int kWgs84Code = 4326;
// SQLite's usual limit, less the key and the geometry.
constexpr std::size_t kMostColumns = 1998;

// It needs no journal, as the file is new and not yet in its place.
constexpr const char* kOpening = R"(
PRAGMA application_id = 0x47504B47;
PRAGMA user_version = 10200;
PRAGMA journal_mode = OFF;
BEGIN;
CREATE TABLE gpkg_spatial_ref_sys (srs_name TEXT NOT NULL, srs_id INTEGER NOT NULL PRIMARY KEY,
  organization TEXT NOT NULL, organization_coordsys_id INTEGER NOT NULL, definition TEXT NOT NULL,
  description TEXT);
INSERT INTO gpkg_spatial_ref_sys VALUES
  ('Undefined Cartesian SRS', -1, 'NONE', -1, 'undefined', NULL),
  ('Undefined geographic SRS', 0, 'NONE', 0, 'undefined', NULL),
  ('WGS 84', 4326, 'EPSG', 4326, 'GEOGCS["WGS 84",DATUM["WGS_1984",' ||
   'SPHEROID["WGS 84",6378137,298.257223563,AUTHORITY["EPSG","7030"]],AUTHORITY["EPSG","6326"]],' ||
   'PRIMEM["Greenwich",0,AUTHORITY["EPSG","8901"]],' ||
   'UNIT["degree",0.0174532925199433,AUTHORITY["EPSG","9122"]],' ||
   'AXIS["Latitude",NORTH],AXIS["Longitude",EAST],AUTHORITY["EPSG","4326"]]', NULL);
CREATE TABLE gpkg_contents (table_name TEXT NOT NULL PRIMARY KEY, data_type TEXT NOT NULL,
  identifier TEXT UNIQUE, description TEXT DEFAULT '',
  last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')),
  min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE,
  srs_id INTEGER REFERENCES gpkg_spatial_ref_sys(srs_id));
CREATE TABLE gpkg_geometry_columns (
  table_name TEXT NOT NULL UNIQUE REFERENCES gpkg_contents(table_name), column_name TEXT NOT NULL,
  geometry_type_name TEXT NOT NULL, srs_id INTEGER NOT NULL REFERENCES gpkg_spatial_ref_sys(srs_id),
  z TINYINT NOT NULL, m TINYINT NOT NULL, PRIMARY KEY (table_name, column_name));
CREATE TABLE gpkg_extensions (table_name TEXT, column_name TEXT, extension_name TEXT NOT NULL,
  definition TEXT NOT NULL, scope TEXT NOT NULL, UNIQUE (table_name, column_name, extension_name));
)";

// The date is not today's, so that the same scene gives the same bytes.
constexpr const char* kTableOpening = R"(
CREATE TABLE {table} (fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, geom {type}{columns});
CREATE VIRTUAL TABLE {index} USING rtree(id, minx, maxx, miny, maxy);
INSERT INTO gpkg_contents (table_name, data_type, identifier, last_change, srs_id)
  VALUES ('{table}', 'features', '{table}', '2000-01-01T00:00:00.000Z', 4326);
INSERT INTO gpkg_geometry_columns VALUES ('{table}', 'geom', '{type}', 4326, {z:d}, {m:d});
INSERT INTO gpkg_extensions VALUES ('{table}', 'geom', 'gpkg_rtree_index',
  'http://www.geopackage.org/spec120/#extension_rtree', 'write-only');
)";

// They keep the index true while a GIS edits the table.
std::string triggersOf(const std::string& table, const std::string& index) {
  const std::string known = "(NEW.geom NOT NULL AND NOT ST_IsEmpty(NEW.geom))",
                    blank = "(NEW.geom IS NULL OR ST_IsEmpty(NEW.geom))";
  const std::string add = fmt::format(
      "INSERT OR REPLACE INTO {} VALUES (NEW.fid, ST_MinX(NEW.geom), ST_MaxX(NEW.geom), "
      "ST_MinY(NEW.geom), ST_MaxY(NEW.geom));",
      index);
  const std::string drop = fmt::format("DELETE FROM {} WHERE id = OLD.fid;", index);
  const std::array<std::string, 4> triggers[] = {
      {"insert", "INSERT", known, add},
      {"update1", "UPDATE OF geom", "OLD.fid = NEW.fid AND " + known, add},
      {"update2", "UPDATE OF geom", "OLD.fid = NEW.fid AND " + blank, drop},
      {"update3", "UPDATE", "OLD.fid != NEW.fid AND " + known, drop + add},
      {"update4", "UPDATE", "OLD.fid != NEW.fid AND " + blank,
       fmt::format("DELETE FROM {} WHERE id IN (OLD.fid, NEW.fid);", index)},
      {"delete", "DELETE", "OLD.geom NOT NULL", drop}};
  std::string sql;
  for (const auto& [name, event, condition, action] : triggers) {
    sql += fmt::format("CREATE TRIGGER {}_{} AFTER {} ON {} WHEN {} BEGIN {} END;", index, name,
                       event, table, condition, action);
  }
  return sql;
}

std::string definitionOf(const FeatureTable::Column& column) {
  std::string name;
  for (const char c : column.name) name.append(c == '"' ? 2 : 1, c == '\0' ? ' ' : c);
  // A GIS takes INTEGER for 64 bits, which not all of its tools accept.
  const char* whole = column.width > 9 ? "INTEGER" : "MEDIUMINT";
  return fmt::format(R"(, "{}" {})", name,
                     std::array{"TEXT", "BOOLEAN", whole, "REAL", "TEXT"}.at(
                         static_cast<std::size_t>(column.type)));
}

Connection::Value valueOf(Type type, std::string_view text) {
  if (type == Type::kBoolean) return text == "true" ? 1 : 0;
  if (type == Type::kInteger) return numberIn<std::int64_t>(text).value_or(0);
  if (type == Type::kReal) return numberIn(text).value_or(0);
  return text;
}

// A short header, and then the well-known binary of ISO 13249-3.
class Blob {
 public:
  explicit Blob(const FeatureTable& table)
      : shape_(table.shape), heights_(table.heights), measures_(shape_ == Shape::kTracks) {}

  const Bytes& of(const Geometry& geometry) {
    constexpr int kLittleEndian = 1, kWithEnvelope = 2;
    vertices.assign(geometry);
    next_ = nextPath_ = 0;
    const bool single = shape_ == Shape::kPoints;
    out_.bytes.assign({'G', 'P', 0});
    out_.fixed(kLittleEndian | (single ? 0 : kWithEnvelope), 1).fixed(kWgs84Code, 4);
    const auto& [points, lines, areas] = geometry.figure;
    if (!single) {
      constexpr std::array kPlurals{0, 4, 5, 5, 6, 7};  // In the order of Shape.
      const auto& [low, high] = vertices.extent;
      out_.real(low.x).real(high.x).real(low.y).real(high.y);
      open(kPlurals.at(static_cast<std::size_t>(shape_)))
          .fixed(points.size() + lines.size() + areas.size(), 4);
    }
    constexpr int kPoint = 1, kLine = 2, kPolygon = 3;
    for (std::size_t i = 0; i < points.size(); ++i) {
      open(kPoint);
      addVertices(i + 1);
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
      open(kLine);
      addPath();
    }
    for (const scene::Polygon& area : areas) {
      open(kPolygon).fixed(1 + area.holes.size(), 4);
      for (std::size_t i = 0; i <= area.holes.size(); ++i) addPath();
    }
    return out_.bytes;
  }

  TableVertices vertices;

 private:
  WireWriter& open(int type) {
    return out_.fixed(1, 1).fixed(type + (heights_ ? 1000 : 0) + (measures_ ? 2000 : 0), 4);
  }

  void addPath() {
    const std::size_t end = vertices.pathEnds[nextPath_++];
    out_.fixed(end - next_, 4);
    addVertices(end);
  }

  void addVertices(std::size_t end) {
    for (; next_ < end; ++next_) {
      const TableVertex& at = vertices.all[next_];
      out_.real(at.x).real(at.y);
      if (heights_) out_.real(at.z);
      if (measures_) out_.real(at.w);
    }
  }

  Shape shape_;
  bool heights_, measures_;
  std::size_t next_ = 0, nextPath_ = 0;
  WireWriter out_;
};

class TableFiller {
 public:
  TableFiller(Connection& database, const FeatureTable& table)
      : database_(database),
        table_(table),
        index_(fmt::format("rtree_{}_geom", table.name)),
        rows_(database, table.name, 2 + table.columns.size()),
        blob_(table) {}

  Result<> open() {
    // In the order of Shape. Lines and areas are always plural, as a table has one type.
    constexpr std::array kTypes{"POINT",           "MULTIPOINT",   "MULTILINESTRING",
                                "MULTILINESTRING", "MULTIPOLYGON", "GEOMETRYCOLLECTION"};
    std::string columns;
    for (const FeatureTable::Column& column : table_.columns) columns += definitionOf(column);
    return database_.script(
        fmt::format(kTableOpening, fmt::arg("table", table_.name), fmt::arg("index", index_),
                    fmt::arg("type", kTypes.at(static_cast<std::size_t>(table_.shape))),
                    fmt::arg("columns", columns), fmt::arg("z", table_.heights),
                    fmt::arg("m", table_.shape == Shape::kTracks)));
  }

  void add(const Feature& feature, std::span<const std::size_t> columns) {
    const std::int64_t id = std::ssize(entries_) + 1;
    values_ = {id, blob_.of(feature)};
    values_.resize(2 + table_.columns.size());
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (!isBlank(feature.values[i]))
        values_[2 + columns[i]] = valueOf(table_.columns[columns[i]].type, feature.values[i].text);
    }
    const TableExtent& box = blob_.vertices.extent;
    extent_.add(box);
    entries_.push_back(RtreeEntry::around(id, box.low, box.high));
    rows_.add(values_);
  }

  Result<> close() {
    if (const Result<> filled = rows_.finish(); !filled) return failure(filled);
    if (!extent_.empty()) {
      const auto& [low, high] = extent_;
      const Result<> stated = database_.run(
          "UPDATE gpkg_contents SET (min_x, min_y, max_x, max_y) = (?, ?, ?, ?) WHERE table_name = "
          "?",
          {low.x, low.y, high.x, high.y, table_.name});
      if (!stated) return failure(stated);
    }
    return loadRtree(database_, index_, std::move(entries_)).and_then([&] {
      return database_.script(triggersOf(table_.name, index_));
    });
  }

 private:
  Connection& database_;
  const FeatureTable& table_;
  std::string index_;
  BulkInsertion rows_;
  Blob blob_;
  std::vector<Connection::Value> values_;
  std::vector<RtreeEntry> entries_;
  TableExtent extent_;
};

}  // namespace

Result<> writeGeoPackage(const std::filesystem::path& file, std::span<const FeatureTable> tables,
                         const FeatureSource& features, const std::filesystem::path& output) {
  Connection database(file, Connection::Access::kWrite, output.string());
  Result<> state = database.script(kOpening);
  std::deque<TableFiller> fillers;
  for (const FeatureTable& table : tables) {
    if (table.columns.size() > kMostColumns) {
      return fail(ErrorKind::kInvalid,
                  "{}: a GeoPackage cannot hold {} attributes in a table. Write a .geojson.",
                  output.string(), table.columns.size());
    }
    if (state) state = fillers.emplace_back(database, table).open();
  }
  features([&](const Feature& feature, std::size_t table, std::span<const std::size_t> columns) {
    if (state) fillers[table].add(feature, columns);
  });
  for (TableFiller& filler : fillers) {
    if (state) state = filler.close();
  }
  return state.and_then([&] { return database.script("COMMIT"); });
}

}  // namespace tellurion
