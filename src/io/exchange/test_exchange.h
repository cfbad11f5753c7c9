// What the tests of import and export share.
#pragma once

#include <gmock/gmock.h>
#include <ogrsf_frmts.h>

#include <fstream>

#include "geo/geodesic.h"
#include "io/exchange/exchange.h"
#include "io/tables/text_file.h"
#include "testing/support.h"

namespace tellurion {

class ExchangeTest : public testing::Test {
 protected:
  std::filesystem::path write(const std::string& name, std::string_view text) const {
    std::ofstream(folder / name, std::ios::binary) << text;
    return folder / name;
  }

  WarningSink sink() {
    return [this](const std::string& message) { warnings.push_back(message); };
  }

  Result<scene::Scene> import(const std::filesystem::path& file, ImportOptions options = {}) {
    warnings.clear();
    skipped.clear();
    options.skipped = [this](const Skipped& one) { skipped.push_back(one); };
    return importFile(file, options, sink());
  }

  static std::vector<scene::Item> itemsOf(const scene::Scene& plan) {
    std::vector<scene::Item> items;
    for (const scene::FlatLayer& flat : flatLayers(plan)) {
      for (const scene::ItemPtr& item : *flat.layer->items) items.push_back(*item);
    }
    return items;
  }

  std::vector<scene::Item> read(const std::string& name, std::string_view text,
                                ImportOptions options = {}) {
    return itemsOf(valueOf(import(write(name, text), std::move(options))));
  }

  std::string refusal(const std::string& name, std::string_view text) {
    return errorOf(import(write(name, text))).message;
  }

  // Those of every layer, as GDAL reads them. It gives each point of a GPX track a second time.
  static std::vector<OGRFeatureUniquePtr> featuresByGdal(const std::filesystem::path& file) {
    GDALAllRegister();
    const GDALDatasetUniquePtr dataset(GDALDataset::Open(file.c_str(), GDAL_OF_VECTOR));
    if (!dataset) throw std::runtime_error("GDAL cannot open " + file.string());
    std::vector<OGRFeatureUniquePtr> features;
    for (OGRLayer* layer : dataset->GetLayers()) {
      if (extensionOf(file) == ".gpx" && std::string_view(layer->GetName()).ends_with("_points"))
        continue;
      for (OGRFeatureUniquePtr& feature : *layer) features.push_back(std::move(feature));
    }
    return features;
  }

  TemporaryFolder folder;
  std::vector<std::string> warnings;
  std::vector<Skipped> skipped;
};

inline scene::Layer layerOf(const char* name, std::vector<scene::Item> items) {
  std::vector<scene::ItemPtr> list;
  for (scene::Item& item : items) {
    item.id = scene::newId();
    list.push_back(std::make_shared<const scene::Item>(std::move(item)));
  }
  return {.id = scene::newId(),
          .name = name,
          .items = std::make_shared<const std::vector<scene::ItemPtr>>(list)};
}

inline scene::Scene sceneOf(std::vector<scene::Item> items) {
  return {.layers = {layerOf("Plan", std::move(items))}};
}

inline double metresFrom(const scene::Position& position, double lat, double lon) {
  return courseBetween(position.place, latLon(lat, lon)).metres;
}

inline std::string_view attribute(const scene::Item& item, std::string_view key) {
  return item.attributes.find(key).value_or(scene::Attributes::Value{"(none)"}).text;
}

}  // namespace tellurion
