#include <ogrsf_frmts.h>

#include <algorithm>

#include "base/text.h"
#include "io/rasters/vector_files.h"
#include "io/rasters/vector_geometry.h"
#include "io/rasters/vector_readers.h"
#include "vector/simple_style.h"

namespace tellurion {
namespace {

// The fields that are kept, and the tags that they become.
class Fields {
 public:
  explicit Fields(OGRFeatureDefn& definition) {
    for (int field = 0; field < definition.GetFieldCount(); ++field) {
      const std::string key = lowerCase(definition.GetFieldDefn(field)->GetNameRef());
      if (std::ranges::count(kSimpleStyleKeys, key) > 0) looks_.push_back({field, key});
      if (isNameKey(key)) names_.push_back({field, key});
      if (key == "population" || key == "ele") facts_.push_back({field, key});
    }
    for (const char* key : {"name", "title", "name1", "label"}) {
      const int field = definition.GetFieldIndex(key);
      if (field < 0) continue;
      names_.push_back({field, "name"});
      break;
    }
    for (const char* key : {"kind", "class", "fclass", "featurecla", "type"}) {
      const int field = definition.GetFieldIndex(key);
      if (field < 0) continue;
      facts_.push_back({field, "kind"});
      break;
    }
  }

  // These last until the next call.
  std::vector<TextTag> looksOf(const OGRFeature& feature) { return tagsOf(feature, looks_); }
  std::vector<TextTag> namesOf(const OGRFeature& feature) {
    std::vector<TextTag> names = tagsOf(feature, names_);
    if (!names.empty()) std::ranges::copy(tagsOf(feature, facts_), std::back_inserter(names));
    return names;
  }

 private:
  struct Field {
    int number;
    std::string key, value;
  };

  static std::vector<TextTag> tagsOf(const OGRFeature& feature, std::vector<Field>& fields) {
    std::vector<TextTag> tags;
    for (Field& field : fields) {
      field.value = trimmed(feature.GetFieldAsString(field.number));
      if (!field.value.empty()) tags.emplace_back(field.key, field.value);
    }
    return tags;
  }

  std::vector<Field> looks_, names_, facts_;
};

}  // namespace

Result<std::string> readLayers(GDALDataset& dataset, const std::string& name,
                               const std::string& crs, const WarningSink& warn,
                               FeatureSet& features) {
  std::string crsName;
  bool offTheEarth = false;
  for (OGRLayer* layer : dataset.GetLayers()) {
    if (layer->GetGeomType() == wkbNone) continue;
    const Result<std::shared_ptr<const Crs>> system = crsOf(*layer, name, crs);
    if (!system) return failure(system);
    if (crsName.empty()) crsName = (*system)->name();
    Fields fields(*layer->GetLayerDefn());
    for (const OGRFeatureUniquePtr& feature : *layer) {
      if (feature->GetGeometryRef() == nullptr) continue;
      Shapes shapes = shapesOf(*feature->GetGeometryRef(), **system);
      offTheEarth |= shapes.offTheEarth;
      const std::vector<TextTag> looks = fields.looksOf(*feature), names = fields.namesOf(*feature);
      for (const Shape shape : kShapes) {
        features.add(kFeaturesLayer, shape, shapes[shape], looks, names);
      }
    }
  }
  if (offTheEarth && warn) {
    warn(fmt::format(
        "{}: some coordinates are no place on the Earth in {}, and are left out. Check that x or "
        "longitude comes first.",
        name, crsName));
  }
  return crsName;
}

}  // namespace tellurion
