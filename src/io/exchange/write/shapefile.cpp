// By the ESRI Shapefile Technical Description (1998), with a table of dBASE III.
#include <algorithm>

#include "base/new_file.h"
#include "base/text.h"
#include "base/wire.h"
#include "io/exchange/feature_table.h"

namespace tellurion {
namespace {

using Shape = FeatureTable::Shape;
using Column = FeatureTable::Column;
using Type = Column::Type;

constexpr std::size_t kHeaderBytes = 100, kRecordHeadBytes = 8;
constexpr std::size_t kMostFileBytes = INT32_MAX;
constexpr std::size_t kDescriptorBytes = 32, kWidestField = 254;
constexpr double kNoMeasure = -1e39;
constexpr std::string_view kWgs84Text =
    R"(GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],)"
    R"(PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]])";

std::uint32_t bigEndian(std::size_t number) {
  return __builtin_bswap32(static_cast<std::uint32_t>(number));
}

// The .shp file, and its index. Their lengths are in words of two bytes.
class Shapes {
 public:
  explicit Shapes(const FeatureTable& table)
      : shape_(table.shape), heights_(table.heights), measures_(shape_ == Shape::kTracks) {
    constexpr std::array kFlatTypes{1, 8, 3, 3, 5};
    type_ = kFlatTypes.at(static_cast<std::size_t>(shape_)) + (heights_ ? 10 : measures_ ? 20 : 0);
  }

  void add(const Geometry& geometry) {
    vertices_.assign(geometry);
    extent_.add(vertices_.extent);
    record_.bytes.clear();
    record_.fixed(type_, 4);
    shape_ == Shape::kPoints ? addPoint(vertices_.all[0]) : addSeveral();
    const std::uint32_t words = bigEndian(record_.bytes.size() / 2);
    index.fixed(bigEndian((kHeaderBytes + records.bytes.size()) / 2), 4).fixed(words, 4);
    records.fixed(bigEndian(index.bytes.size() / kRecordHeadBytes), 4).fixed(words, 4);
    records.raw(record_.bytes);
  }

  Bytes headerOf(const WireWriter& body) const {
    constexpr int kFileCode = 9994, kVersion = 1000;
    const auto [low, high] = extent_.empty() ? TableExtent{{}, {}} : extent_;
    WireWriter header;
    header.fixed(bigEndian(kFileCode), 4).bytes.resize(24);
    header.fixed(bigEndian((kHeaderBytes + body.bytes.size()) / 2), 4);
    header.fixed(kVersion, 4).fixed(type_, 4).real(low.x).real(low.y).real(high.x).real(high.y);
    header.real(heights_ ? low.z : 0).real(heights_ ? high.z : 0).real(low.w).real(high.w);
    return std::move(header.bytes);
  }

  WireWriter records, index;

 private:
  void addPoint(const TableVertex& at) {
    record_.real(at.x).real(at.y);
    if (heights_) record_.real(at.z).real(kNoMeasure);
  }

  void addSeveral() {
    auto& [all, pathEnds, extent] = vertices_;
    record_.real(extent.low.x).real(extent.low.y).real(extent.high.x).real(extent.high.y);
    if (shape_ != Shape::kMultiPoints) record_.fixed(pathEnds.size(), 4);
    record_.fixed(all.size(), 4);
    for (std::size_t start = 0; const std::size_t end : pathEnds) {
      record_.fixed(start, 4);
      // Here it is the outer loops that run clockwise.
      if (shape_ == Shape::kAreas) std::reverse(all.data() + start, all.data() + end);
      start = end;
    }
    for (const TableVertex& at : all) record_.real(at.x).real(at.y);
    if (heights_) addAxis(2);
    if (measures_) addAxis(3);
  }

  void addAxis(int axis) {
    record_.real(vertices_.extent.low[axis]).real(vertices_.extent.high[axis]);
    for (const TableVertex& at : vertices_.all) record_.real(at[axis]);
  }

  Shape shape_;
  bool heights_, measures_;
  int type_;
  TableExtent extent_;
  TableVertices vertices_;
  WireWriter record_;
};

// The .dbf file.
class Rows {
 public:
  explicit Rows(std::span<const Column> columns) {
    for (const Column& column : columns) {
      Field& field = fields_.emplace_back(Field{column, blank_.size()});
      // The spare digits let a GIS edit it. Older readers know no logical type.
      if (field.type == Type::kReal) field.width += field.decimals + 16;
      field.width = field.type == Type::kBoolean ? 1 : std::min(field.width, kWidestField);
      if (field.type != Type::kReal) field.decimals = 0;
      blank_.append(field.width, field.isText() ? ' ' : '*');
    }
  }

