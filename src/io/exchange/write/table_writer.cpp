// GeoPackages and Shapefiles, with a table for each kind of geometry. They are made in a folder
// beside their place, and then moved.
#include <algorithm>
#include <fstream>
#include <random>

#include "base/new_file.h"
#include "base/wire.h"
#include "io/exchange/feature_table.h"
#include "io/exchange/write/columns.h"
#include "io/exchange/write/exporter.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using Shape = FeatureTable::Shape;
using Type = FeatureTable::Column::Type;

constexpr std::size_t kLongestDbaseText = 254;
constexpr std::size_t kLongestDbaseName = 10;
constexpr std::size_t kMostDecimals = 24;

Shape shapeOf(const Geometry& geometry) {
  if (geometry.isMixture()) return Shape::kMixtures;
  if (!geometry.figure.areas.empty()) return Shape::kAreas;
  if (!geometry.figure.lines.empty())
    return geometry.times.empty() ? Shape::kLines : Shape::kTracks;
  return geometry.isPoint() ? Shape::kPoints : Shape::kMultiPoints;
}

Type typeOf(const scene::Attributes::Value& value) {
  if (value.kind != PropertyKind::kJson) return Type::kText;
  if (value.text == "true" || value.text == "false") return Type::kBoolean;
  if (value.text.find_first_of(".eE") == std::string_view::npos) {
    return value.text.size() <= 18 && numberIn<std::int64_t>(value.text) ? Type::kInteger
                                                                         : Type::kText;
  }
  return numberIn(value.text) ? Type::kReal : Type::kText;
}

void widen(FeatureTable::Column& column, const scene::Attributes::Value& value) {
  if (isBlank(value)) return;
  const Type type = typeOf(value);
  const bool clash =
      column.type != Type::kBlank && (type == Type::kBoolean) != (column.type == Type::kBoolean);
  column.type = clash ? Type::kText : std::max(column.type, type);
  column.width = std::max(column.width, value.text.size());
  if (type != Type::kReal) return;
  const bool scaled = value.text.find_first_of("eE") != std::string_view::npos;
  const std::size_t decimals =
      scaled ? kMostDecimals : value.text.size() - value.text.find('.') - 1;
  column.decimals = std::clamp(decimals, column.decimals, kMostDecimals);
}

class Tables {
 public:
  void survey(const Feature& feature) {
    const std::size_t index = indexOf(shapeOf(feature));
    FeatureTable& table = tables[index];
    const std::span<const std::size_t> columns = columnsOf(index, feature);
    for (std::size_t i = table.columns.size(); i < columns_[index].titles().size(); ++i) {
      table.columns.push_back({columns_[index].titles()[i]});
    }
    for (std::size_t i = 0; i < columns.size(); ++i)
      widen(table.columns[columns[i]], feature.values[i]);
    table.heights = table.heights || hasHeights(feature.figure);
  }

  std::size_t indexOf(Shape shape) {
    const std::size_t index =
        std::ranges::find(tables, shape, &FeatureTable::shape) - tables.begin();
    if (index < tables.size()) return index;
    tables.push_back({std::string(kTableNames[static_cast<int>(shape)]), shape});
    columns_.emplace_back(std::set<std::string>{"fid", "geom"});
    return index;
  }

  std::span<const std::size_t> columnsOf(std::size_t table, const Feature& feature) {
    return columns_[table].of(feature);
  }

  std::vector<FeatureTable> tables;

 private:
  std::vector<Columns> columns_;
};

// Gives a line "short=long" for each name that it changes.
std::string shortenNames(FeatureTable& table) {
  std::set<std::string> taken;
  std::string lines;
  for (FeatureTable::Column& column : table.columns) {
    std::string whole = column.name;
    std::ranges::replace_if(
        whole, [](unsigned char c) { return c < ' '; }, ' ');
    for (int number = 1;; ++number) {
      const std::string suffix = number == 1 ? "" : fmt::format("_{}", number);
      std::size_t length = std::min(whole.size(), kLongestDbaseName - suffix.size());
      while (length < whole.size() && (whole[length] & 0xC0) == 0x80) --length;
      column.name = whole.substr(0, length) + suffix;
      std::ranges::replace_if(
          column.name, [](char c) { return c == ' ' || c == '=' || c == ':'; }, '_');
      if (taken.insert(lowerCase(column.name)).second) break;
    }
    if (column.name != whole) lines += column.name + '=' + whole + '\n';
  }
  return lines;
}

