#include "render/terrain/tile_pools.h"

namespace tellurion {
namespace {

// Not the sRGB format, which lavapipe filters on a far slower path.
constexpr vk::Format kColourFormat = vk::Format::eR8G8B8A8Unorm;

template <class Element>
std::span<const std::byte> bytesOf(const std::vector<Element>& elements) {
  return std::as_bytes(std::span(elements));
}

void copyMips(gpu::CommandList& commands, const MipChain& chain, const gpu::Texture& page,
              std::uint32_t slot) {
  for (std::uint32_t level = 0; level < kMipLevels; ++level) {
    const Image& image = *chain[level];
    commands.copy(bytesOf(image.pixels), {image.width, image.height}, page.ref(),
                  slot % TilePools::kPageSlots, level);
  }
}

}  // namespace

void TilePools::uploadImagery(std::uint32_t slot, const MipChain& colours) {
  while (imagery_.size() <= slot / kPageSlots)
    imagery_.push_back(newPage(kColourFormat, kMipLevels));
  copyMips(commandsToFill(&imagery_, slot), colours, imagery_[slot / kPageSlots], slot);
}

void TilePools::uploadHeights(std::uint32_t slot, const HeightTile& heights,
                              const MipChain& relief) {
  while (heights_.size() <= slot / kPageSlots) {
    heights_.push_back({newPage(vk::Format::eR32Sfloat, 1), newPage(kColourFormat, kMipLevels)});
  }
  const HeightsPage& page = heights_[slot / kPageSlots];
  gpu::CommandList& commands = commandsToFill(&heights_, slot);
  const Raster<float>& samples = heights.grid().samples;
  commands.copy(bytesOf(samples.pixels), {samples.width, samples.height}, page.heights.ref(),
                slot % kPageSlots);
  copyMips(commands, relief, page.relief, slot);
}

void TilePools::uploadMesh(std::uint32_t slot, const TileMesh& mesh) {
  constexpr std::size_t kVertexBytes = kMaxMeshVertices * sizeof(MeshVertex);
  constexpr std::size_t kIndexBytes = kMaxMeshIndices * sizeof(std::uint16_t);
  using Usage = vk::BufferUsageFlagBits;
  const auto buffer = [this](std::size_t slotBytes, Usage usage) {
    return gpu::Buffer(device_, slotBytes * kPageSlots, usage | Usage::eTransferDst,
                       gpu::Memory::kDevice);
  };
  if (!meshes_.contains(slot / kPageSlots)) {
    meshes_.emplace(slot / kPageSlots, MeshPage{buffer(kVertexBytes, Usage::eVertexBuffer),
                                                buffer(kIndexBytes, Usage::eIndexBuffer)});
  }
  const MeshPage& page = meshPageOf(slot);
  gpu::CommandList& commands = commandsToFill(&meshes_, slot);
  commands.copy(bytesOf(mesh.vertices), page.vertices.handle(), slot % kPageSlots * kVertexBytes);
  commands.copy(bytesOf(mesh.indices), page.indices.handle(), slot % kPageSlots * kIndexBytes);
}

void TilePools::finishUploads() {
  ring_.current().separateCopiesAndDraws();
  filled_.clear();
}

gpu::CommandList& TilePools::commandsToFill(const void* pages, std::uint32_t slot) {
  // Copies are unordered, so two into one slot need a barrier between them.
  if (filled_.contains({pages, slot})) finishUploads();
  filled_.emplace(pages, slot);
  return ring_.current();
}

gpu::Texture TilePools::newPage(vk::Format format, std::uint32_t mipLevels) {
  gpu::Texture page(
      device_, {.format = format,
                .size = glm::ivec2(kTileSpan),
                .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst,
                .mipLevels = mipLevels,
                .layers = kPageSlots});
  ring_.current().transition(page.ref(), gpu::Use::kNothing, gpu::Use::kPool);
  return page;
}

}  // namespace tellurion