  bool fits() const { return std::max(headerBytes(), blank_.size()) <= UINT16_MAX; }

  void add(const Feature& feature, std::span<const std::size_t> columns) {
    const std::size_t start = records.size();
    records += blank_;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (isBlank(feature.values[i])) continue;
      const Field& field = fields_[columns[i]];
      const std::string_view text = textOf(field, feature.values[i].text);
      char* cell = &records[start + field.offset];
      std::fill_n(cell, field.width, ' ');
      std::ranges::copy(text, field.isText() ? cell : cell + field.width - text.size());
    }
  }

  Bytes header() const {
    WireWriter header;
    // It is dated 2000-01-01, so that the same scene gives the same bytes.
    header.raw(bytesIn("\x03\x64\x01\x01")).fixed(records.size() / blank_.size(), 4);
    header.fixed(headerBytes(), 2).fixed(blank_.size(), 2).bytes.resize(kDescriptorBytes);
    for (const Field& field : fields_) {
      const std::size_t start = header.bytes.size();
      header.raw(bytesIn(field.name)).bytes.resize(start + 11);
      header.fixed(field.isText() ? 'C' : 'N', 1).fixed(0, 4).fixed(field.width, 1);
      header.fixed(field.decimals, 1).bytes.resize(start + kDescriptorBytes);
    }
    return std::move(header.fixed('\r', 1).bytes);
  }

  std::string records;

 private:
  struct Field : Column {
    std::size_t offset;
    bool isText() const { return type == Type::kText || type == Type::kBlank; }
  };

  std::size_t headerBytes() const { return kDescriptorBytes * (fields_.size() + 1) + 1; }

  std::string_view textOf(const Field& field, std::string_view text) {
    if (field.type == Type::kBoolean) return text == "true" ? "1" : "0";
    if (field.type != Type::kReal) return text.substr(0, field.width);
    const double number = numberIn(text).value_or(0);
    number_ = fmt::format("{:.{}f}", number, field.decimals);
    if (number_.size() > field.width || numberIn(number_) != number)
      number_ = fmt::format("{}", number);
    return number_;
  }

  std::vector<Field> fields_;
  std::string blank_ = " ";  // A record starts with the mark that it is not deleted.
  std::string number_;
};

}  // namespace

Result<> writeShapefiles(const std::filesystem::path& folder, std::span<const FeatureTable> tables,
                         const FeatureSource& features, const std::filesystem::path& output) {
  const auto tooLarge = [&](std::string_view what) {
    return fail(ErrorKind::kInvalid, "{}: a Shapefile cannot hold {}. Write a .gpkg or .geojson.",
                output.string(), what);
  };
  std::vector<Shapes> shapes(tables.begin(), tables.end());
  std::vector<Rows> rows;
  for (const FeatureTable& table : tables) {
    if (!rows.emplace_back(table.columns).fits()) return tooLarge("so many attributes");
  }
  features([&](const Feature& feature, std::size_t table, std::span<const std::size_t> columns) {
    shapes[table].add(feature);
    rows[table].add(feature, columns);
  });

  for (std::size_t i = 0; i < tables.size(); ++i) {
    struct Part {
      const char* extension;
      Bytes header;
      ByteSpan body;
    };
    const Shapes& own = shapes[i];
    const Part parts[] = {{".shp", own.headerOf(own.records), own.records.bytes},
                          {".shx", own.headerOf(own.index), own.index.bytes},
                          {".dbf", rows[i].header(), bytesIn(rows[i].records += '\x1A')},
                          {".prj", {}, bytesIn(kWgs84Text)},
                          {".cpg", {}, bytesIn("UTF-8")}};
    for (const Part& part : parts) {
      if (part.header.size() + part.body.size() > kMostFileBytes) return tooLarge("over 2 GiB");
      NewFile file(folder / (tables[i].name + part.extension), output);
      const Result<> written =
          file.write(part.header).and_then([&] { return file.write(part.body); }).and_then([&] {
            return file.close();
          });
      if (!written) return failure(written);
    }
  }
  return {};
}

}  // namespace tellurion
