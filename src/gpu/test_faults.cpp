#include "gpu/test_faults.h"

#include <dlfcn.h>
#include <vulkan/vulkan_core.h>

namespace tellurion::gpu {

TestFaults& testFaults() {
  static TestFaults faults;
  return faults;
}

}  // namespace tellurion::gpu

using tellurion::gpu::testFaults;

#define LOADERS(name) reinterpret_cast<PFN_##name>(dlsym(RTLD_NEXT, #name))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

VkResult vkCreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                        const VkAllocationCallbacks* allocator, VkDevice* device) {
  if (testFaults().noDevices) return VK_ERROR_INITIALIZATION_FAILED;
  ++testFaults().devicesMade;
  return LOADERS(vkCreateDevice)(physical, info, allocator, device);
}

void vkDestroyDevice(VkDevice device, const VkAllocationCallbacks* allocator) {
  testFaults().deviceLost = false;
  LOADERS(vkDestroyDevice)(device, allocator);
}

VkResult vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo* work, VkFence fence) {
  if (testFaults().deviceLost) return VK_ERROR_DEVICE_LOST;
  // As with a real fault, the work is accepted, and whichever call comes next fails.
  if (testFaults().submissionsLeft >= 0) {
    const int left = testFaults().submissionsLeft--;
    if (left == 0) testFaults().deviceLost = true;
  }
  return LOADERS(vkQueueSubmit)(queue, count, work, fence);
}

VkResult vkWaitForFences(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 all,
                         uint64_t timeout) {
  if (testFaults().deviceLost) return VK_ERROR_DEVICE_LOST;
  return LOADERS(vkWaitForFences)(device, count, fences, all, timeout);
}

// The real driver is still at work, and must finish before what it uses is destroyed.
VkResult vkQueueWaitIdle(VkQueue queue) {
  const VkResult result = LOADERS(vkQueueWaitIdle)(queue);
  return testFaults().deviceLost ? VK_ERROR_DEVICE_LOST : result;
}

VkResult vkAcquireNextImageKHR(VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout,
                               VkSemaphore semaphore, VkFence fence, uint32_t* index) {
  if (testFaults().surfaceLost) return VK_ERROR_SURFACE_LOST_KHR;
  return LOADERS(vkAcquireNextImageKHR)(device, swapchain, timeout, semaphore, fence, index);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
