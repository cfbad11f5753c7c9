#include "render/models/model_store.h"

#include <algorithm>

namespace tellurion {
namespace {

constexpr std::uint32_t kMaps = 5;

vk::UniqueDescriptorSetLayout mapsLayout(const gpu::Device& device) {
  std::array<vk::DescriptorSetLayoutBinding, kMaps> bindings;
  for (std::uint32_t i = 0; i < kMaps; ++i) {
    bindings[i] = {i, vk::DescriptorType::eCombinedImageSampler, 1,
                   vk::ShaderStageFlagBits::eVertex | vk::ShaderStageFlagBits::eFragment};
  }
  return device->createDescriptorSetLayoutUnique(
      {.bindingCount = kMaps, .pBindings = bindings.data()});
}

template <class Element>
gpu::Buffer bufferOf(const gpu::Device& device, gpu::CommandList& commands,
                     const std::vector<Element>& elements, vk::BufferUsageFlagBits usage) {
  const auto bytes = std::as_bytes(std::span(elements));
  gpu::Buffer buffer(device, std::max<std::size_t>(bytes.size(), 4),
                     usage | vk::BufferUsageFlagBits::eTransferDst, gpu::Memory::kDevice);
  if (!bytes.empty()) commands.copy(bytes, buffer.handle(), 0);
  return buffer;
}

}  // namespace

assets::Texture plainTexture(Rgba colour) {
  const auto bytes = std::as_bytes(std::span(&colour, 1));
  return {.size = {1, 1}, .mips = {{bytes.begin(), bytes.end()}}};
}

gpu::Texture uploadTexture(const gpu::Device& device, gpu::CommandList& commands,
                           const assets::Texture& texture) {
  using enum vk::Format;
  constexpr std::array kFormats{eR8G8B8A8Unorm,   eBc1RgbaUnormBlock, eBc2UnormBlock,
                                eBc3UnormBlock,   eBc4UnormBlock,     eBc5UnormBlock,
                                eBc6HUfloatBlock, eBc7UnormBlock};
  gpu::Texture made(
      device, {.format = kFormats.at(static_cast<std::size_t>(texture.format)),
               .size = texture.size,
               .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst,
               .mipLevels = gpu::countOf(texture.mips)});
  commands.transition(made.ref(), gpu::Use::kNothing, gpu::Use::kPool);
  for (std::uint32_t level = 0; level < texture.mips.size(); ++level) {
    commands.copy(texture.mips[level], glm::max(texture.size >> static_cast<int>(level), 1),
                  made.ref(), 0, level);
  }
  return made;
}

ModelStore::ModelStore(const gpu::Device& device) : device_(device), layout_(mapsLayout(device)) {}

void ModelStore::update(gpu::CommandList& commands,
                        std::span<const std::shared_ptr<const assets::Model>> models,
                        Quality quality) {
  if (!white_) {
    white_ = uploadTexture(device_, commands, plainTexture({255, 255, 255, 255}));
    level_ = uploadTexture(device_, commands, plainTexture({128, 128, 255, 255}));
  }
  for (const auto& model : models) {
    std::shared_ptr<StoredModel>& stored = stored_[model.get()];
    if (!stored || stored->quality != quality) stored = upload(commands, model, quality);
    commands.keepUntilDone(stored);
  }
  // What no list of commands still holds was in none of the last frames.
  std::erase_if(stored_, [](const auto& entry) { return entry.second.use_count() == 1; });
}

std::shared_ptr<StoredModel> ModelStore::upload(gpu::CommandList& commands,
                                                const std::shared_ptr<const assets::Model>& model,
                                                Quality quality) {
  std::vector<assets::ModelVertex> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<StoredModel::Mesh> meshes;
  for (const assets::Mesh& mesh : model->meshes) {
    meshes.push_back({gpu::countOf(vertices)});
    vertices.insert(vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
    for (const assets::Mesh::Level& level : mesh.levels) {
      meshes.back().levels.push_back(
          {gpu::countOf(indices), gpu::countOf(level.indices), level.error});
      indices.insert(indices.end(), level.indices.begin(), level.indices.end());
    }
  }
  auto stored = std::make_shared<StoredModel>(StoredModel{
      .model = model,
      .vertices = bufferOf(device_, commands, vertices, vk::BufferUsageFlagBits::eVertexBuffer),
      .indices = bufferOf(device_, commands, indices, vk::BufferUsageFlagBits::eIndexBuffer),
      .meshes = std::move(meshes),
      .quality = quality});
  describeMaps(commands, *stored);
  return stored;
}

void ModelStore::describeMaps(gpu::CommandList& commands, StoredModel& stored) {
  const std::vector<assets::Material>& materials = stored.model->materials;
  const std::uint32_t sets = std::max(gpu::countOf(materials), 1U);
  const vk::DescriptorPoolSize room{vk::DescriptorType::eCombinedImageSampler, kMaps * sets};
  stored.pool = device_->createDescriptorPoolUnique(
      {.maxSets = sets, .poolSizeCount = 1, .pPoolSizes = &room});

  std::unordered_map<const assets::Texture*, vk::ImageView> views;
  for (const assets::Material& material : materials) {
    vk::UniqueSampler& sampler = samplers_[{stored.quality, material.repeats}];
    if (!sampler) {
      constexpr std::array<float, 3> kAnisotropy{1, 4, 16};
      sampler = gpu::makeSampler(
          device_, {.filter = vk::Filter::eLinear,
                    .mips = vk::SamplerMipmapMode::eLinear,
                    .anisotropy = kAnisotropy.at(static_cast<std::size_t>(stored.quality)),
                    .repeats = material.repeats});
    }
    const auto describe = [&](const assets::Material::Map& map, const gpu::Texture& otherwise) {
      vk::ImageView& view = views[map.get()];
      if (map && !view)
        view = stored.textures.emplace_back(uploadTexture(device_, commands, *map)).ref().view;
      return vk::DescriptorImageInfo{*sampler, map ? view : otherwise.ref().view,
                                     vk::ImageLayout::eGeneral};
    };
    const std::array<vk::DescriptorImageInfo, kMaps> images{
        describe(material.colourMap, *white_), describe(material.emissionMap, *white_),
        describe(material.metalRoughMap, *white_), describe(material.occlusionMap, *white_),
        describe(material.normalMap, *level_)};
    stored.maps.push_back(device_->allocateDescriptorSets(
        {.descriptorPool = *stored.pool, .descriptorSetCount = 1, .pSetLayouts = &*layout_})[0]);
    for (std::uint32_t i = 0; i < kMaps; ++i) {
      device_->updateDescriptorSets(
          vk::WriteDescriptorSet{.dstSet = stored.maps.back(),
                                 .dstBinding = i,
                                 .descriptorCount = 1,
                                 .descriptorType = vk::DescriptorType::eCombinedImageSampler,
                                 .pImageInfo = &images[i]},
          {});
    }
  }
}

}  // namespace tellurion
