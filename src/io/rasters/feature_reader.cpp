#include <ogr_p.h>
#include <ogrsf_frmts.h>

#include "io/exchange/gdal_formats.h"
#include "io/rasters/gdal_setup.h"
#include "io/rasters/vector_files.h"

namespace tellurion {
namespace {

FileProjection projectionFor(const std::shared_ptr<const Crs>& crs) {
  return {crs->name(), crs->period() > 0 && crs->period() <= 400,
          [crs](std::span<glm::dvec2> points) { crs->toWgs84(points); }};
}

Result<FileProjection> projectionByGdal(const std::string& definition, const std::string& file) {
  startGdal();
  if (const auto crs = Crs::create(definition)) return projectionFor(crs);
  return fail(
      ErrorKind::kInvalid,
      "{}: '{:.60}' is not a coordinate system of the Earth. Give a code, as in --crs EPSG:27700.",
      file, definition);
}

class GeometryReader {
 public:
  GeometryReader(const VerticalReference& vertical, Geometry& geometry)
      : datum_(vertical.datum.value_or(Datum::kSeaLevel)),
        unit_(vertical.metresPerUnit.value_or(1) * (vertical.depths ? -1 : 1)),
        geometry_(geometry) {}

  void add(const OGRGeometry& shape) {
    if (shape.IsEmpty() != 0) return;
    scene::Figure& figure = geometry_.figure;
    const OGRwkbGeometryType type = wkbFlatten(shape.getGeometryType());
    if (type == wkbPoint) {
      figure.points.push_back(positionOf(*shape.toPoint()));
    } else if (type == wkbLineString) {
      const OGRLineString& line = *shape.toLineString();
      figure.lines.push_back(pathOf(line));
      for (int i = 0; line.IsMeasured() != 0 && i < line.getNumPoints(); ++i) {
        geometry_.times.emplace_back(scene::Seconds(line.getM(i)));
      }
    } else if (OGR_GT_IsSubClassOf(type, wkbPolygon) != 0) {
      scene::Polygon& area = figure.areas.emplace_back();
      for (const OGRLinearRing* loop : *shape.toPolygon()) {
        (area.outer.empty() ? area.outer : area.holes.emplace_back()) = pathOf(*loop);
      }
    } else if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection) != 0) {
      for (const OGRGeometry* part : *shape.toGeometryCollection()) add(*part);
    } else if (OGR_GT_IsSubClassOf(type, wkbPolyhedralSurface) != 0) {
      for (const OGRPolygon* face : *shape.toPolyhedralSurface()) add(*face);
    } else {
      add(*std::unique_ptr<OGRGeometry>(shape.getLinearGeometry()));
    }
  }

 private:
  scene::Position positionOf(const OGRPoint& point) const {
    scene::Position position{latLon(point.getY(), point.getX())};
    if (point.Is3D() != 0) position.height = {point.getZ() * unit_, datum_};
    return position;
  }

  scene::Path pathOf(const OGRSimpleCurve& curve) const {
    scene::Path path;
    path.reserve(curve.getNumPoints());
    OGRPoint point;
    for (int i = 0; i < curve.getNumPoints(); ++i) {
      curve.getPoint(i, &point);
      path.push_back(positionOf(point));
    }
    return path;
  }

  Datum datum_;
  double unit_;
  Geometry& geometry_;
};

// A Shapefile's names have ten letters, so these are the starts of simplestyle's and of ours.
std::string wholeName(std::string name) {
  for (const std::string_view whole :
       {"marker-color", "marker-size", "marker-symbol", "stroke-opacity", "stroke-width",
        "fill-opacity", "inner_radius_m", "bearing_deg", "height_agl_m", "elevation_m",
        "sensor_height_m", "target_height_m", "description"}) {
    if (whole.substr(0, 10) == name) return std::string(whole);
  }
  return name;
}

// The long names of a Shapefile's fields, if we wrote it: a line for each field.
std::vector<std::string> keysOf(OGRLayer& layer, const std::string& part) {
  const OGRFeatureDefn& definition = *layer.GetLayerDefn();
  const bool isShapefile = EQUAL(CPLGetExtension(part.c_str()), "shp");
  const CPLErrorStateBackuper unchanged;
  const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
  const CPLStringList lines(
      isShapefile ? CSLLoad2(CPLResetExtension(part.c_str(), "fields"), 4096, 4096, nullptr)
                  : nullptr);
  std::vector<std::string> keys;
  for (int field = 0; field < definition.GetFieldCount(); ++field) {
    const char* name = definition.GetFieldDefn(field)->GetNameRef();
    keys.push_back(lines.FetchNameValueDef(name, isShapefile ? wholeName(name).c_str() : name));
  }
  return keys;
}

