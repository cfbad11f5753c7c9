#include "gpu/reflection.h"

#include <gmock/gmock.h>

#include "gpu/test_block_params.h"
#include "shaders/test_block.frag.h"
#include "shaders/test_block.vert.h"

namespace tellurion::gpu {
namespace {

auto failsSaying(const char* text) {
  return testing::ThrowsMessage<std::logic_error>(testing::HasSubstr(text));
}

TEST(Reflection, FindsWhatTheShadersDeclareByName) {
  const ShaderInterface shaders(kTestBlockVert, kTestBlockFrag);
  EXPECT_EQ(shaders.inputLocation("corner"), 3U);
  EXPECT_EQ(shaders.optionId("kShifted"), 7U);
  EXPECT_EQ(shaders.resource("pattern").set, 2U);
  EXPECT_EQ(shaders.resource("pattern").binding, 5U);
  EXPECT_EQ(shaders.resource("sound").kind, ResourceSlot::Kind::kUniforms);
  EXPECT_THAT([&] { shaders.resource("patern"); }, failsSaying("They have: pattern sound"));
}

TEST(Reflection, RefusesALayoutThatDiffersFromTheShaders) {
  const ShaderInterface shaders(kTestBlockVert, kTestBlockFrag);
  std::vector blocks{glsl::SoundParams::layout(), glsl::SkewedParams::layout()};
  EXPECT_THAT([&] { shaders.checkBlocks(blocks); }, failsSaying("SkewedParams differs"));
  blocks[1].fields[1].offset = 16;
  EXPECT_NO_THROW(shaders.checkBlocks(blocks));
  blocks.pop_back();
  EXPECT_THAT([&] { shaders.checkBlocks(blocks); }, failsSaying("C++ describes 1"));
}

}  // namespace
}  // namespace tellurion::gpu