class Workshop {
 public:
  explicit Workshop(const fs::path& output)
      : folder(fs::absolute(output).parent_path() /
               fmt::format(".tellurion-{:08x}.part", std::random_device()())) {
    fs::create_directory(folder, error);
  }
  ~Workshop() { fs::remove_all(folder, error); }
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;

  // In the order of their names, with each .shp after its companions.
  std::vector<fs::path> files() {
    std::vector<fs::path> all(fs::directory_iterator(folder, error), fs::directory_iterator{});
    std::ranges::sort(
        all, {}, [](const fs::path& path) { return std::pair(path.extension() == ".shp", path); });
    return all;
  }

  std::error_code error;
  const fs::path folder;
};

// The first table has the output's own name, and the others a suffix.
fs::path placeOf(const fs::path& made, const fs::path& output, const std::string& firstTable) {
  const bool isFirst = made.stem() == firstTable;
  if (isFirst && extensionOf(made) == extensionOf(output)) return output;
  return output.parent_path() /
         fmt::format("{}{}{}", output.stem().string(), isFirst ? "" : "_",
                     (isFirst ? made.extension() : made.filename()).string());
}

// The first line of the .fields file of each Shapefile that has a suffix.
std::string markOf(const fs::path& output) {
  return fmt::format("# Part of {}.shp\n", output.stem().string());
}

bool hasAtStart(const fs::path& file, std::size_t offset, std::string_view bytes) {
  std::string start(offset + bytes.size(), '\0');
  std::ifstream(file, std::ios::binary)
      .read(start.data(), static_cast<std::streamsize>(start.size()));
  return start.ends_with(bytes);
}

bool isMarked(fs::path sibling, const fs::path& output) {
  return hasAtStart(sibling.replace_extension(".fields"), 0, markOf(output));
}

// We date every .dbf 2000-01-01, and a program that rewrites it puts in the day.
bool isAsWeLeftIt(fs::path sibling, const fs::path& output) {
  return isMarked(sibling, output) &&
         hasAtStart(sibling.replace_extension(".dbf"), 1, "\x64\x01\x01");
}

// Those of an earlier export would pass for part of this one.
void clearStaleSiblings(Exporter& exporter, const std::vector<fs::path>& made,
                        const std::string& firstTable) {
  for (const std::string_view table : kTableNames) {
    const auto isOfTable = [&](const fs::path& file) { return file.stem() == table; };
    if (table != firstTable && std::ranges::any_of(made, isOfTable)) continue;
    fs::path sibling = placeOf(fmt::format("{}.shp", table), exporter.file, "");
    const std::string name = sibling.filename().string();
    std::error_code error;
    if (!fs::exists(sibling, error) || !isMarked(sibling, exporter.file)) continue;
    if (!isAsWeLeftIt(sibling, exporter.file) || !exporter.mayWrite(sibling) ||
        !fs::remove(sibling, error)) {
      exporter.note(
          fmt::format("{} is left from an earlier export, and is no part of this one.", name));
      continue;
    }
    for (const char* extension :
         {".shx", ".dbf", ".prj", ".cpg", ".fields", ".qix", ".sbn", ".sbx"})
      fs::remove(sibling.replace_extension(extension), error);
    exporter.note(fmt::format("Removed {}, which was part of an earlier export.", name));
  }
}

