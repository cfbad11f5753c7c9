// Buffers and images that own their memory. They are few and large, so each has its own allocation.
#pragma once

#include <glm/vec2.hpp>

#include "gpu/device.h"

namespace tellurion::gpu {

enum class Memory { kDevice, kUpload, kReadBack };

class Buffer {
 public:
  Buffer(const Device& device, std::size_t size, vk::BufferUsageFlags usage, Memory memory);

  vk::Buffer handle() const { return *buffer_; }
  std::size_t size() const { return size_; }
  std::byte* mapped() const { return mapped_; }  // Null in device memory.

 private:
  vk::UniqueDeviceMemory memory_;
  vk::UniqueBuffer buffer_;
  std::size_t size_;
  std::byte* mapped_ = nullptr;
};

// An image as the passes see it, whether a Texture or a window owns it.
struct ImageRef {
  vk::Image image;
  vk::ImageView view;
  vk::Format format;
  glm::ivec2 size;
  vk::SampleCountFlagBits samples = vk::SampleCountFlagBits::e1;

  vk::ImageSubresourceRange whole() const;
  bool hasStencil() const { return format == vk::Format::eD32SfloatS8Uint; }
};

vk::UniqueImageView makeView(const Device& device, const ImageRef& image,
                             vk::ImageViewType type = vk::ImageViewType::e2D);

struct TextureSpec {
  vk::Format format;
  glm::ivec2 size;
  vk::ImageUsageFlags usage;
  vk::SampleCountFlagBits samples = vk::SampleCountFlagBits::e1;
  std::uint32_t mipLevels = 1;
  std::uint32_t layers = 1;  // More than one makes an array.
  std::uint32_t slices = 1;  // More than one makes a 3D texture.

  bool operator==(const TextureSpec&) const = default;
};

class Texture {
 public:
  Texture(const Device& device, const TextureSpec& spec);

  const TextureSpec& spec() const { return spec_; }
  ImageRef ref() const { return {*image_, *view_, spec_.format, spec_.size, spec_.samples}; }

 private:
  TextureSpec spec_;
  vk::UniqueDeviceMemory memory_;
  vk::UniqueImage image_;
  vk::UniqueImageView view_;
};

struct SamplerSpec {
  vk::Filter filter = vk::Filter::eNearest;
  vk::SamplerMipmapMode mips = vk::SamplerMipmapMode::eNearest;
  float anisotropy = 1;  // Lowered to what the device has.
  float mipBias = 0;
  bool repeats = false;   // Or else it clamps to the edge.
  bool compares = false;  // For a shadow sampler: 1 where the given depth is as near or nearer.
};

vk::UniqueSampler makeSampler(const Device& device, const SamplerSpec& spec = {});

}  // namespace tellurion::gpu
