#pragma once

#include "io/exchange/feature.h"
#include "io/exchange/read/czml_entity.h"

namespace tellurion {

// Adds the properties that make an entity a model, if it has one. `feature` has its position.
void addCzmlModel(const CzmlEntity& entity, Feature& feature);

}  // namespace tellurion
