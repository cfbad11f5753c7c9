#include "gpu/command_list.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace tellurion::gpu {
namespace {

using Stage = vk::PipelineStageFlagBits2;
using Access = vk::AccessFlagBits2;
using Layout = vk::ImageLayout;

constexpr std::size_t kStagingBytes = std::size_t{4} << 20;
constexpr std::size_t kStagingAlignment = 256;  // The most that a device may ask of uniforms.
constexpr std::uint32_t kSetsPerPool = 512;
constexpr std::uint32_t kMaxTimestamps = 512;
constexpr std::uint32_t kTrianglesPerBatch = 12000;
constexpr std::uint32_t kBatchesAhead = 4;

struct Usage {
  vk::PipelineStageFlags2 stages;
  vk::AccessFlags2 access;
  Layout layout;
};

Usage usageOf(Use use) {
  switch (use) {
    case Use::kTarget:
      return {
          Stage::eColorAttachmentOutput | Stage::eEarlyFragmentTests | Stage::eLateFragmentTests,
          Access::eColorAttachmentRead | Access::eColorAttachmentWrite |
              Access::eDepthStencilAttachmentRead | Access::eDepthStencilAttachmentWrite,
          Layout::eAttachmentOptimal};
    case Use::kSampled:
      return {Stage::eVertexShader | Stage::eFragmentShader | Stage::eEarlyFragmentTests |
                  Stage::eLateFragmentTests,
              Access::eShaderRead | Access::eDepthStencilAttachmentRead, Layout::eReadOnlyOptimal};
    case Use::kCopySource:
      return {Stage::eAllTransfer, Access::eTransferRead, Layout::eTransferSrcOptimal};
    case Use::kPresent:
      return {Stage::eAllCommands, Access::eNone, Layout::ePresentSrcKHR};
    case Use::kPool:
      return {
          Stage::eAllTransfer | Stage::eVertexInput | Stage::eVertexShader | Stage::eFragmentShader,
          Access::eTransferWrite | Access::eIndexRead | Access::eVertexAttributeRead |
              Access::eShaderRead,
          Layout::eGeneral};
    case Use::kNothing:
      break;
  }
  // An earlier frame may still be using it, in any way.
  return {Stage::eAllCommands, Access::eMemoryWrite, Layout::eUndefined};
}

vk::Rect2D areaOf(const Targets& targets) {
  const glm::uvec2 size(targets.first().size);
  return {.extent = {size.x, size.y}};
}

vk::UniqueDescriptorPool makeDescriptorPool(const Device& device) {
  const std::array<vk::DescriptorPoolSize, 3> sizes{
      {{vk::DescriptorType::eUniformBuffer, 8 * kSetsPerPool},
       {vk::DescriptorType::eStorageBuffer, 4 * kSetsPerPool},
       {vk::DescriptorType::eCombinedImageSampler, 16 * kSetsPerPool}}};
  return device->createDescriptorPoolUnique(
      {.maxSets = kSetsPerPool, .poolSizeCount = countOf(sizes), .pPoolSizes = sizes.data()});
}

}  // namespace

CommandList::CommandList(const Device& device)
    : device_(device),
      pool_(device->createCommandPoolUnique(
          {.flags = vk::CommandPoolCreateFlagBits::eResetCommandBuffer,
           .queueFamilyIndex = device.queueFamily()})),
      commands_(
          device->allocateCommandBuffers({.commandPool = *pool_, .commandBufferCount = 1})[0]),
      done_(device->createFenceUnique({})) {
  if (device.isSoftware()) {
    timestamps_ = device->createQueryPoolUnique(
        {.queryType = vk::QueryType::eTimestamp, .queryCount = kMaxTimestamps});
  }
}

