#pragma once

#include "gpu/pipeline.h"
#include "render/markers/sprite.h"

namespace tellurion {

// Lays sprites over the finished picture, the first at the bottom, from one atlas.
class SpritePass {
 public:
  explicit SpritePass(const gpu::Device& device);

  // Uploads the images that are new. Call it before drawing begins.
  void prepare(gpu::CommandList& commands, std::span<const Sprite> sprites, glm::ivec2 picture);
  void record(gpu::CommandList& commands);

 private:
  // Finds room for each image that has none, on shelves. False if the atlas is full.
  bool shelve(std::span<const Sprite> sprites, std::vector<const SpriteImage*>& added);

  struct Shelf {
    int top, height, used;
  };
  struct Batch {
    std::uint32_t vertices;
    bool turned;
  };

  const gpu::Device& device_;
  gpu::Pipeline pipeline_;
  vk::UniqueSampler exact_, filtered_;
  std::shared_ptr<gpu::Texture> texture_;
  int side_ = 1024;
  std::uint32_t atlas_;
  std::vector<Shelf> shelves_;
  vk::DescriptorBufferInfo vertices_;
  std::vector<Batch> batches_;
};

}  // namespace tellurion
