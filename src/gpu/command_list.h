#pragma once

#include <optional>
#include <span>

#include "gpu/resources.h"

namespace tellurion::gpu {

// The images that a pass draws to: a window's, a texture, or several.
struct Targets {
  struct Colour {
    ImageRef image;
    std::optional<std::array<float, 4>> clear;  // Without it, every pixel must be drawn.
    std::optional<ImageRef> resolve;            // Receives the mean of the samples.
  };
  std::vector<Colour> colours;
  std::optional<ImageRef> depth;  // Cleared to 0, which is infinitely far.
  // If set, sampleDepth may be called, and gives this: `depth` itself, or one of its samples.
  std::optional<ImageRef> sampledDepth;
};

// What an image is about to be used for.
enum class Use { kNothing, kTarget, kSampled, kCopySource, kPresent, kPool };

// One submission's commands, and the memory that lives exactly as long.
class CommandList {
 public:
  explicit CommandList(const Device& device);

  // Waits for the earlier submission, if there was one, and starts afresh.
  void begin();
  void submit(vk::Semaphore wait = {}, vk::Semaphore signal = {});
  void wait() const;

  const vk::CommandBuffer* operator->() const { return &commands_; }

  // Copies bytes to where the device can read them, as uniforms, storage, vertices or the source of
  // a copy.
  vk::DescriptorBufferInfo stage(std::span<const std::byte> bytes);
  vk::DescriptorSet allocate(vk::DescriptorSetLayout layout);
  void keepUntilDone(std::shared_ptr<void> resource) { kept_.push_back(std::move(resource)); }

  // From kNothing discards the contents. A pool stays in one layout for copies and sampling.
  void transition(const ImageRef& image, Use from, Use to) const;
  // Orders copies and the drawing that reads them, in both directions.
  void separateCopiesAndDraws() const;

  void copy(std::span<const std::byte> bytes, vk::Buffer buffer, std::size_t offset);
  void copy(std::span<const std::byte> texels, glm::ivec2 size, const ImageRef& pool,
            std::uint32_t layer = 0, std::uint32_t mipLevel = 0,
            glm::ivec2 topLeft = glm::ivec2(0));
  void copy(const ImageRef& source, const Buffer& buffer) const;

  // Discards what the targets held. Pipelines bound until endDrawing are made to suit them.
  void beginDrawing(Targets targets);
  void drawIndexed(std::uint32_t indices, std::uint32_t firstIndex, std::uint32_t firstVertex);
  // Goes on drawing to the colours alone, so that shaders can read the depth so far.
  ImageRef sampleDepth();
  void endDrawing() const { commands_.endRendering(); }
  const Targets& targets() const { return targets_; }

 private:
  void startRendering(Use before) const;

  const Device& device_;
  vk::UniqueCommandPool pool_;
  vk::CommandBuffer commands_;
  vk::UniqueFence done_;
  bool submitted_ = false;
  std::vector<vk::UniqueDescriptorPool> descriptors_;
  std::size_t descriptorSets_ = 0;
  vk::UniqueQueryPool timestamps_;  // Only on a software driver.
  std::uint32_t timestampsUsed_ = 0;
  std::vector<Buffer> staging_;
  std::size_t stagingBuffer_ = 0, stagingUsed_ = 0;
  std::vector<std::shared_ptr<void>> kept_;
  Targets targets_;
  std::uint32_t triangles_ = 0, batches_ = 0;
};

}  // namespace tellurion::gpu
