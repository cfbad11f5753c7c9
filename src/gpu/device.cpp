#include "gpu/device.h"

#include <algorithm>
#include <optional>

namespace tellurion::gpu {
namespace {

std::ptrdiff_t preference(vk::PhysicalDevice device) {
  using Type = vk::PhysicalDeviceType;
  constexpr std::array kBestFirst{Type::eDiscreteGpu, Type::eIntegratedGpu, Type::eVirtualGpu};
  return std::ranges::find(kBestFirst, device.getProperties().deviceType) - kBestFirst.begin();
}

std::optional<std::uint32_t> drawingFamily(vk::PhysicalDevice device, vk::SurfaceKHR window) {
  const auto families = device.getQueueFamilyProperties();
  for (std::uint32_t i = 0; i < families.size(); ++i) {
    if ((families[i].queueFlags & vk::QueueFlagBits::eGraphics) &&
        (!window || device.getSurfaceSupportKHR(i, window) == VK_TRUE)) {
      return i;
    }
  }
  return std::nullopt;
}

}  // namespace

Result<std::unique_ptr<Device>> Device::create(std::shared_ptr<Instance> instance,
                                               vk::SurfaceKHR window) try {
  auto candidates = vk::Instance(instance->handle()).enumeratePhysicalDevices();
  std::ranges::stable_sort(candidates, {}, preference);
  for (const vk::PhysicalDevice candidate : candidates) {
    if (candidate.getProperties().apiVersion < VK_API_VERSION_1_3) continue;
    if (const auto family = drawingFamily(candidate, window)) {
      return std::unique_ptr<Device>(
          new Device(std::move(instance), candidate, *family, static_cast<bool>(window)));
    }
  }
  return tl::unexpected(noVulkanDevice("no installed driver has a device that can draw here"));
} catch (const vk::SystemError& error) {
  return tl::unexpected(noVulkanDevice(error.code().message()));
}

Device::Device(std::shared_ptr<Instance> instance, vk::PhysicalDevice physical,
               std::uint32_t queueFamily, bool presents)
    : instance_(std::move(instance)),
      physical_(physical),
      properties_(physical.getProperties()),
      anisotropy_(physical.getFeatures().samplerAnisotropy == VK_TRUE),
      queueFamily_(queueFamily) {
  const float priority = 1;
  const vk::DeviceQueueCreateInfo queue{
      .queueFamilyIndex = queueFamily, .queueCount = 1, .pQueuePriorities = &priority};
  const vk::PhysicalDeviceVulkan13Features modern{.synchronization2 = VK_TRUE,
                                                  .dynamicRendering = VK_TRUE};
  const vk::PhysicalDeviceFeatures has = physical.getFeatures();
  const vk::PhysicalDeviceFeatures features{.independentBlend = has.independentBlend,
                                            .depthClamp = has.depthClamp,
                                            .depthBiasClamp = has.depthBiasClamp,
                                            .samplerAnisotropy = anisotropy_,
                                            .textureCompressionBC = has.textureCompressionBC};
  const char* swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  device_ = physical.createDeviceUnique({.pNext = &modern,
                                         .queueCreateInfoCount = 1,
                                         .pQueueCreateInfos = &queue,
                                         .enabledExtensionCount = presents ? 1U : 0U,
                                         .ppEnabledExtensionNames = &swapchain,
                                         .pEnabledFeatures = &features});
  queue_ = device_->getQueue(queueFamily, 0);
}

vk::UniqueDeviceMemory Device::allocate(const vk::MemoryRequirements& needs,
                                        vk::MemoryPropertyFlags properties) const {
  const vk::PhysicalDeviceMemoryProperties memory = physical_.getMemoryProperties();
  for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    if ((needs.memoryTypeBits >> type & 1) != 0 &&
        (memory.memoryTypes[type].propertyFlags & properties) == properties) {
      return device_->allocateMemoryUnique({.allocationSize = needs.size, .memoryTypeIndex = type});
    }
  }
  throw vk::OutOfDeviceMemoryError("no kind of memory suits");
}

}  // namespace tellurion::gpu
