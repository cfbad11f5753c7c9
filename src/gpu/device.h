#pragma once

#include "gpu/instance.h"
#include "gpu/vulkan.h"

namespace tellurion::gpu {

// The best Vulkan 1.3 device, and the one queue that draws, copies and presents.
class Device {
 public:
  // `window` may be null.
  [[nodiscard]] static Result<std::unique_ptr<Device>> create(std::shared_ptr<Instance> instance,
                                                              vk::SurfaceKHR window);

  // The host's own, which outlasts this. It has featuresOf(physical), synchronization2 and
  // dynamicRendering enabled.
  [[nodiscard]] static Result<std::unique_ptr<Device>> borrow(vk::PhysicalDevice physical,
                                                              vk::Device device, vk::Queue queue,
                                                              std::uint32_t queueFamily);

  // The optional features that are used, of those that it has.
  static vk::PhysicalDeviceFeatures featuresOf(vk::PhysicalDevice physical);

  const vk::Device* operator->() const { return &device_; }
  vk::PhysicalDevice physical() const { return physical_; }
  vk::Queue queue() const { return queue_; }
  std::uint32_t queueFamily() const { return queueFamily_; }

  std::string name() const { return properties_.deviceName; }
  bool isSoftware() const { return properties_.deviceType == vk::PhysicalDeviceType::eCpu; }
  const vk::PhysicalDeviceLimits& limits() const { return properties_.limits; }
  float maxAnisotropy() const { return anisotropy_ ? limits().maxSamplerAnisotropy : 1; }

  vk::UniqueDeviceMemory allocate(const vk::MemoryRequirements& needs,
                                  vk::MemoryPropertyFlags properties) const;

 private:
  Device(vk::PhysicalDevice physical, vk::Device device, vk::Queue queue,
         std::uint32_t queueFamily);

  // These two are null if it is borrowed.
  std::shared_ptr<Instance> instance_;
  vk::UniqueDevice owned_;
  vk::PhysicalDevice physical_;
  vk::PhysicalDeviceProperties properties_;
  bool anisotropy_;
  std::uint32_t queueFamily_;
  vk::Device device_;
  vk::Queue queue_;
};

}  // namespace tellurion::gpu
