// Drawing on the host's own Vulkan device, into its own images.
#pragma once

#include <vulkan/vulkan_core.h>

#include "tellurion/view.h"

namespace tellurion::api {

// The optional features that the host must enable: those that are used, of those that the device
// has. It must enable synchronization2 and dynamicRendering too. No extension is needed.
TELLURION_API VkPhysicalDeviceFeatures vulkanFeaturesFor(VkPhysicalDevice physicalDevice);

// Of an instance of Vulkan 1.3. They must outlast the globe and its views. Any call on those, and
// their destructors, may submit to the queue or wait for it: no other thread may use it meanwhile.
struct VulkanDevice {
  VkPhysicalDevice physicalDevice = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  VkQueue queue = VK_NULL_HANDLE;
  std::uint32_t queueFamily = 0;  // It has VK_QUEUE_GRAPHICS_BIT.
};

TELLURION_API Globe globeOn(const VulkanDevice& device, const World& world,
                            const GlobeSetup& setup = {});

// A 2D image of one sample, level and layer, with VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT. It may be in
// any layout, since every pixel is replaced.
struct VulkanTarget {
  VkImage image = VK_NULL_HANDLE;
  VkImageView view = VK_NULL_HANDLE;
  // The view's: R8G8B8A8, B8G8R8A8, A2R10G10B10 or A2B10G10R10, as UNORM. What is written is sRGB.
  VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
  int width = 0, height = 0;
  VkImageLayout finalLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
  // Binary semaphores, either of which may be null. Work on the same queue needs none: drawing
  // comes after all that was submitted before, and before all that is submitted after.
  VkSemaphore wait = VK_NULL_HANDLE, signal = VK_NULL_HANDLE;
};

// As View::draw and View::drawComplete, after resizing the view to the target. They return once the
// work is submitted. The view then has depth and picks, but no colours of its own.
TELLURION_API Frame drawInto(View& view, const VulkanTarget& target);
TELLURION_API Frame drawCompleteInto(View& view, const VulkanTarget& target);

}  // namespace tellurion::api