void addField(const OGRFeature& source, int field, std::string_view key, Feature& feature) {
  const OGRFieldDefn& definition = *source.GetFieldDefnRef(field);
  const OGRFieldType type = definition.GetType();
  const auto json = [&](std::string text) {
    feature.add(key, feature.keep(std::move(text)), PropertyKind::kJson);
  };
  if (type == OFTBinary) return;
  if (source.IsFieldSetAndNotNull(field) == 0 ||
      (type == OFTReal && !std::isfinite(source.GetFieldAsDouble(field)))) {
    feature.add(key, "null", PropertyKind::kJson);
  } else if (definition.GetSubType() == OFSTBoolean) {
    json(source.GetFieldAsInteger(field) != 0 ? "true" : "false");
  } else if (type == OFTInteger || type == OFTInteger64) {
    json(std::to_string(source.GetFieldAsInteger64(field)));
  } else if (type == OFTReal) {
    json(fmt::format("{}", source.GetFieldAsDouble(field)));
  } else if (type == OFTDate || type == OFTDateTime) {
    const std::unique_ptr<char, decltype(&VSIFree)> iso(
        OGRGetXMLDateTime(source.GetRawFieldRef(field)), VSIFree);
    feature.add(key, feature.keep(std::string(iso.get()).substr(0, type == OFTDate ? 10 : 40)));
  } else if (type == OFTString) {
    feature.add(key, source.GetFieldAsString(field));
  } else {
    feature.add(key, feature.keep(source.GetFieldAsString(field)));
  }
}

bool lacksAttributes(const std::string& part) {
  const auto has = [&](const char* extension) {
    VSIStatBufL status;
    return VSIStatL(CPLResetExtension(part.c_str(), extension), &status) == 0;
  };
  return EQUAL(CPLGetExtension(part.c_str()), "shp") && !has("dbf") && !has("DBF");
}

Result<> readFeatures(const std::filesystem::path& file, const std::string& crs,
                      const std::string& encoding, const FeatureVisitor& visit) {
  startGdal();
  const std::string name = file.string();
  const std::vector<std::string> parts = vectorPartsOf(file);
  bool any = false;
  Feature feature;
  for (const std::string& part : parts) {
    const FirstError error;
    const GDALDatasetUniquePtr dataset = openVectorPart(part, encoding);
    if (!dataset) return damagedVectors(name, error);
    if (lacksAttributes(part)) {
      visit.note(fmt::format(
          "{}.dbf is missing, so there are no names or attributes. Put it beside the .shp file.",
          CPLGetBasename(part.c_str())));
    }
    std::vector<OGRLayer*> layers;
    for (OGRLayer* layer : dataset->GetLayers()) {
      if (layer->GetGeomType() != wkbNone) layers.push_back(layer);
    }
    for (OGRLayer* layer : layers) {
      any = true;
      const auto system = crsOf(*layer, name, crs);
      if (!system) return failure(system);
      const std::vector<std::string> keys = keysOf(*layer, part);
      visit.table(layer->GetName(), projectionFor(*system), layer->GetFeatureCount(),
                  parts.size() == 1 && layers.size() == 1);
      for (const OGRFeatureUniquePtr& source : *layer) {
        feature.clear();
        if (const OGRGeometry* shape = source->GetGeometryRef()) {
          GeometryReader((*system)->vertical(), feature).add(*shape);
        }
        for (std::size_t i = 0; i < keys.size(); ++i)
          addField(*source, static_cast<int>(i), keys[i], feature);
        if (!visit.feature(feature, source->GetFID())) return {};
      }
    }
    if (!error.message.empty()) return damagedVectors(name, error);
  }
  if (any) return {};
  return fail(ErrorKind::kInvalid,
              "{}: it holds no Shapefile or table of features. Open it as a map instead.", name);
}

}  // namespace

extern "C" {
[[gnu::visibility("default")]] decltype(&projectionOf) tellurionProjectionOf = projectionByGdal;
[[gnu::visibility("default")]] decltype(&readGdalFeatures) tellurionReadFeatures = readFeatures;
}

}  // namespace tellurion
