#include "gpu/read_back.h"

namespace tellurion::gpu {

std::shared_ptr<const Buffer> copyToHost(const Device& device, CommandList& commands,
                                         const ImageRef& image, std::size_t texelBytes) {
  auto buffer = std::make_shared<Buffer>(device, texelBytes * image.size.x * image.size.y,
                                         vk::BufferUsageFlagBits::eTransferDst, Memory::kReadBack);
  commands.transition(image, Use::kSampled, Use::kCopySource);
  commands.copy(image, *buffer);
  commands.transition(image, Use::kCopySource, Use::kSampled);
  commands.separateCopiesAndDraws();
  commands.keepUntilDone(buffer);
  return buffer;
}

void runSoFar(const Device& device, CommandList& commands) {
  const vk::CommandBuffer recorded = *commands.operator->();
  recorded.end();
  device.queue().submit(vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &recorded});
  device.queue().waitIdle();
  recorded.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
}

}  // namespace tellurion::gpu
