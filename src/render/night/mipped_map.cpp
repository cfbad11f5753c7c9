#include "render/night/mipped_map.h"

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <bit>

namespace tellurion {
namespace {

std::uint8_t meanOf(int a, int b, int c, int d) {
  return static_cast<std::uint8_t>((a + b + c + d + 2) / 4);
}

glm::vec4 meanOf(const glm::vec4& a, const glm::vec4& b, const glm::vec4& c, const glm::vec4& d) {
  return (a + b + c + d) / 4.0F;
}

Rgba meanOf(Rgba a, Rgba b, Rgba c, Rgba d) {
  return {meanOf(a.r, b.r, c.r, d.r), meanOf(a.g, b.g, c.g, d.g), meanOf(a.b, b.b, c.b, d.b),
          meanOf(a.a, b.a, c.a, d.a)};
}

// A single row stays one.
template <class Texel>
Raster<Texel> halved(const Raster<Texel>& fine) {
  Raster<Texel> coarse(fine.width / 2, std::max(fine.height / 2, 1));
  for (int y = 0; y < coarse.height; ++y) {
    const int top = y * fine.height / coarse.height;
    const int bottom = std::min(top + 1, fine.height - 1);
    for (int x = 0; x < coarse.width; ++x) {
      const int left = x * fine.width / coarse.width;
      coarse.at(x, y) = meanOf(fine.at(left, top), fine.at(left + 1, top), fine.at(left, bottom),
                               fine.at(left + 1, bottom));
    }
  }
  return coarse;
}

template <class Texel>
const std::vector<Texel>& stored(const Raster<Texel>& level) {
  return level.pixels;
}

std::vector<std::uint64_t> stored(const Raster<glm::vec4>& level) {
  std::vector<std::uint64_t> halves(level.pixels.size());
  std::ranges::transform(level.pixels, halves.begin(), glm::packHalf4x16);
  return halves;
}

template <class Texel>
void fill(gpu::CommandList& commands, const gpu::Texture& texture, Raster<Texel> level) {
  commands.transition(texture.ref(), gpu::Use::kNothing, gpu::Use::kPool);
  for (std::uint32_t mip = 0; mip < texture.spec().mipLevels; ++mip) {
    if (mip > 0) level = halved(level);
    const auto& texels = stored(level);
    commands.copy(std::as_bytes(std::span(texels)), {level.width, level.height}, texture.ref(), 0,
                  mip);
  }
  commands.transition(texture.ref(), gpu::Use::kPool, gpu::Use::kSampled);
}

}  // namespace

MippedMap::MippedMap(const gpu::Device& device, vk::Format format, glm::ivec2 size)
    : texture_(device,
               {.format = format,
                .size = size,
                .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst,
                .mipLevels = static_cast<std::uint32_t>(std::bit_width(
                    static_cast<unsigned>(size.y == 1 ? size.x : std::min(size.x, size.y))))}),
      sampler_(gpu::makeSampler(device, {.filter = vk::Filter::eLinear,
                                         .mips = vk::SamplerMipmapMode::eLinear,
                                         .repeats = true})) {}

MippedMap::MippedMap(const gpu::Device& device, gpu::CommandList& commands,
                     Raster<std::uint8_t> grey)
    : MippedMap(device, vk::Format::eR8Unorm, {grey.width, grey.height}) {
  fill(commands, texture_, std::move(grey));
}

MippedMap::MippedMap(const gpu::Device& device, gpu::CommandList& commands,
                     Raster<glm::vec4> values)
    : MippedMap(device, vk::Format::eR16G16B16A16Sfloat, {values.width, values.height}) {
  fill(commands, texture_, std::move(values));
}

MippedMap::MippedMap(const gpu::Device& device, gpu::CommandList& commands, Image colours)
    : MippedMap(device, vk::Format::eR8G8B8A8Unorm, {colours.width, colours.height}) {
  fill(commands, texture_, std::move(colours));
}

}  // namespace tellurion
