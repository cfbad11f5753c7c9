#include "gpu/pipeline.h"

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
  for (const std::string& option : spec_.options) {
    constexpr std::uint32_t kBytes = sizeof(vk::Bool32);
    optionEntries_.push_back(
        {interface_.optionId(option), countOf(optionEntries_) * kBytes, kBytes});
  }

  std::vector<std::vector<vk::DescriptorSetLayoutBinding>> sets;
  for (const auto& [name, slot] : interface_.resources()) {
    sets.resize(std::max<std::size_t>(sets.size(), slot.set + 1));
    sets[slot.set].push_back({slot.binding, typeOf(slot), 1, kStages});
  }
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
                  .samples = targets.colours[0].image.samples,
                  .options = options};
  for (const Targets::Colour& colour : targets.colours) {
    variant.colours.push_back(colour.image.format);
  }
  vk::UniquePipeline& compiled = variants_[variant];
  if (!compiled) compiled = compile(variant);
  commands->bindPipeline(vk::PipelineBindPoint::eGraphics, *compiled);
}

Pipeline::Set Pipeline::describe(CommandList& commands,
                                 const std::vector<Resource>& resources) const {
  const std::uint32_t index = interface_.resource(resources.begin()->name).set;
  const Set set{index, commands.allocate(*setLayouts_[index])};
  for (const Resource& resource : resources) {
    const ResourceSlot& slot = interface_.resource(resource.name);
    assert(slot.set == index);
    device_->updateDescriptorSets(
        vk::WriteDescriptorSet{
            .dstSet = set.handle,
            .dstBinding = slot.binding,
            .descriptorCount = 1,
            .descriptorType = typeOf(slot),
            .pImageInfo = std::get_if<vk::DescriptorImageInfo>(&resource.source),
            .pBufferInfo = std::get_if<vk::DescriptorBufferInfo>(&resource.source)},
        {});
  }
  return set;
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
  const vk::PipelineInputAssemblyStateCreateInfo assembly{.topology =
                                                              vk::PrimitiveTopology::eTriangleList};
  const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
  const bool solid = spec_.depth == Depth::kNearest;
  const vk::PipelineRasterizationStateCreateInfo raster{
      .cullMode = solid || spec_.depth == Depth::kOnSurface ? vk::CullModeFlagBits::eBack
                                                            : vk::CullModeFlagBits::eNone,
      .frontFace = vk::FrontFace::eCounterClockwise,
      .lineWidth = 1};
  const vk::PipelineMultisampleStateCreateInfo samples{.rasterizationSamples = variant.samples};
  const vk::PipelineDepthStencilStateCreateInfo depth{
      .depthTestEnable = spec_.depth != Depth::kIgnore,
      .depthWriteEnable = solid,
      .depthCompareOp = solid ? vk::CompareOp::eGreater : vk::CompareOp::eGreaterOrEqual};

  using Factor = vk::BlendFactor;
  const std::vector<vk::PipelineColorBlendAttachmentState> attachments(
      variant.colours.size(),
      {.blendEnable = spec_.blend != Blend::kNone,
       .srcColorBlendFactor = spec_.blend == Blend::kStraight ? Factor::eSrcAlpha : Factor::eOne,
       .dstColorBlendFactor = Factor::eOneMinusSrcAlpha,
       .srcAlphaBlendFactor = Factor::eOne,
       .dstAlphaBlendFactor = Factor::eOneMinusSrcAlpha,
       .colorWriteMask = vk::FlagTraits<vk::ColorComponentFlagBits>::allFlags});
  const vk::PipelineColorBlendStateCreateInfo blend{.attachmentCount = countOf(attachments),
                                                    .pAttachments = attachments.data()};
  const std::array dynamicStates{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
  const vk::PipelineDynamicStateCreateInfo dynamic{.dynamicStateCount = countOf(dynamicStates),
                                                   .pDynamicStates = dynamicStates.data()};
  const vk::PipelineRenderingCreateInfo formats{.colorAttachmentCount = countOf(variant.colours),
                                                .pColorAttachmentFormats = variant.colours.data(),
                                                .depthAttachmentFormat = variant.depth};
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
