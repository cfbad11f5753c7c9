#include "gpu/pipeline.h"

#include <algorithm>
#include <cassert>

namespace tellurion::gpu {
namespace {

vk::DescriptorType typeOf(const ResourceSlot& slot) {
  constexpr std::array kByKind{vk::DescriptorType::eUniformBuffer,
                               vk::DescriptorType::eCombinedImageSampler,
                               vk::DescriptorType::eStorageBuffer};
  return kByKind[static_cast<std::size_t>(slot.kind)];
}

vk::UniqueShaderModule moduleOf(const Device& device, std::span<const std::uint32_t> spirv) {
  return device->createShaderModuleUnique({.codeSize = spirv.size_bytes(), .pCode = spirv.data()});
}

// Mesa 22.3's software driver overruns an array when a shader branches on its fourth uniform block.
// An unused one takes that place, if a binding is free there.
void vacateFourthBlock(std::vector<vk::DescriptorSetLayoutBinding>& bindings) {
  std::ranges::sort(bindings, {}, &vk::DescriptorSetLayoutBinding::binding);
  std::vector<std::size_t> blocks;
  for (std::size_t i = 0; i < bindings.size(); ++i) {
    if (bindings[i].descriptorType == vk::DescriptorType::eUniformBuffer) blocks.push_back(i);
  }
  if (blocks.size() < 4) return;
  for (std::size_t i = blocks[2]; i < blocks[3]; ++i) {
    if (bindings[i].binding + 1 == bindings[i + 1].binding) continue;
    vk::DescriptorSetLayoutBinding unused = bindings[blocks[3]];
    unused.binding = bindings[i].binding + 1;
    bindings.push_back(unused);
    return;
  }
}

}  // namespace

Pipeline::Pipeline(const Device& device, PipelineSpec spec)
    : device_(device),
      spec_(std::move(spec)),
      interface_(spec_.vertex, spec_.fragment),
      vertex_(moduleOf(device, spec_.vertex)),
      fragment_(moduleOf(device, spec_.fragment)) {
  interface_.checkBlocks(spec_.blocks);
  for (const PipelineSpec::Attribute& attribute : spec_.attributes) {
    attributes_.push_back(
        {interface_.inputLocation(attribute.name), 0, attribute.format, attribute.offset});
  }
  std::vector<std::string> options = spec_.options;
  for (const auto& [name, id] : interface_.options()) {
    if (id < kFirstPublishedOption) continue;
    publishedOptions_.push_back(name);
    options.push_back(name);
  }
  for (const std::string& option : options) {
    constexpr std::uint32_t kBytes = sizeof(vk::Bool32);
    optionEntries_.push_back(
        {interface_.optionId(option), countOf(optionEntries_) * kBytes, kBytes});
  }

  std::vector<std::vector<vk::DescriptorSetLayoutBinding>> sets;
  for (const auto& [name, slot] : interface_.resources()) {
    sets.resize(std::max<std::size_t>(sets.size(), slot.set + 1));
    sets[slot.set].push_back({slot.binding, typeOf(slot), 1, kStages});
  }
  if (device.isSoftware() && !sets.empty()) vacateFourthBlock(sets[0]);
  std::vector<vk::DescriptorSetLayout> handles;
  for (const auto& bindings : sets) {
    setLayouts_.push_back(device->createDescriptorSetLayoutUnique(
        {.bindingCount = countOf(bindings), .pBindings = bindings.data()}));
    handles.push_back(*setLayouts_.back());
  }
  const vk::PushConstantRange pushed{kStages, 0, interface_.pushConstantBytes()};
  layout_ = device->createPipelineLayoutUnique({.setLayoutCount = countOf(handles),
                                                .pSetLayouts = handles.data(),
                                                .pushConstantRangeCount = pushed.size > 0 ? 1U : 0U,
                                                .pPushConstantRanges = &pushed});
}

void Pipeline::bind(CommandList& commands, const std::vector<vk::Bool32>& options) {
  assert(options.size() == spec_.options.size());
  const Targets& targets = commands.targets();
  Variant variant{.depth = targets.depth ? targets.depth->format : vk::Format::eUndefined,
                  .samples = targets.first().samples,
                  .options = options};
  for (const Targets::Colour& colour : targets.colours) {
    variant.colours.push_back(colour.image.format);
  }
  const Published& published = commands.published();
  for (const std::string& name : publishedOptions_) {
    variant.options.push_back(published.option(name));
  }
  vk::UniquePipeline& compiled = variants_[variant];
  if (!compiled) {
    for (const auto& [name, slot] : interface_.resources()) {
      if (slot.isPublished() && slot.kind == ResourceSlot::Kind::kUniforms) {
        interface_.checkBlock(published.layoutOf(name));
      }
    }
    compiled = compile(variant);
  }
  commands->bindPipeline(vk::PipelineBindPoint::eGraphics, *compiled);
}

Pipeline::Set Pipeline::describe(CommandList& commands,
                                 const std::vector<Resource>& resources) const {
  const std::uint32_t index = resources.empty() ? 0 : interface_.resource(resources[0].name).set;
  const Set set{index, commands.allocate(*setLayouts_[index])};
  const auto write = [&](const ResourceSlot& slot, const Descriptor& source) {
    assert(slot.set == index);
    device_->updateDescriptorSets(
        vk::WriteDescriptorSet{.dstSet = set.handle,
                               .dstBinding = slot.binding,
                               .descriptorCount = 1,
                               .descriptorType = typeOf(slot),
                               .pImageInfo = std::get_if<vk::DescriptorImageInfo>(&source),
                               .pBufferInfo = std::get_if<vk::DescriptorBufferInfo>(&source)},
        {});
  };
  for (const Resource& resource : resources) {
    write(interface_.resource(resource.name), resource.source);
  }
  for (const auto& [name, slot] : interface_.resources()) {
    if (index == 0 && slot.isPublished()) write(slot, commands.published().descriptor(name));
  }
  return set;
}

void Pipeline::cover(CommandList& commands, const std::vector<Resource>& resources,
                     const std::vector<vk::Bool32>& options) {
  bind(commands, options);
  use(commands, describe(commands, resources));
  commands->draw(3, 1, 0, 0);
}

void Pipeline::use(CommandList& commands, const Set& set) const {
  commands->bindDescriptorSets(vk::PipelineBindPoint::eGraphics, *layout_, set.index, set.handle,
                               {});
}

vk::UniquePipeline Pipeline::compile(const Variant& variant) const {
  const vk::SpecializationInfo options{countOf(optionEntries_), optionEntries_.data(),
                                       std::span(variant.options).size_bytes(),
                                       variant.options.data()};
  const auto stage = [&](vk::ShaderStageFlagBits kind, vk::ShaderModule shader) {
    return vk::PipelineShaderStageCreateInfo{
        .stage = kind, .module = shader, .pName = "main", .pSpecializationInfo = &options};
  };
  const std::array stages{stage(vk::ShaderStageFlagBits::eVertex, *vertex_),
                          stage(vk::ShaderStageFlagBits::eFragment, *fragment_)};

  const vk::VertexInputBindingDescription vertices{.stride = spec_.vertexBytes};
  const vk::PipelineVertexInputStateCreateInfo input{
      .vertexBindingDescriptionCount = attributes_.empty() ? 0U : 1U,
      .pVertexBindingDescriptions = &vertices,
      .vertexAttributeDescriptionCount = countOf(attributes_),
      .pVertexAttributeDescriptions = attributes_.data()};
  vk::PipelineInputAssemblyStateCreateInfo assembly{.topology =
                                                        vk::PrimitiveTopology::eTriangleList};
  const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
  const bool solid = spec_.depth == Depth::kNearest;
  vk::PipelineRasterizationStateCreateInfo raster{
      .cullMode = solid || spec_.depth == Depth::kOnSurface ? vk::CullModeFlagBits::eBack
                                                            : vk::CullModeFlagBits::eNone,
      .frontFace = vk::FrontFace::eCounterClockwise,
      .lineWidth = 1};
  const vk::PipelineMultisampleStateCreateInfo samples{.rasterizationSamples = variant.samples};
  vk::PipelineDepthStencilStateCreateInfo depth{
      .depthTestEnable = spec_.depth != Depth::kIgnore,
      .depthWriteEnable = solid,
      .depthCompareOp = solid                           ? vk::CompareOp::eGreater
                        : spec_.depth == Depth::kBehind ? vk::CompareOp::eLess
                                                        : vk::CompareOp::eGreaterOrEqual};

  using Factor = vk::BlendFactor;
  const Factor kept = spec_.blend == Blend::kAdditive ? Factor::eOne : Factor::eOneMinusSrcAlpha;
  std::vector<vk::PipelineColorBlendAttachmentState> attachments(
      variant.colours.size(),
      {.blendEnable = spec_.blend != Blend::kNone,
       .srcColorBlendFactor = spec_.blend == Blend::kStraight ? Factor::eSrcAlpha : Factor::eOne,
       .dstColorBlendFactor = kept,
       .srcAlphaBlendFactor = Factor::eOne,
       .dstAlphaBlendFactor = kept,
       .colorWriteMask = vk::FlagTraits<vk::ColorComponentFlagBits>::allFlags});
  if (spec_.adjust) spec_.adjust({assembly, raster, depth, attachments});
  const vk::PipelineColorBlendStateCreateInfo blend{.attachmentCount = countOf(attachments),
                                                    .pAttachments = attachments.data()};
  const std::array dynamicStates{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
  const vk::PipelineDynamicStateCreateInfo dynamic{.dynamicStateCount = countOf(dynamicStates),
                                                   .pDynamicStates = dynamicStates.data()};
  const vk::PipelineRenderingCreateInfo formats{
      .colorAttachmentCount = countOf(variant.colours),
      .pColorAttachmentFormats = variant.colours.data(),
      .depthAttachmentFormat = variant.depth,
      .stencilAttachmentFormat =
          ImageRef{.format = variant.depth}.hasStencil() ? variant.depth : vk::Format::eUndefined};
  return device_
      ->createGraphicsPipelineUnique({}, {.pNext = &formats,
                                          .stageCount = countOf(stages),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &samples,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic,
                                          .layout = *layout_})
      .value;
}

}  // namespace tellurion::gpu
