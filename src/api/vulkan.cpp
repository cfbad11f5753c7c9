#include "tellurion/vulkan.h"

#include "api/open_view.h"
#include "gpu/host_image.h"

namespace tellurion::api {
namespace {

Frame drawTo(View& view, const VulkanTarget& target, bool complete) {
  if (target.image == VK_NULL_HANDLE || target.view == VK_NULL_HANDLE)
    impl::misuse("The target's image or view is null. Give both.");
  constexpr std::array kFormats{VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_B8G8R8A8_UNORM,
                                VK_FORMAT_A2R10G10B10_UNORM_PACK32,
                                VK_FORMAT_A2B10G10R10_UNORM_PACK32};
  if (std::ranges::count(kFormats, target.format) == 0) {
    impl::misuse(
        "The target's format, {}, will not do. Give a UNORM view of 8 or 10 bits a channel. An "
        "SRGB image needs VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT for that.",
        static_cast<int>(target.format));
  }
  if (target.finalLayout == VK_IMAGE_LAYOUT_UNDEFINED ||
      target.finalLayout == VK_IMAGE_LAYOUT_PREINITIALIZED)
    impl::misuse("No image can be left in that layout. Give the one that its next use needs.");

  const gpu::HostImage image{{target.image,
                              target.view,
                              static_cast<vk::Format>(target.format),
                              {target.width, target.height}},
                             static_cast<vk::ImageLayout>(target.finalLayout),
                             target.wait,
                             target.signal};
  impl::OpenView& open = *impl::Access::stateOf(view);
  const auto locked = open.lock();
  open.resize(image.image.size);
  return open.draw(complete, &image);
}

}  // namespace

VkPhysicalDeviceFeatures vulkanFeaturesFor(VkPhysicalDevice physicalDevice) {
  return gpu::Device::featuresOf(physicalDevice);
}

Globe globeOn(const VulkanDevice& device, const World& world, const GlobeSetup& setup) {
  return impl::Access::make<Globe>(std::make_shared<impl::OpenGlobe>(
      world, setup,
      impl::orThrow(gpu::Device::borrow(device.physicalDevice, device.device, device.queue,
                                        device.queueFamily))));
}

Frame drawInto(View& view, const VulkanTarget& target) {
  return drawTo(view, target, /*complete=*/false);
}

Frame drawCompleteInto(View& view, const VulkanTarget& target) {
  return drawTo(view, target, /*complete=*/true);
}

}  // namespace tellurion::api
