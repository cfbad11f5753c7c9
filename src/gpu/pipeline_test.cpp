#include "gpu/pipeline.h"

#include <cstring>

#include "shaders/test_targets.frag.h"
#include "shaders/test_targets.vert.h"
#include "testing/support.h"

namespace tellurion::gpu {
namespace {

class Gpu : public testing::Test {
 protected:
  std::vector<std::string> reports_;
  std::unique_ptr<Device> device_ = valueOf(Device::create(
      valueOf(Instance::create(
          {.validation = [this](const std::string& message) { reports_.push_back(message); }})),
      {}));
  CommandList commands_{*device_};
};

TEST_F(Gpu, OnePassDrawsToSeveralTargets) {
  const auto usage =
      vk::ImageUsageFlagBits::eColorAttachment | vk::ImageUsageFlagBits::eTransferSrc;
  const std::array textures{Texture(*device_, {vk::Format::eR8G8B8A8Unorm, {1, 1}, usage}),
                            Texture(*device_, {vk::Format::eR32Sfloat, {1, 1}, usage})};
  const std::array results{
      Buffer(*device_, 4, vk::BufferUsageFlagBits::eTransferDst, Memory::kReadBack),
      Buffer(*device_, 4, vk::BufferUsageFlagBits::eTransferDst, Memory::kReadBack)};
  Pipeline pipeline(
      *device_,
      {.vertex = kTestTargetsVert, .fragment = kTestTargetsFrag, .options = {"kDoubled"}});
  commands_.begin();
  commands_.beginDrawing({{{textures[0].ref()}, {textures[1].ref()}}});
  pipeline.bind(commands_, {VK_TRUE});
  commands_->draw(3, 1, 0, 0);
  commands_.endDrawing();
  for (std::size_t i = 0; i < 2; ++i) {
    commands_.transition(textures[i].ref(), Use::kTarget, Use::kCopySource);
    commands_.copy(textures[i].ref(), results[i]);
  }
  commands_.separateCopiesAndDraws();
  commands_.submit();
  commands_.wait();

  std::uint32_t colour = 0;
  float number = 0;
  std::memcpy(&colour, results[0].mapped(), 4);
  std::memcpy(&number, results[1].mapped(), 4);
  EXPECT_EQ(colour, 0xff0000ff);
  EXPECT_EQ(number, 5);
  EXPECT_EQ(reports_, std::vector<std::string>());
}

// Without this, a silent validation layer would pass every other test.
TEST_F(Gpu, ValidationReportsAMissingBarrier) {
  const Buffer buffer(*device_, 4, vk::BufferUsageFlagBits::eTransferDst, Memory::kDevice);
  const std::array<std::byte, 4> bytes{};
  commands_.begin();
  commands_.copy(bytes, buffer.handle(), 0);
  commands_.copy(bytes, buffer.handle(), 0);
  ASSERT_EQ(reports_.size(), 1U);
  EXPECT_NE(reports_[0].find("SYNC-HAZARD-WRITE-AFTER-WRITE"), std::string::npos);
}

}  // namespace
}  // namespace tellurion::gpu
