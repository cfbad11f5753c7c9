#pragma once

#include <memory>
#include <string>

#include "base/result.h"

struct VkInstance_T;
struct VkSurfaceKHR_T;

namespace tellurion::gpu {

struct InstanceOptions {
  bool windows = false;  // Enables every kind of window surface that the drivers offer.
  // If set, the validation layers run, with their synchronisation checks, and report here.
  // TELLURION_VALIDATE=1 does the same, and ends the process at the first report.
  WarningSink validation;
};

// What users are told when no driver or device can draw.
Error noVulkanDevice(const std::string& cause);

// The connection to the Vulkan drivers.
class Instance {
 public:
  [[nodiscard]] static Result<std::shared_ptr<Instance>> create(InstanceOptions options = {});
  ~Instance();

  VkInstance_T* handle() const;

 private:
  struct State;
  explicit Instance(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace tellurion::gpu
