// The mountain region that ships with the product.
#pragma once

#include <filesystem>

#include "engine/camera_request.h"

namespace tellurion {

std::filesystem::path examplePath();
CameraRequest exampleCamera();

}  // namespace tellurion