void CommandList::begin() {
  wait();
  submitted_ = false;
  device_->resetFences(*done_);
  device_->resetCommandPool(*pool_);
  for (const auto& pool : descriptors_) device_->resetDescriptorPool(*pool);
  descriptorSets_ = 0;
  kept_.clear();
  published_ = {};
  marked_.clear();
  stagingBuffer_ = stagingUsed_ = 0;
  commands_.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
  if (timestamps_) commands_.resetQueryPool(*timestamps_, 0, kMaxTimestamps);
  timestampsUsed_ = 0;
}

void CommandList::submit(vk::Semaphore wait, vk::Semaphore signal) {
  commands_.end();
  const vk::PipelineStageFlags stage = vk::PipelineStageFlagBits::eAllCommands;
  device_.queue().submit(vk::SubmitInfo{.waitSemaphoreCount = wait ? 1U : 0U,
                                        .pWaitSemaphores = &wait,
                                        .pWaitDstStageMask = &stage,
                                        .commandBufferCount = 1,
                                        .pCommandBuffers = &commands_,
                                        .signalSemaphoreCount = signal ? 1U : 0U,
                                        .pSignalSemaphores = &signal},
                         *done_);
  submitted_ = true;
}

void CommandList::wait() const {
  // With no time limit the only result is success; a lost device throws.
  if (submitted_) std::ignore = device_->waitForFences(*done_, VK_TRUE, UINT64_MAX);
}

vk::DescriptorBufferInfo CommandList::stage(std::span<const std::byte> bytes) {
  while (stagingBuffer_ < staging_.size() &&
         stagingUsed_ + bytes.size() > staging_[stagingBuffer_].size()) {
    ++stagingBuffer_;
    stagingUsed_ = 0;
  }
  if (stagingBuffer_ == staging_.size()) {
    using For = vk::BufferUsageFlagBits;
    // A power of two, or else data that grows with each frame would add a buffer with each.
    staging_.emplace_back(
        device_, std::max(kStagingBytes, std::bit_ceil(bytes.size())),
        For::eTransferSrc | For::eUniformBuffer | For::eStorageBuffer | For::eVertexBuffer,
        Memory::kUpload);
  }
  const Buffer& buffer = staging_[stagingBuffer_];
  const std::size_t offset = stagingUsed_;
  std::memcpy(buffer.mapped() + offset, bytes.data(), bytes.size());
  stagingUsed_ += (bytes.size() + kStagingAlignment - 1) / kStagingAlignment * kStagingAlignment;
  return {buffer.handle(), offset, bytes.size()};
}

vk::DescriptorSet CommandList::allocate(vk::DescriptorSetLayout layout) {
  const std::size_t pool = descriptorSets_++ / kSetsPerPool;
  if (pool == descriptors_.size()) descriptors_.push_back(makeDescriptorPool(device_));
  return device_->allocateDescriptorSets(
      {.descriptorPool = *descriptors_[pool], .descriptorSetCount = 1, .pSetLayouts = &layout})[0];
}

void CommandList::transition(const ImageRef& image, Use from, Use to) const {
  const Usage before = usageOf(from);
  const Usage after = usageOf(to);
  const vk::ImageMemoryBarrier2 barrier{.srcStageMask = before.stages,
                                        .srcAccessMask = before.access,
                                        .dstStageMask = after.stages,
                                        .dstAccessMask = after.access,
                                        .oldLayout = before.layout,
                                        .newLayout = after.layout,
                                        .image = image.image,
                                        .subresourceRange = image.whole()};
  commands_.pipelineBarrier2({.imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &barrier});
}

void CommandList::separateCopiesAndDraws() const {
  const Usage pool = usageOf(Use::kPool);
  const vk::MemoryBarrier2 barrier{.srcStageMask = pool.stages,
                                   .srcAccessMask = Access::eTransferWrite,
                                   .dstStageMask = pool.stages | Stage::eHost,
                                   .dstAccessMask = pool.access | Access::eHostRead};
  commands_.pipelineBarrier2({.memoryBarrierCount = 1, .pMemoryBarriers = &barrier});
}

