#include "render/terrain/terrain_pass.h"

#include "render/terrain/terrain_params.h"
#include "shaders/terrain.frag.h"
#include "shaders/terrain.vert.h"

namespace tellurion {
namespace {

constexpr std::uint32_t kPageSlots = TilePools::kPageSlots;

gpu::PipelineSpec terrainPipeline() {
  return {.vertex = kTerrainVert,
          .fragment = kTerrainFrag,
          .blocks = {glsl::FrameParams::layout(), glsl::TileParams::layout()},
          .attributes = {{"position", vk::Format::eR32G32B32Sfloat, offsetof(MeshVertex, position)},
                         {"up", vk::Format::eR32G32B32Sfloat, offsetof(MeshVertex, up)},
                         {"gridAndSkirt", vk::Format::eR8G8B8A8Uint, offsetof(MeshVertex, grid)}},
          .vertexBytes = sizeof(MeshVertex),
          .options = {"kLit", "kHdrTarget", "kShowLevels", "kShowUnknown"},
          .depth = gpu::Depth::kNearest};
}

// Where a tile lies in the slot that holds it or its ancestor.
glm::vec4 placeInPool(const TileKey& key, const TileKey& held, std::uint32_t slot) {
  const SubRectangle part = rectangleIn(held, key);
  const glm::dvec3 texels(part.offset * double{kTileSize} + double{kTileBorder},
                          part.scale * kTileSize);
  return {texels / double{kTileSpan}, slot % kPageSlots};
}

glsl::TileParams tileParams(const DrawnTile& tile, const Ecef& eye) {
  const glm::dvec3 centre = tile.shape->mesh->centre - eye;
  const HeightTile& heights = *tile.shape->heights;
  const HeightGrid& grid = heights.grid();
  const SubRectangle part = rectangleIn(heights.key(), tile.key);
  return {.imagery = placeInPool(tile.key, tile.imagery, tile.imagerySlot),
          .relief = placeInPool(tile.key, heights.key(), tile.heightsSlot),
          .heights = {grid.origin + part.offset * grid.cells, part.scale * grid.cells,
                      tile.heightsSlot % kPageSlots},
          .centre = centre,
          .skirtMetres = tile.skirtMetres,
          .centreRemainder = centre - glm::dvec3(glm::vec3(centre)),
          .zoom = static_cast<float>(tile.key.zoom())};
}

}  // namespace

TerrainPass::TerrainPass(const gpu::Device& device)
    : pipeline_(device, terrainPipeline()),
      unfiltered_(gpu::makeSampler(device)),
      // The bias rounds to the finer mip, so that a texel never covers more than a pixel.
      filtered_{
          gpu::makeSampler(device, {vk::Filter::eLinear, vk::SamplerMipmapMode::eNearest, 1, -0.5}),
          gpu::makeSampler(device, {vk::Filter::eLinear, vk::SamplerMipmapMode::eLinear, 4}),
          gpu::makeSampler(device, {vk::Filter::eLinear, vk::SamplerMipmapMode::eLinear, 16})} {}

void TerrainPass::record(const SceneFrame& frame, const TilePools& pools) {
  gpu::CommandList& commands = frame.commands;
  const Picture& picture = frame.picture;
  pipeline_.bind(commands, {picture.light != Light::kFlat, frame.isHdr(), picture.showLevels,
                            picture.showUnknown});
  pipeline_.use(commands, pipeline_.describe(commands, {{"frame", frame.uniforms}}));

  const vk::Sampler filtered = *filtered_[static_cast<std::size_t>(frame.quality)];
  const auto sampled = [](const gpu::Texture& page, vk::Sampler sampler) {
    return vk::DescriptorImageInfo{sampler, page.ref().view, vk::ImageLayout::eGeneral};
  };
  std::vector<gpu::Pipeline::Set> imagerySets;
  std::vector<gpu::Pipeline::Set> heightsSets;
  for (const gpu::Texture& page : pools.imagery()) {
    imagerySets.push_back(pipeline_.describe(commands, {{"imagery", sampled(page, filtered)}}));
  }
  for (const TilePools::HeightsPage& page : pools.heights()) {
    heightsSets.push_back(
        pipeline_.describe(commands, {{"heights", sampled(page.heights, *unfiltered_)},
                                      {"relief", sampled(page.relief, filtered)}}));
  }

  const DrawnTile* previous = nullptr;
  for (const DrawnTile& tile : frame.snapshot.tiles()) {
    const auto onNewPage = [&](std::uint32_t DrawnTile::*slot) {
      return previous == nullptr || previous->*slot / kPageSlots != tile.*slot / kPageSlots;
    };
    if (onNewPage(&DrawnTile::imagerySlot)) {
      pipeline_.use(commands, imagerySets[tile.imagerySlot / kPageSlots]);
    }
    if (onNewPage(&DrawnTile::heightsSlot)) {
      pipeline_.use(commands, heightsSets[tile.heightsSlot / kPageSlots]);
    }
    if (onNewPage(&DrawnTile::meshSlot)) {
      const TilePools::MeshPage& page = pools.meshes()[tile.meshSlot / kPageSlots];
      commands->bindVertexBuffers(0, page.vertices.handle(), vk::DeviceSize{0});
      commands->bindIndexBuffer(page.indices.handle(), 0, vk::IndexType::eUint16);
    }
    previous = &tile;

    pipeline_.push(commands, tileParams(tile, frame.snapshot.view().eye));
    const std::uint32_t slot = tile.meshSlot % kPageSlots;
    commands.drawIndexed(gpu::countOf(tile.shape->mesh->indices), slot * kMaxMeshIndices,
                         slot * kMaxMeshVertices);
  }
}

}  // namespace tellurion
