#include "gpu/swapchain.h"

#include <algorithm>

namespace tellurion::gpu {
namespace {

// The shaders encode sRGB themselves.
vk::SurfaceFormatKHR plainFormat(const std::vector<vk::SurfaceFormatKHR>& offered) {
  const auto found = std::ranges::find_if(offered, [](const vk::SurfaceFormatKHR& format) {
    return format.format == vk::Format::eB8G8R8A8Unorm ||
           format.format == vk::Format::eR8G8B8A8Unorm ||
           format.format == vk::Format::eA2R10G10B10UnormPack32;
  });
  if (found == offered.end()) throw vk::FormatNotSupportedError("the window's colour format");
  return *found;
}

}  // namespace

Swapchain::Swapchain(const Device& device, vk::SurfaceKHR window)
    : device_(device),
      window_(window),
      acquired_{device->createSemaphoreUnique({}), device->createSemaphoreUnique({})} {}

std::optional<ImageRef> Swapchain::acquire(CommandRing& ring, glm::ivec2 size) {
  ring.current();  // Waits for the list that last used the semaphore.
  if (stale_ || frames_[0].image.size != size) rebuild(size);
  if (stale_) return std::nullopt;
  try {
    current_ =
        device_->acquireNextImageKHR(*swapchain_, UINT64_MAX, *acquired_[ring.index()]).value;
  } catch (const vk::OutOfDateKHRError&) {
    stale_ = true;
    return std::nullopt;
  }
  return frames_[current_].image;
}

void Swapchain::present(CommandRing& ring) {
  const Frame& frame = frames_[current_];
  ring.current().transition(frame.image, Use::kTarget, Use::kPresent);
  ring.submit(*acquired_[ring.index()], *frame.drawn);
  try {
    stale_ = device_.queue().presentKHR({.waitSemaphoreCount = 1,
                                         .pWaitSemaphores = &*frame.drawn,
                                         .swapchainCount = 1,
                                         .pSwapchains = &*swapchain_,
                                         .pImageIndices = &current_}) != vk::Result::eSuccess;
  } catch (const vk::OutOfDateKHRError&) {
    stale_ = true;
  }
}

void Swapchain::rebuild(glm::ivec2 size) {
  device_->waitIdle();
  const vk::SurfaceCapabilitiesKHR surface = device_.physical().getSurfaceCapabilitiesKHR(window_);
  const glm::uvec2 wanted(size);
  const vk::Extent2D extent{
      std::clamp(wanted.x, surface.minImageExtent.width, surface.maxImageExtent.width),
      std::clamp(wanted.y, surface.minImageExtent.height, surface.maxImageExtent.height)};
  stale_ = extent.width == 0 || extent.height == 0;
  if (stale_) return;

  const vk::SurfaceFormatKHR format = plainFormat(device_.physical().getSurfaceFormatsKHR(window_));
  frames_.clear();
  swapchain_ =
      device_->createSwapchainKHRUnique({.surface = window_,
                                         .minImageCount = std::max(surface.minImageCount, 2U),
                                         .imageFormat = format.format,
                                         .imageColorSpace = format.colorSpace,
                                         .imageExtent = extent,
                                         .imageArrayLayers = 1,
                                         .imageUsage = vk::ImageUsageFlagBits::eColorAttachment,
                                         .preTransform = surface.currentTransform,
                                         .presentMode = vk::PresentModeKHR::eFifo,
                                         .clipped = VK_TRUE,
                                         .oldSwapchain = *swapchain_});
  for (const vk::Image image : device_->getSwapchainImagesKHR(*swapchain_)) {
    Frame& frame = frames_.emplace_back();
    frame.image = {image, {}, format.format, {extent.width, extent.height}};
    frame.view = makeView(device_, frame.image);
    frame.image.view = *frame.view;
    frame.drawn = device_->createSemaphoreUnique({});
  }
}

}  // namespace tellurion::gpu
