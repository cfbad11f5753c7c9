#pragma once

#include "gpu/command_ring.h"

namespace tellurion::gpu {

// An image that the host of the library owns, and how to hand it back. The semaphores may be null.
struct HostImage {
  ImageRef image;
  vk::ImageLayout finalLayout;
  vk::Semaphore wait, signal;

  // Submits the ring's current list, which has drawn to the image. Whatever comes later on the
  // queue may then use it in any way.
  void handBack(CommandRing& ring) const {
    using Stage = vk::PipelineStageFlagBits2;
    using Access = vk::AccessFlagBits2;
    const vk::ImageMemoryBarrier2 barrier{
        .srcStageMask = Stage::eColorAttachmentOutput,
        .srcAccessMask = Access::eColorAttachmentWrite,
        .dstStageMask = Stage::eAllCommands,
        .dstAccessMask = Access::eMemoryRead | Access::eMemoryWrite,
        .oldLayout = vk::ImageLayout::eAttachmentOptimal,
        .newLayout = finalLayout,
        .image = image.image,
        .subresourceRange = image.whole()};
    ring.current()->pipelineBarrier2(
        {.imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &barrier});
    ring.submit(wait, signal);
  }
};

}  // namespace tellurion::gpu
