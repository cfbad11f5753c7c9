#pragma once

#include <optional>
#include <span>

#include "gpu/published.h"
#include "gpu/resources.h"

namespace tellurion::gpu {

// The images that a pass draws to: a window's, a texture, or several.
struct Targets {
  struct Colour {
    ImageRef image;
    std::optional<std::array<float, 4>> clear;  // Without it, every pixel must be drawn.
    std::optional<ImageRef> resolve;            // Receives the mean of the samples.
    bool kept = false;                          // Drawing goes on from what finishDrawing left.
  };
  // The first two clear it to 0, which is infinitely far. The others take it from finishDrawing.
  enum class DepthUse : std::uint8_t {
    kScratch,
    kStored,
    kKept,
    kReadOnly,  // It is tested, and shaders may sample it meanwhile.
  };
  std::vector<Colour> colours;  // None for a pass that draws only depth.
  std::optional<ImageRef> depth;
  // If set, sampleDepth may be called, and gives this: `depth` itself, or one of its samples.
  std::optional<ImageRef> sampledDepth;
  DepthUse depthUse = DepthUse::kScratch;

  const ImageRef& first() const { return colours.empty() ? *depth : colours[0].image; }
};

// An image that finishDrawing has left, for a shader.
inline vk::DescriptorImageInfo sampled(const ImageRef& image, vk::Sampler sampler) {
  return {sampler, image.view, vk::ImageLayout::eReadOnlyOptimal};
}

struct PassTime {
  std::string name;
  double milliseconds;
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
            std::uint32_t layer = 0, std::uint32_t mipLevel = 0, glm::ivec2 topLeft = glm::ivec2(0),
            std::uint32_t slices = 1);
  void copy(const ImageRef& source, const Buffer& buffer) const;

  // Pipelines bound until endDrawing are made to suit them.
  void beginDrawing(Targets targets);
  void drawIndexed(std::uint32_t indices, std::uint32_t firstIndex, std::uint32_t firstVertex);
  // Goes on drawing to the colours alone, so that shaders can read the depth so far.
  ImageRef sampleDepth();
  void endDrawing() const { commands_.endRendering(); }
  // Ends it, and leaves the targets ready to be sampled or kept.
  void finishDrawing() const;
  const Targets& targets() const { return targets_; }

  // What any pipeline may use without being given it, until the list is begun again.
  Published& published() { return published_; }

  // While passes are timed, each mark ends the one that it names. Timing slows a software driver.
  void timePasses();
  void mark(const char* pass);
  std::vector<PassTime> passTimes() const;  // Once the list has run.

 private:
  void startRendering(bool resuming) const;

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
  Published published_;
  vk::UniqueQueryPool marks_;
  std::vector<const char*> marked_;  // Empty unless passes are timed.
  Targets targets_;
  std::uint32_t triangles_ = 0, batches_ = 0;
};

}  // namespace tellurion::gpu
