#include "render/terrain/ground_pipeline.h"

#include "shaders/over_ground.vert.h"

namespace tellurion {
namespace {

constexpr std::uint32_t kPageSlots = TilePools::kPageSlots;

gpu::PipelineSpec withTiles(gpu::PipelineSpec spec) {
  spec.blocks.push_back(glsl::FrameParams::layout());
  spec.blocks.push_back(glsl::TileParams::layout());
  spec.attributes = {{"position", vk::Format::eR32G32B32Sfloat, offsetof(MeshVertex, position)},
                     {"up", vk::Format::eR32G32B32Sfloat, offsetof(MeshVertex, up)},
                     {"gridAndSkirt", vk::Format::eR8G8B8A8Uint, offsetof(MeshVertex, grid)}};
  spec.vertexBytes = sizeof(MeshVertex);
  return spec;
}

// Where a tile lies in the slot that holds it or its ancestor.
glm::vec4 placeInPool(const TileKey& key, const TileKey& held, std::uint32_t slot) {
  const SubRectangle part = rectangleIn(held, key);
  const glm::dvec3 texels(part.offset * double{kTileSize} + double{kTileBorder},
                          part.scale * kTileSize);
  return {texels / double{kTileSpan}, slot % kPageSlots};
}

glsl::TileParams tileParams(const DrawnTile& tile, const View& view) {
  const glm::dvec3 centre = tile.shape->mesh->centre - view.eye;
  const HeightTile& heights = *tile.shape->heights;
  const HeightGrid& grid = heights.grid();
  const SubRectangle part = rectangleIn(heights.key(), tile.key);
  return {.imagery = placeInPool(tile.key, tile.imagery, tile.imagerySlot),
          .relief = placeInPool(tile.key, heights.key(), tile.heightsSlot),
          .heights = {grid.origin + part.offset * grid.cells, part.scale * grid.cells,
                      tile.heightsSlot % kPageSlots},
          .centre = centre,
          .skirtMetres = tile.skirtMetres,
          .centreRemainder = view.mercator ? glm::dvec3(view.mercator->cornerOf(tile.key),
                                                        view.mercator->sideOf(tile.key))
                                           : centre - glm::dvec3(glm::vec3(centre)),
          .zoom = static_cast<float>(tile.key.zoom())};
}

}  // namespace

GroundPipeline::GroundPipeline(const gpu::Device& device, gpu::PipelineSpec spec)
    : pipeline_(device, withTiles(std::move(spec))),
      unfiltered_(gpu::makeSampler(device)),
      // The bias rounds to the finer mip, so that a texel never covers more than a pixel.
      filtered_{
          gpu::makeSampler(device, {vk::Filter::eLinear, vk::SamplerMipmapMode::eNearest, 1, -0.5}),
          gpu::makeSampler(device, {vk::Filter::eLinear, vk::SamplerMipmapMode::eLinear, 4}),
          gpu::makeSampler(device, {vk::Filter::eLinear, vk::SamplerMipmapMode::eLinear, 16})} {}

gpu::PipelineSpec GroundPipeline::overGround(std::span<const std::uint32_t> fragment,
                                             std::vector<std::string> options,
                                             std::vector<gpu::BlockLayout> blocks) {
  return {.vertex = kOverGroundVert,
          .fragment = fragment,
          .blocks = std::move(blocks),
          .options = std::move(options),
          .depth = gpu::Depth::kOnSurface,
          .blend = gpu::Blend::kPremultiplied};
}

vk::DescriptorImageInfo GroundPipeline::filtered(const gpu::Texture& page, Quality quality) const {
  return {*filtered_[static_cast<std::size_t>(quality)], page.ref().view,
          vk::ImageLayout::eGeneral};
}

void GroundPipeline::record(const SceneFrame& frame, const TilePools& pools,
                            const std::vector<vk::Bool32>& options,
                            std::vector<gpu::Resource> resources, const PerTile& perTile) {
  gpu::CommandList& commands = frame.commands;
  pipeline_.bind(commands, options);
  resources.push_back({"frame", frame.uniforms});
  pipeline_.use(commands, pipeline_.describe(commands, resources));

  std::vector<gpu::Pipeline::Set> heightsSets;
  for (const TilePools::HeightsPage& page : pools.heights()) {
    resources = {{"heights", vk::DescriptorImageInfo{*unfiltered_, page.heights.ref().view,
                                                     vk::ImageLayout::eGeneral}}};
    if (pipeline_.has("relief"))
      resources.push_back({"relief", filtered(page.relief, frame.quality)});
    heightsSets.push_back(pipeline_.describe(commands, resources));
  }

  std::vector<gpu::Pipeline::Set> imagerySets;
  if (pipeline_.has("imagery")) {
    for (const gpu::Texture& page : pools.imagery()) {
      imagerySets.push_back(
          pipeline_.describe(commands, {{"imagery", filtered(page, frame.quality)}}));
    }
  }

  const DrawnTile* previous = nullptr;
  for (const DrawnTile& tile : frame.snapshot.tiles()) {
    glsl::TileParams params = tileParams(tile, frame.snapshot.view());
    if (perTile && !perTile(tile, params)) continue;
    const auto onNewPage = [&](std::uint32_t DrawnTile::*slot) {
      return previous == nullptr || previous->*slot / kPageSlots != tile.*slot / kPageSlots;
    };
    if (onNewPage(&DrawnTile::heightsSlot)) {
      pipeline_.use(commands, heightsSets[tile.heightsSlot / kPageSlots]);
    }
    if (!imagerySets.empty() && onNewPage(&DrawnTile::imagerySlot)) {
      pipeline_.use(commands, imagerySets[tile.imagerySlot / kPageSlots]);
    }
    if (onNewPage(&DrawnTile::meshSlot)) {
      const TilePools::MeshPage& page = pools.meshPageOf(tile.meshSlot);
      commands->bindVertexBuffers(0, page.vertices.handle(), vk::DeviceSize{0});
      commands->bindIndexBuffer(page.indices.handle(), 0, vk::IndexType::eUint16);
    }
    previous = &tile;

    pipeline_.push(commands, params);
    const std::uint32_t slot = tile.meshSlot % kPageSlots;
    commands.drawIndexed(gpu::countOf(tile.shape->mesh->indices), slot * kMaxMeshIndices,
                         slot * kMaxMeshVertices);
  }
}

}  // namespace tellurion
