#pragma once

#include "gpu/command_ring.h"

namespace tellurion::gpu {

// A window's images. It follows the window's size.
class Swapchain {
 public:
  Swapchain(const Device& device, vk::SurfaceKHR window);

  // The image for the ring's current list to draw to. Nothing while the window has no area, or is
  // being resized. The window's own size overrules `size`.
  std::optional<ImageRef> acquire(CommandRing& ring, glm::ivec2 size);

  // Submits the current list, and shows the image.
  void present(CommandRing& ring);

 private:
  struct Frame {
    ImageRef image;
    vk::UniqueImageView view;
    vk::UniqueSemaphore drawn;
  };

  void rebuild(glm::ivec2 size);

  const Device& device_;
  vk::SurfaceKHR window_;
  vk::UniqueSwapchainKHR swapchain_;
  std::vector<Frame> frames_;
  std::array<vk::UniqueSemaphore, 2> acquired_;  // One for each of the ring's lists.
  std::uint32_t current_ = 0;
  bool stale_ = true;
};

}  // namespace tellurion::gpu
