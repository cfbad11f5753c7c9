// The mountain region that ships with the product, and the plans that lie on it.
#pragma once

#include <filesystem>

namespace tellurion {

std::filesystem::path exampleFolder();
// Of the terrain.
std::filesystem::path examplePath();
// What the programs show when they are given nothing.
std::filesystem::path firstExamplePlan();

}  // namespace tellurion
