#include "tellurion/vulkan.h"

#include "api/test_support.h"
#include "gpu/instance.h"

namespace tellurion::api {
namespace {

constexpr int kWidth = 80, kHeight = 50;
constexpr VkDeviceSize kBytes = VkDeviceSize{4} * kWidth * kHeight;
constexpr VkImageSubresourceRange kWhole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

// A host in plain Vulkan. Only its validated instance is made by the library's code.
class Host : public testing::Test {
 protected:
  Host() {
    std::uint32_t one = 1;
    vkEnumeratePhysicalDevices(instance_->handle(), &one, &own.physicalDevice);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkPhysicalDeviceVulkan13Features modern{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .synchronization2 = VK_TRUE,
        .dynamicRendering = VK_TRUE};
    const VkPhysicalDeviceFeatures features = vulkanFeaturesFor(own.physicalDevice);
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &modern,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .pEnabledFeatures = &features};
    EXPECT_EQ(vkCreateDevice(own.physicalDevice, &info, nullptr, &own.device), VK_SUCCESS);
    vkGetDeviceQueue(own.device, 0, 0, &own.queue);
    pool_ = make(vkCreateCommandPool, vkDestroyCommandPool,
                 {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO});
  }

  // Validation reports whatever the library has left on the device.
  ~Host() override {
    vkDeviceWaitIdle(own.device);
    for (; !owned_.empty(); owned_.pop_back()) owned_.back()();
    vkDestroyDevice(own.device, nullptr);
  }

  template <class Info, class Handle>
  Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
              const std::type_identity_t<Info>& info) {
    Handle handle{};
    EXPECT_EQ(create(own.device, &info, nullptr, &handle), VK_SUCCESS);
    owned_.emplace_back([this, destroy, handle] { destroy(own.device, handle, nullptr); });
    return handle;
  }

  VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(own.physicalDevice, &memory);
    std::uint32_t type = 0;
    while ((needs.memoryTypeBits >> type & 1) == 0 ||
           (memory.memoryTypes[type].propertyFlags & flags) != flags)
      ++type;
    return make(vkAllocateMemory, vkFreeMemory,
                {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type});
  }

  VulkanTarget makeTarget(VkFormat format) {
    VulkanTarget target{.format = format,
                        .width = kWidth,
                        .height = kHeight,
                        .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    target.image =
        make(vkCreateImage, vkDestroyImage,
             {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
              .imageType = VK_IMAGE_TYPE_2D,
              .format = format,
              .extent = {kWidth, kHeight, 1},
              .mipLevels = 1,
              .arrayLayers = 1,
              .samples = VK_SAMPLE_COUNT_1_BIT,
              .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(own.device, target.image, &needs);
    vkBindImageMemory(own.device, target.image, allocate(needs, 0), 0);
    target.view = make(vkCreateImageView, vkDestroyImageView,
                       {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                        .image = target.image,
                        .viewType = VK_IMAGE_VIEW_TYPE_2D,
                        .format = format,
                        .subresourceRange = kWhole});
    return target;
  }

  VkSemaphore makeSemaphore() {
    return make(vkCreateSemaphore, vkDestroySemaphore, {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
  }

  // With no barrier of its own before the copy.
  std::vector<Rgba> read(const VulkanTarget& target) {
    VkBuffer buffer = make(vkCreateBuffer, vkDestroyBuffer,
                           {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                            .size = kBytes,
                            .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT});
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(own.device, buffer, &needs);
    VkDeviceMemory memory =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    vkBindBufferMemory(own.device, buffer, memory, 0);

    const VkCommandBufferAllocateInfo one{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = pool_,
                                          .commandBufferCount = 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    vkAllocateCommandBuffers(own.device, &one, &commands);
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    vkBeginCommandBuffer(commands, &begin);
    const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                 .imageExtent = {kWidth, kHeight, 1}};
    vkCmdCopyImageToBuffer(commands, target.image, target.finalLayout, buffer, 1, &copy);
    const VkMemoryBarrier toHost{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                                 VK_ACCESS_TRANSFER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &toHost, 0, nullptr, 0, nullptr);
    vkEndCommandBuffer(commands);
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_TRANSFER_BIT;
    submit({.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
            .waitSemaphoreCount = target.signal != VK_NULL_HANDLE ? 1U : 0U,
            .pWaitSemaphores = &target.signal,
            .pWaitDstStageMask = &stage,
            .commandBufferCount = 1,
            .pCommandBuffers = &commands});
    vkQueueWaitIdle(own.queue);

    void* mapped = nullptr;
    vkMapMemory(own.device, memory, 0, kBytes, 0, &mapped);
    const auto* pixels = static_cast<const Rgba*>(mapped);
    return {pixels, pixels + kBytes / 4};
  }

  void submit(const VkSubmitInfo& info) const {
    EXPECT_EQ(vkQueueSubmit(own.queue, 1, &info, VK_NULL_HANDLE), VK_SUCCESS);
  }

  VulkanDevice own;
  const World world = World::open(slopeSetup());

 private:
  std::shared_ptr<gpu::Instance> instance_ = valueOf(gpu::Instance::create());
  VkCommandPool pool_ = VK_NULL_HANDLE;
  std::vector<std::function<void()>> owned_;
};

constexpr Pose kPose{{-0.03, 20, 1500}, 10, -15, 0};

TEST_F(Host, GetsThePictureInItsOwnImage) {
  const Options options = plain({{"size", "80x50"}, {"light", "hillshade"}});
  View elsewhere(world, options);
  elsewhere.setPose(kPose);
  elsewhere.drawComplete();
  std::vector<Rgba> expected = elsewhere.colours().cells;

  View view(globeOn(own, world), options);
  view.resize(5, 5);
  view.setPose(kPose);
  const VulkanTarget target = makeTarget(VK_FORMAT_R8G8B8A8_UNORM);
  EXPECT_TRUE(drawCompleteInto(view, target).complete);
  EXPECT_TRUE(read(target) == expected);
  EXPECT_TRUE(view.depth().cells == elsewhere.depth().cells);
  EXPECT_THAT([&] { view.colours(); }, misused("host's image"));

  VulkanTarget swapped = makeTarget(VK_FORMAT_B8G8R8A8_UNORM);
  swapped.finalLayout = VK_IMAGE_LAYOUT_GENERAL;
  swapped.wait = makeSemaphore();
  swapped.signal = makeSemaphore();
  for (Rgba& pixel : expected) std::swap(pixel.r, pixel.b);
  // Signalling again is valid only if the last signal was waited for.
  for (int frame = 0; frame < 3; ++frame) {
    submit({.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
            .signalSemaphoreCount = 1,
            .pSignalSemaphores = &swapped.wait});
    EXPECT_TRUE(drawInto(view, swapped).complete);
    EXPECT_TRUE(read(swapped) == expected);
  }
}

TEST_F(Host, IsToldWhatWillNotDo) {
  EXPECT_THAT([&] { globeOn({}, world); }, misused("null"));
  EXPECT_THAT(
      [&] {
        globeOn({own.physicalDevice, own.device, own.queue, 99}, world);
      },
      misused("queue family 99"));
  View view(globeOn(own, world), plain());
  EXPECT_THAT([&] { drawInto(view, {}); }, misused("null"));
  EXPECT_THAT([&] { drawInto(view, makeTarget(VK_FORMAT_R8G8B8A8_SRGB)); }, misused("UNORM"));
}

}  // namespace
}  // namespace tellurion::api
