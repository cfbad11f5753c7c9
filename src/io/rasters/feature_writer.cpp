#include <ogrsf_frmts.h>

#include "base/text.h"
#include "io/exchange/gdal_formats.h"
#include "io/rasters/gdal_setup.h"
#include "io/rasters/vector_files.h"

namespace tellurion {
namespace {

using Shape = FeatureTable::Shape;
using Type = FeatureTable::Column::Type;

// In the order of Shape. Lines and areas are always plural, as a table has one type.
constexpr OGRwkbGeometryType kTypes[] = {wkbPoint,           wkbMultiPoint,
                                         wkbMultiLineString, wkbMultiLineStringM,
                                         wkbMultiPolygon,    wkbGeometryCollection};

// Not today's, so that the same scene gives the same bytes.
constexpr const char* kDate = "2000-01-01";
constexpr const char* kTime = "2000-01-01T00:00:00.000Z";

template <class Curve>
std::unique_ptr<Curve> curveOf(const scene::Path& path, bool closed,
                               const scene::Time* times = nullptr) {
  auto curve = std::make_unique<Curve>();
  const int count = static_cast<int>(path.size()) + (closed || path.size() == 1 ? 1 : 0);
  curve->setNumPoints(count);
  for (int i = 0; i < count; ++i) {
    const scene::Position& at = path[i % path.size()];
    curve->setPoint(i, at.place.lon.degrees, at.place.lat.degrees, at.height.metres);
    if (times != nullptr) curve->setM(i, times[i % path.size()].time_since_epoch().count());
  }
  return curve;
}

OGRGeometry* pointOf(const scene::Position& at) {
  return new OGRPoint(at.place.lon.degrees, at.place.lat.degrees, at.height.metres);
}

// The caller owns it.
OGRGeometry* geometryOf(const Geometry& geometry, Shape shape) {
  const scene::Figure& figure = geometry.figure;
  if (shape == Shape::kPoints) return pointOf(figure.points[0]);
  OGRGeometryCollection* parts =
      OGRGeometryFactory::createGeometry(kTypes[static_cast<int>(shape)])->toGeometryCollection();
  for (const scene::Position& at : figure.points) parts->addGeometryDirectly(pointOf(at));
  const scene::Time* times = geometry.times.empty() ? nullptr : geometry.times.data();
  for (const scene::Path& line : figure.lines) {
    parts->addGeometryDirectly(curveOf<OGRLineString>(line, false, times).release());
    if (times != nullptr) times += line.size();
  }
  for (const scene::Polygon& area : figure.areas) {
    auto polygon = std::make_unique<OGRPolygon>();
    polygon->addRingDirectly(curveOf<OGRLinearRing>(area.outer, true).release());
    for (const scene::Path& hole : area.holes)
      polygon->addRingDirectly(curveOf<OGRLinearRing>(hole, true).release());
    parts->addGeometryDirectly(polygon.release());
  }
  return parts;
}

OGRLayer* createLayer(GDALDataset& dataset, const FeatureTable& table, bool isShapefile) {
  OGRSpatialReference wgs84;
  wgs84.importFromEPSG(4326);
  wgs84.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  CPLStringList options;
  if (isShapefile)
    options.SetNameValue("ENCODING", "UTF-8").SetNameValue("DBF_DATE_LAST_UPDATE", kDate);
  const OGRwkbGeometryType type = kTypes[static_cast<int>(table.shape)];
  OGRLayer* layer = dataset.CreateLayer(table.name.c_str(), &wgs84,
                                        table.heights ? OGR_GT_SetZ(type) : type, options.List());
  for (const FeatureTable::Column& column : table.columns) {
    const bool whole = column.type == Type::kInteger || column.type == Type::kBoolean;
    OGRFieldDefn field(column.name.c_str(), column.type == Type::kReal ? OFTReal
                                            : !whole                   ? OFTString
                                            : column.width > 9         ? OFTInteger64
                                                                       : OFTInteger);
    if (column.type == Type::kBoolean) field.SetSubType(OFSTBoolean);
    if (isShapefile && column.type != Type::kBoolean) {
      const std::size_t decimals =
          column.type == Type::kReal ? std::min<std::size_t>(column.decimals, 24) : 0;
      field.SetWidth(static_cast<int>(column.width + (decimals > 0 ? decimals + 16 : 0)));
      field.SetPrecision(static_cast<int>(decimals));
    }
    if (layer == nullptr || layer->CreateField(&field) != OGRERR_NONE) return nullptr;
  }
  return layer;
}

void setField(OGRFeature& target, int field, Type type, std::string_view text) {
  if (type == Type::kBoolean) {
    target.SetField(field, text == "true" ? 1 : 0);
  } else if (type == Type::kInteger) {
    target.SetField(field, numberIn<GIntBig>(text).value_or(0));
  } else if (type == Type::kReal) {
    target.SetField(field, numberIn(text).value_or(0));
  } else {
    target.SetField(field, std::string(text).c_str());
  }
}

Result<> writeFeatures(const std::filesystem::path& target, bool asShapefiles,
                       std::span<const FeatureTable> tables,
                       const std::function<void(const FeatureSink&)>& produce) {
  startGdal();
  const CPLConfigOptionSetter time("OGR_CURRENT_DATE", kTime, false);
  const FirstError error;
  GDALDriver* driver =
      GetGDALDriverManager()->GetDriverByName(asShapefiles ? "ESRI Shapefile" : "GPKG");
  GDALDatasetUniquePtr dataset(driver->Create(target.c_str(), 0, 0, 0, GDT_Unknown, nullptr));
  bool good = dataset != nullptr;
  std::vector<OGRLayer*> layers;
  for (const FeatureTable& table : tables)
    good = good && layers.emplace_back(createLayer(*dataset, table, asShapefiles)) != nullptr;
  if (good && !asShapefiles) good = dataset->StartTransaction() == OGRERR_NONE;
  produce([&](const Feature& feature, std::size_t index, std::span<const std::size_t> columns) {
    if (!good) return;
    const FeatureTable& table = tables[index];
    OGRFeature row(layers[index]->GetLayerDefn());
    row.SetGeometryDirectly(geometryOf(feature, table.shape));
    row.GetGeometryRef()->set3D(table.heights ? TRUE : FALSE);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (isBlank(feature.values[i])) continue;
      setField(row, static_cast<int>(columns[i]), table.columns[columns[i]].type,
               feature.values[i].text);
    }
    good = layers[index]->CreateFeature(&row) == OGRERR_NONE;
  });
  if (good && !asShapefiles) good = dataset->CommitTransaction() == OGRERR_NONE;
  dataset.reset();
  if (good && error.message.empty()) return {};
  return tl::unexpected(Error{ErrorKind::kUnavailable, error.message});
}

}  // namespace

extern "C" {
[[gnu::visibility("default")]] decltype(&writeGdalFeatures) tellurionWriteFeatures = writeFeatures;
}

}  // namespace tellurion
