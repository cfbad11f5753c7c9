#pragma once

#include <unordered_map>

#include "gpu/pipeline.h"
#include "render/scene_frame.h"
#include "render/shading/shading.h"

namespace tellurion {

// A user's shader, ready to draw with in this frame.
struct StoredShader {
  using Pipelines = std::map<int, gpu::Pipeline>;  // By a key of the caller's.

  // Binds its parameters and pictures, for any of its pipelines.
  void use(gpu::CommandList& commands, const gpu::Pipeline& pipeline);

  const UserShader* shader = nullptr;
  Pipelines* pipelines = nullptr;  // They last for as long as its code is in use.
  std::vector<gpu::Resource> resources;
  std::optional<gpu::Pipeline::Set> set;
};

// Keeps on the device the shaders of one kind that Picture::shading has, and their pictures.
class ShaderStore {
 public:
  ShaderStore(const gpu::Device& device, ShaderKind kind);

  // Once a frame, outside any drawing.
  void prepare(const SceneFrame& frame);

  // By its place in Shading::shaders.
  StoredShader& operator[](std::uint32_t index) { return stored_[index]; }

 private:
  struct Code {
    std::shared_ptr<const ShaderProgram> program;
    StoredShader::Pipelines pipelines;
  };
  struct Uploaded {
    std::shared_ptr<const assets::Texture> source;
    gpu::Texture texture;
  };

  vk::DescriptorImageInfo describe(gpu::CommandList& commands,
                                   const std::shared_ptr<const assets::Texture>& picture);

  const gpu::Device& device_;
  ShaderKind kind_;
  vk::UniqueSampler sampler_;
  std::unordered_map<const ShaderProgram*, std::shared_ptr<Code>> codes_;
  std::unordered_map<const assets::Texture*, std::shared_ptr<Uploaded>> pictures_;
  std::vector<StoredShader> stored_;
  std::vector<float> numbers_;
};

}  // namespace tellurion