void CommandList::copy(std::span<const std::byte> bytes, vk::Buffer buffer, std::size_t offset) {
  const vk::DescriptorBufferInfo staged = stage(bytes);
  commands_.copyBuffer(staged.buffer, buffer, vk::BufferCopy{staged.offset, offset, staged.range});
}

void CommandList::copy(std::span<const std::byte> texels, glm::ivec2 size, const ImageRef& pool,
                       std::uint32_t layer, std::uint32_t mipLevel, glm::ivec2 topLeft,
                       std::uint32_t slices) {
  const vk::DescriptorBufferInfo staged = stage(texels);
  const glm::uvec2 extent(size);
  commands_.copyBufferToImage(
      staged.buffer, pool.image, Layout::eGeneral,
      vk::BufferImageCopy{.bufferOffset = staged.offset,
                          .imageSubresource = {vk::ImageAspectFlagBits::eColor, mipLevel, layer, 1},
                          .imageOffset = {topLeft.x, topLeft.y, 0},
                          .imageExtent = {extent.x, extent.y, slices}});
}

void CommandList::copy(const ImageRef& source, const Buffer& buffer) const {
  const glm::uvec2 size(source.size);
  commands_.copyImageToBuffer(
      source.image, Layout::eTransferSrcOptimal, buffer.handle(),
      vk::BufferImageCopy{.imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                          .imageExtent = {size.x, size.y, 1}});
}

void CommandList::beginDrawing(Targets targets) {
  targets_ = std::move(targets);
  triangles_ = batches_ = 0;
  startRendering(/*resuming=*/false);
  const glm::vec2 size(targets_.first().size);
  commands_.setViewport(0, vk::Viewport{0, 0, size.x, size.y, 0, 1});
  commands_.setScissor(0, areaOf(targets_));
}

void CommandList::drawIndexed(std::uint32_t indices, std::uint32_t firstIndex,
                              std::uint32_t firstVertex) {
  commands_.drawIndexed(indices, 1, firstIndex, static_cast<std::int32_t>(firstVertex), 0);
  triangles_ += indices / 3;
  if (!device_.isSoftware() || triangles_ < kTrianglesPerBatch) return;
  triangles_ = 0;
  // lavapipe sets up a whole pass on one core, at 200 bytes a triangle, before it fills a pixel. A
  // timestamp makes it start on a batch meanwhile, and a barrier makes it finish and free them.
  if (++batches_ % kBatchesAhead != 0 && timestampsUsed_ < kMaxTimestamps) {
    commands_.writeTimestamp2(Stage::eAllGraphics, *timestamps_, timestampsUsed_++);
  } else {
    commands_.endRendering();
    startRendering(/*resuming=*/true);
  }
}

ImageRef CommandList::sampleDepth() {
  const ImageRef depth = targets_.sampledDepth.value();
  commands_.endRendering();
  transition(depth, Use::kTarget, Use::kSampled);
  targets_.depth = targets_.sampledDepth = std::nullopt;
  startRendering(/*resuming=*/true);
  return depth;
}

void CommandList::finishDrawing() const {
  commands_.endRendering();
  for (const Targets::Colour& colour : targets_.colours) {
    transition(colour.resolve.value_or(colour.image), Use::kTarget, Use::kSampled);
  }
  using enum Targets::DepthUse;
  if (targets_.depth && (targets_.depthUse == kStored || targets_.depthUse == kKept)) {
    transition(*targets_.depth, Use::kTarget, Use::kSampled);
  }
}

