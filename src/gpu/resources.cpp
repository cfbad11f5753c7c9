#include "gpu/resources.h"

namespace tellurion::gpu {

Buffer::Buffer(const Device& device, std::size_t size, vk::BufferUsageFlags usage, Memory memory)
    : buffer_(device->createBufferUnique({.size = size, .usage = usage})), size_(size) {
  using Property = vk::MemoryPropertyFlagBits;
  vk::MemoryPropertyFlags properties = Property::eHostVisible | Property::eHostCoherent;
  if (memory == Memory::kDevice) properties = Property::eDeviceLocal;
  if (memory == Memory::kReadBack) properties |= Property::eHostCached;
  memory_ = device.allocate(device->getBufferMemoryRequirements(*buffer_), properties);
  device->bindBufferMemory(*buffer_, *memory_, 0);
  if (memory != Memory::kDevice) {
    mapped_ = static_cast<std::byte*>(device->mapMemory(*memory_, 0, VK_WHOLE_SIZE));
  }
}

vk::ImageSubresourceRange ImageRef::whole() const {
  using Aspect = vk::ImageAspectFlagBits;
  const bool depth = format == vk::Format::eD32Sfloat || format == vk::Format::eD16Unorm;
  return {.aspectMask = hasStencil() ? Aspect::eDepth | Aspect::eStencil
                        : depth      ? Aspect::eDepth
                                     : Aspect::eColor,
          .levelCount = VK_REMAINING_MIP_LEVELS,
          .layerCount = VK_REMAINING_ARRAY_LAYERS};
}

vk::UniqueImageView makeView(const Device& device, const ImageRef& image, vk::ImageViewType type) {
  return device->createImageViewUnique({.image = image.image,
                                        .viewType = type,
                                        .format = image.format,
                                        .subresourceRange = image.whole()});
}

Texture::Texture(const Device& device, const TextureSpec& spec) : spec_(spec) {
  const glm::uvec2 size(spec.size);
  const bool solid = spec.slices > 1;
  image_ = device->createImageUnique({.imageType = solid ? vk::ImageType::e3D : vk::ImageType::e2D,
                                      .format = spec.format,
                                      .extent = {size.x, size.y, spec.slices},
                                      .mipLevels = spec.mipLevels,
                                      .arrayLayers = spec.layers,
                                      .samples = spec.samples,
                                      .usage = spec.usage});
  memory_ = device.allocate(device->getImageMemoryRequirements(*image_),
                            vk::MemoryPropertyFlagBits::eDeviceLocal);
  device->bindImageMemory(*image_, *memory_, 0);
  using Type = vk::ImageViewType;
  view_ = makeView(device, ref(), solid ? Type::e3D : spec.layers > 1 ? Type::e2DArray : Type::e2D);
}

vk::UniqueSampler makeSampler(const Device& device, const SamplerSpec& spec) {
  const float anisotropy = std::min(spec.anisotropy, device.maxAnisotropy());
  const auto beyond =
      spec.repeats ? vk::SamplerAddressMode::eRepeat : vk::SamplerAddressMode::eClampToEdge;
  return device->createSamplerUnique({.magFilter = spec.filter,
                                      .minFilter = spec.filter,
                                      .mipmapMode = spec.mips,
                                      .addressModeU = beyond,
                                      .addressModeV = beyond,
                                      .addressModeW = beyond,
                                      .mipLodBias = spec.mipBias,
                                      .anisotropyEnable = anisotropy > 1,
                                      .maxAnisotropy = anisotropy,
                                      .compareEnable = spec.compares,
                                      .compareOp = vk::CompareOp::eGreaterOrEqual,
                                      .maxLod = VK_LOD_CLAMP_NONE});
}

}  // namespace tellurion::gpu
