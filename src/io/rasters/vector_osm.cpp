#include <ogrsf_frmts.h>

#include "io/rasters/vector_geometry.h"
#include "io/rasters/vector_readers.h"
#include "vector/osm_map.h"

namespace tellurion {
namespace {

// Each layer gets one field, with all of an object's tags.
constexpr std::string_view kSettings = R"(
closed_ways_are_polygons=aeroway,amenity,building,historic,landuse,leisure,natural,office,place,shop,tourism,man_made=pier,waterway=riverbank,waterway=dock,boundary=national_park,boundary=protected_area
[points]
unsignificant=created_by,source,highway,barrier,crossing,power
all_tags=yes
[lines]
all_tags=yes
[multipolygons]
all_tags=yes
[multilinestrings]
other_tags=no
[other_relations]
other_tags=no
)";

// "key"=>"value","key"=>"value", with a backslash before each quote or backslash within.
void splitTags(std::string_view list, std::vector<std::string>& words) {
  words.clear();
  bool quoted = false;
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (list[i] == '"') {
      quoted = !quoted;
      if (quoted) words.emplace_back();
    } else if (quoted) {
      if (list[i] == '\\' && i + 1 < list.size()) ++i;
      words.back() += list[i];
    }
  }
}

// The header is read with the first feature.
std::optional<Envelope> statedBox(OGRLayer& layer) {
  OGREnvelope stated;
  if (layer.GetExtent(&stated, FALSE) != OGRERR_NONE) return std::nullopt;
  if (!(stated.MinX < stated.MaxX && stated.MinY < stated.MaxY)) return std::nullopt;
  return Envelope{vertexAt({std::max(stated.MinX, -180.0), stated.MaxY}),
                  vertexAt({std::min(stated.MaxX, 180.0), stated.MinY})};
}

}  // namespace

const char* osmSettings() {
  static const char* const kPath = [] {
    // A large extract's index would otherwise go in the working folder.
    std::error_code ignored;
    CPLSetConfigOption("CPL_TMPDIR", std::filesystem::temp_directory_path(ignored).c_str());
    const char* path = "/vsimem/tellurion-osm.ini";
    VSILFILE* file = VSIFOpenL(path, "wb");
    VSIFWriteL(kSettings.data(), 1, kSettings.size(), file);
    VSIFCloseL(file);
    return path;
  }();
  return kPath;
}

FeatureSet readOsm(GDALDataset& dataset) {
  const std::shared_ptr<const Crs> wgs84 = Crs::create("EPSG:4326");
  std::optional<OsmMap> map;
  std::vector<std::string> words;
  std::vector<TextTag> tags;
  OGRLayer* layer = nullptr;
  while (const OGRFeatureUniquePtr feature{
      dataset.GetNextFeature(&layer, nullptr, nullptr, nullptr)}) {
    if (!map) map.emplace(statedBox(*layer));
    const int field = feature->GetFieldIndex("all_tags");
    if (field < 0 || feature->GetGeometryRef() == nullptr) continue;
    splitTags(feature->GetFieldAsString(field), words);
    tags.clear();
    for (std::size_t i = 1; i < words.size(); i += 2) tags.emplace_back(words[i - 1], words[i]);
    Shapes shapes = shapesOf(*feature->GetGeometryRef(), *wgs84);
    for (const Shape shape : kShapes) map->add(shape, std::move(shapes[shape]), tags);
  }
  return map ? std::move(*map).finish() : FeatureSet();
}

}  // namespace tellurion
