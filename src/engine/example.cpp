#include "engine/example.h"

#include "base/system.h"

namespace tellurion {

std::filesystem::path exampleFolder() {
  return dataDirectory() / "example";
}

std::filesystem::path examplePath() {
  return exampleFolder() / "sangre-de-cristo.tif";
}

std::filesystem::path firstExamplePlan() {
  return exampleFolder() / "search.tellurion";
}

}  // namespace tellurion
