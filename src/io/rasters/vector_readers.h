// The two ways in which an open vector file becomes features.
#pragma once

#include "io/vectors.h"
#include "vector/feature_set.h"

class GDALDataset;

namespace tellurion {

// The path of the settings with which GDAL's OSM driver must be opened.
const char* osmSettings();

FeatureSet readOsm(GDALDataset& dataset);

// Adds the features of every layer, with their names and simplestyle properties. Returns the name
// of the coordinate system. `crs` supplies what the file leaves out.
[[nodiscard]] Result<std::string> readLayers(GDALDataset& dataset, const std::string& name,
                                             const std::string& crs, const WarningSink& warn,
                                             FeatureSet& features);

}  // namespace tellurion