void CommandList::startRendering(bool resuming) const {
  using enum Targets::DepthUse;
  // Unless the pass will be resumed, a GPU saves bandwidth by dropping depth and samples.
  const auto scratchStore = device_.isSoftware() || targets_.sampledDepth
                                ? vk::AttachmentStoreOp::eStore
                                : vk::AttachmentStoreOp::eDontCare;
  const auto attach = [&](const ImageRef& image, bool clear, bool kept = false) {
    const Use before = resuming ? Use::kTarget : kept ? Use::kSampled : Use::kNothing;
    transition(image, before, Use::kTarget);
    const auto fresh = clear ? vk::AttachmentLoadOp::eClear : vk::AttachmentLoadOp::eDontCare;
    return vk::RenderingAttachmentInfo{
        .imageView = image.view,
        .imageLayout = Layout::eAttachmentOptimal,
        .loadOp = before == Use::kNothing ? fresh : vk::AttachmentLoadOp::eLoad};
  };
  std::vector<vk::RenderingAttachmentInfo> colours;
  for (const Targets::Colour& target : targets_.colours) {
    auto& colour =
        colours.emplace_back(attach(target.image, target.clear.has_value(), target.kept));
    if (target.clear) colour.clearValue.color.float32 = *target.clear;
    if (target.resolve) {
      colour.storeOp = scratchStore;
      colour.resolveMode = vk::ResolveModeFlagBits::eAverage;
      colour.resolveImageView = attach(*target.resolve, false).imageView;
      colour.resolveImageLayout = Layout::eAttachmentOptimal;
    }
  }
  vk::RenderingAttachmentInfo depth;
  if (targets_.depth && targets_.depthUse == kReadOnly) {
    depth = {.imageView = targets_.depth->view,
             .imageLayout = Layout::eReadOnlyOptimal,
             .loadOp = vk::AttachmentLoadOp::eLoad,
             .storeOp = vk::AttachmentStoreOp::eNone};
  } else if (targets_.depth) {
    depth = attach(*targets_.depth, true, targets_.depthUse == kKept);
    if (targets_.depthUse == kScratch) depth.storeOp = scratchStore;
    if (targets_.sampledDepth && targets_.sampledDepth->image != targets_.depth->image) {
      depth.resolveMode = vk::ResolveModeFlagBits::eSampleZero;
      depth.resolveImageView = attach(*targets_.sampledDepth, false).imageView;
      depth.resolveImageLayout = Layout::eAttachmentOptimal;
    }
  }
  commands_.beginRendering(
      {.renderArea = areaOf(targets_),
       .layerCount = 1,
       .colorAttachmentCount = countOf(colours),
       .pColorAttachments = colours.data(),
       .pDepthAttachment = targets_.depth ? &depth : nullptr,
       .pStencilAttachment = targets_.depth && targets_.depth->hasStencil() ? &depth : nullptr});
}

void CommandList::timePasses() {
  if (!marks_) {
    marks_ = device_->createQueryPoolUnique(
        {.queryType = vk::QueryType::eTimestamp, .queryCount = kMaxTimestamps});
  }
  commands_.resetQueryPool(*marks_, 0, kMaxTimestamps);
  commands_.writeTimestamp2(Stage::eAllCommands, *marks_, 0);
  marked_ = {nullptr};
}

void CommandList::mark(const char* pass) {
  if (marked_.empty() || marked_.size() == kMaxTimestamps) return;
  commands_.writeTimestamp2(Stage::eAllCommands, *marks_, countOf(marked_));
  marked_.push_back(pass);
}

std::vector<PassTime> CommandList::passTimes() const {
  if (marked_.empty()) return {};
  const std::vector<std::uint64_t> ticks =
      device_
          ->getQueryPoolResults<std::uint64_t>(
              *marks_, 0, countOf(marked_), marked_.size() * sizeof(std::uint64_t),
              sizeof(std::uint64_t), vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait)
          .value;
  std::vector<PassTime> times;
  for (std::size_t i = 1; i < ticks.size(); ++i) {
    auto pass = std::ranges::find(times, marked_[i], &PassTime::name);
    if (pass == times.end()) pass = times.insert(pass, {marked_[i], 0});
    const auto elapsed = static_cast<std::int64_t>(ticks[i] - ticks[i - 1]);
    pass->milliseconds += 1e-6 * static_cast<double>(elapsed) * device_.limits().timestampPeriod;
  }
  return times;
}

}  // namespace tellurion::gpu
