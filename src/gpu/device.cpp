#include "gpu/device.h"

#include <algorithm>
#include <optional>

#include "gpu/device_list.h"

namespace tellurion::gpu {
namespace {

std::ptrdiff_t preference(vk::PhysicalDevice device) {
  using Type = vk::PhysicalDeviceType;
  constexpr std::array kBestFirst{Type::eDiscreteGpu, Type::eIntegratedGpu, Type::eVirtualGpu};
  return std::ranges::find(kBestFirst, device.getProperties().deviceType) - kBestFirst.begin();
}

std::vector<vk::PhysicalDevice> bestFirst(const Instance& instance) {
  auto devices = vk::Instance(instance.handle()).enumeratePhysicalDevices();
  std::ranges::stable_sort(devices, {}, preference);
  return devices;
}

std::optional<std::uint32_t> drawingFamily(vk::PhysicalDevice device, vk::SurfaceKHR window) {
  if (device.getProperties().apiVersion < VK_API_VERSION_1_3) return std::nullopt;
  const auto families = device.getQueueFamilyProperties();
  for (std::uint32_t i = 0; i < families.size(); ++i) {
    if ((families[i].queueFlags & vk::QueueFlagBits::eGraphics) &&
        (!window || device.getSurfaceSupportKHR(i, window) == VK_TRUE)) {
      return i;
    }
  }
  return std::nullopt;
}

vk::UniqueDevice makeDevice(vk::PhysicalDevice physical, std::uint32_t queueFamily, bool presents) {
  const float priority = 1;
  const vk::DeviceQueueCreateInfo queue{
      .queueFamilyIndex = queueFamily, .queueCount = 1, .pQueuePriorities = &priority};
  const vk::PhysicalDeviceVulkan13Features modern{.synchronization2 = VK_TRUE,
                                                  .dynamicRendering = VK_TRUE};
  const vk::PhysicalDeviceFeatures features = Device::featuresOf(physical);
  const char* swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  return physical.createDeviceUnique({.pNext = &modern,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queue,
                                      .enabledExtensionCount = presents ? 1U : 0U,
                                      .ppEnabledExtensionNames = &swapchain,
                                      .pEnabledFeatures = &features});
}

DeviceSummary summaryOf(vk::PhysicalDevice device) {
  const vk::PhysicalDeviceProperties own = device.getProperties();
  DeviceSummary summary{
      own.deviceName, "an older driver",
      fmt::format("{}.{}.{}", VK_API_VERSION_MAJOR(own.apiVersion),
                  VK_API_VERSION_MINOR(own.apiVersion), VK_API_VERSION_PATCH(own.apiVersion)),
      own.deviceType == vk::PhysicalDeviceType::eCpu, drawingFamily(device, {}).has_value()};
  if (own.apiVersion >= VK_API_VERSION_1_2) {
    vk::PhysicalDeviceDriverProperties driver;
    vk::PhysicalDeviceProperties2 all{.pNext = &driver};
    device.getProperties2(&all);
    summary.driver = fmt::format("{} {}", driver.driverName.data(), driver.driverInfo.data());
  }
  return summary;
}

}  // namespace

Result<std::vector<DeviceSummary>> listDevices() try {
  return Instance::create().map([](const std::shared_ptr<Instance>& instance) {
    std::vector<DeviceSummary> summaries;
    std::ranges::transform(bestFirst(*instance), std::back_inserter(summaries), summaryOf);
    return summaries;
  });
} catch (const vk::SystemError& error) {
  return tl::unexpected(noVulkanDevice(error.code().message()));
}

Result<std::unique_ptr<Device>> Device::create(std::shared_ptr<Instance> instance,
                                               vk::SurfaceKHR window) try {
  for (const vk::PhysicalDevice candidate : bestFirst(*instance)) {
    if (const auto family = drawingFamily(candidate, window)) {
      vk::UniqueDevice made = makeDevice(candidate, *family, static_cast<bool>(window));
      std::unique_ptr<Device> device(
          new Device(candidate, *made, made->getQueue(*family, 0), *family));
      device->instance_ = std::move(instance);
      device->owned_ = std::move(made);
      return device;
    }
  }
  return tl::unexpected(noVulkanDevice("no installed driver has a device that can draw here"));
} catch (const vk::SystemError& error) {
  return tl::unexpected(noVulkanDevice(error.code().message()));
}

Result<std::unique_ptr<Device>> Device::borrow(vk::PhysicalDevice physical, vk::Device device,
                                               vk::Queue queue, std::uint32_t queueFamily) {
  if (!physical || !device || !queue)
    return fail(ErrorKind::kUsage,
                "A handle is null. Give a physical device, a device and a queue.");
  if (physical.getProperties().apiVersion < VK_API_VERSION_1_3)
    return tl::unexpected(noVulkanDevice("the host's device is older"));
  const auto families = physical.getQueueFamilyProperties();
  if (queueFamily >= families.size() ||
      !(families[queueFamily].queueFlags & vk::QueueFlagBits::eGraphics)) {
    return fail(ErrorKind::kUsage,
                "The queue family {} cannot draw. Give one with VK_QUEUE_GRAPHICS_BIT.",
                queueFamily);
  }
  return std::unique_ptr<Device>(new Device(physical, device, queue, queueFamily));
}

vk::PhysicalDeviceFeatures Device::featuresOf(vk::PhysicalDevice physical) {
  const vk::PhysicalDeviceFeatures has = physical.getFeatures();
  return {.independentBlend = has.independentBlend,
          .depthClamp = has.depthClamp,
          .depthBiasClamp = has.depthBiasClamp,
          .samplerAnisotropy = has.samplerAnisotropy,
          .textureCompressionBC = has.textureCompressionBC};
}

Device::Device(vk::PhysicalDevice physical, vk::Device device, vk::Queue queue,
               std::uint32_t queueFamily)
    : physical_(physical),
      properties_(physical.getProperties()),
      anisotropy_(featuresOf(physical).samplerAnisotropy == VK_TRUE),
      queueFamily_(queueFamily),
      device_(device),
      queue_(queue) {}

vk::UniqueDeviceMemory Device::allocate(const vk::MemoryRequirements& needs,
                                        vk::MemoryPropertyFlags properties) const {
  const vk::PhysicalDeviceMemoryProperties memory = physical_.getMemoryProperties();
  for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    if ((needs.memoryTypeBits >> type & 1) != 0 &&
        (memory.memoryTypes[type].propertyFlags & properties) == properties) {
      return device_.allocateMemoryUnique({.allocationSize = needs.size, .memoryTypeIndex = type});
    }
  }
  throw vk::OutOfDeviceMemoryError("no kind of memory suits");
}

}  // namespace tellurion::gpu
