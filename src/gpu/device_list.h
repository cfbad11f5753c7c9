#pragma once

#include <string>
#include <vector>

#include "base/result.h"

namespace tellurion::gpu {

struct DeviceSummary {
  std::string name, driver, vulkanVersion;
  bool software = false;
  bool usable = false;  // It has Vulkan 1.3, and can draw.
};

// In the order in which Device::create tries them. Fails if there is no driver at all.
[[nodiscard]] Result<std::vector<DeviceSummary>> listDevices();

}  // namespace tellurion::gpu
