#pragma once

#include <unordered_map>

#include "assets/model.h"
#include "gpu/command_list.h"
#include "render/picture.h"

namespace tellurion {

assets::Texture plainTexture(Rgba colour);
// Outside any drawing. It is left in the general layout.
gpu::Texture uploadTexture(const gpu::Device& device, gpu::CommandList& commands,
                           const assets::Texture& texture);

// A model's meshes and maps on the device.
struct StoredModel {
  struct Level {
    std::uint32_t firstIndex, indices;
    float error;
  };
  struct Mesh {
    std::uint32_t firstVertex;
    std::vector<Level> levels;
  };

  std::shared_ptr<const assets::Model> model;
  gpu::Buffer vertices, indices;
  std::vector<Mesh> meshes;
  std::vector<gpu::Texture> textures;
  vk::UniqueDescriptorPool pool;
  std::vector<vk::DescriptorSet> maps;    // Set 1 of models/material.glsl, for each material.
  Quality quality;                        // That they are filtered for.
  std::uint32_t index = 0, restPose = 0;  // Where it is among this frame's models, and poses.
};

// Keeps on the device the models that a stage has.
class ModelStore {
 public:
  explicit ModelStore(const gpu::Device& device);

  // Uploads what is new and drops what is gone, outside any drawing.
  void update(gpu::CommandList& commands,
              std::span<const std::shared_ptr<const assets::Model>> models, Quality quality);

  StoredModel& operator[](const assets::Model* model) const { return *stored_.at(model); }

 private:
  std::shared_ptr<StoredModel> upload(gpu::CommandList& commands,
                                      const std::shared_ptr<const assets::Model>& model,
                                      Quality quality);
  void describeMaps(gpu::CommandList& commands, StoredModel& stored);

  const gpu::Device& device_;
  vk::UniqueDescriptorSetLayout layout_;
  std::map<std::pair<Quality, bool>, vk::UniqueSampler> samplers_;
  std::optional<gpu::Texture> white_, level_;  // In place of the maps that a material lacks.
  std::unordered_map<const assets::Model*, std::shared_ptr<StoredModel>> stored_;
};

}  // namespace tellurion