Result<> deliverZipped(Exporter& exporter, Workshop& workshop, const std::string& firstTable) {
  std::deque<Bytes> contents;
  std::vector<ZipEntry> entries;
  for (const fs::path& made : workshop.files()) {
    auto bytes = readFile(made);
    if (!bytes) return failure(bytes);
    entries.push_back({placeOf(made, exporter.file, firstTable).filename().string(),
                       contents.emplace_back(std::move(*bytes))});
  }
  return exporter.writeZip(entries);
}

Result<> deliver(Exporter& exporter, Workshop& workshop, const std::string& firstTable) {
  const std::vector<fs::path> files = workshop.files();
  for (const fs::path& made : files) {
    const fs::path place = placeOf(made, exporter.file, firstTable);
    if (const Result<> allowed = exporter.mayWrite(place); !allowed) return failure(allowed);
    if (fs::is_directory(place, workshop.error))
      return cannotWrite(place, std::make_error_code(std::errc::is_a_directory));
    if (made.stem() != firstTable && fs::exists(place, workshop.error) &&
        !isAsWeLeftIt(place, exporter.file)) {
      return fail(ErrorKind::kInvalid,
                  "{}: the {} would replace it, and it is not as an earlier export to {} left it. "
                  "Move that Shapefile away, or choose another name.",
                  place.string(), made.stem().string(), exporter.file.filename().string());
    }
  }
  for (const fs::path& made : files) {
    const fs::path place = placeOf(made, exporter.file, firstTable);
    // These would describe the Shapefile that was there before. The .cpg is moved first.
    for (const char* stale : {".qix", ".sbn", ".sbx", ".fields"}) {
      if (made.extension() == ".cpg")
        fs::remove(fs::path(place).replace_extension(stale), workshop.error);
    }
    if (const Result<> moved = moveIntoPlace(made, place); !moved) return failure(moved);
    if (exporter.options.written) exporter.options.written(place);
    if (made.extension() == ".shp" && place != exporter.file) {
      exporter.note(fmt::format("A Shapefile holds one kind of geometry, so the {} are in {}.",
                                made.stem().string(), place.filename().string()));
    }
  }
  if (extensionOf(exporter.file) == ".shp") clearStaleSiblings(exporter, files, firstTable);
  return {};
}

}  // namespace

Result<> writeTables(Exporter& exporter) {
  const bool asShapefiles = extensionOf(exporter.file) != ".gpkg";
  Dialect dialect{.measuredTimes = true, .mixtures = !asShapefiles};
  if (asShapefiles) dialect.longestText = kLongestDbaseText;
  Tables all;
  exporter.setPasses(2);
  exporter.forEach(dialect, [&](const Outgoing& feature) { all.survey(feature); });
  // A Shapefile needs a column even if it has no row.
  if (all.tables.empty())
    all.tables = {{std::string(kTableNames[0]), Shape::kPoints, false, {{"name"}}}};

  Workshop workshop(exporter.file);
  if (workshop.error) return cannotWrite(exporter.file, workshop.error);
  for (FeatureTable& table : all.tables) {
    std::string names = asShapefiles ? shortenNames(table) : "";
    if (extensionOf(exporter.file) == ".shp" && &table != all.tables.data())
      names.insert(0, markOf(exporter.file));
    if (names.empty()) continue;
    if (auto kept = writeFileAtomically(workshop.folder / (table.name + ".fields"), bytesIn(names));
        !kept)
      return kept;
  }
  const std::string first = all.tables[0].name;
  const FeatureSource features = [&](const FeatureSink& sink) {
    exporter.forEach(dialect, [&](const Outgoing& feature) {
      const std::size_t table = all.indexOf(shapeOf(feature));
      sink(feature, table, all.columnsOf(table, feature));
    });
  };
  const Result<> made = asShapefiles
                            ? writeShapefiles(workshop.folder, all.tables, features, exporter.file)
                            : writeGeoPackage(workshop.folder / (first + ".gpkg"), all.tables,
                                              features, exporter.file);
  if (!made) return failure(made);
  return (extensionOf(exporter.file) == ".zip" ? deliverZipped : deliver)(exporter, workshop,
                                                                          first);
}

}  // namespace tellurion
