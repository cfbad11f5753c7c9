#include <cstdlib>

#include "render/models/test_site.h"
#include "render/shading/shading.h"

namespace {
thread_local std::size_t allocations = 0;
}

// They replace those of the whole test program, so that it can count.
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  if (void* block = std::malloc(std::max<std::size_t>(size, 1))) return block;
  throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(std::max<std::size_t>(size, 1));
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
  std::free(block);
}
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
  std::free(block);
}

namespace tellurion {
namespace {

using Crowds = DrawingSite;

TEST_F(Crowds, ASteadyFrameAllocatesNothingForEachObject) {
  Shading shading;
  shading.add(valueOf(UserShader::material("own", {"own.glsl", R"(
      uniform float grey;
      void shade(inout Material material, Point here) { material.albedo = vec3(grey); })"})));
  const scene::ModelUse box = site_.keep(assets::boxModel({4, 4, 4}, {}));
  std::array<scene::ModelUse, 3> uses{box, box, box};
  uses[1].material = "own";
  uses[2].tint.a = 128;
  lookAt({0, 0, 0}, 200, 0, -60);

  // Of placing moving nodes, and of recording a frame of them.
  const auto countFor = [&](int objects, Light light) {
    site_.items.clear();
    for (int i = 0; i < objects; ++i) {
      site_.add({.offset = {i % 40 - 20, i / 40 - 20, 0}, .model = uses.at(i % uses.size())},
                {.position = {scene::TestStage::kPlace}, .motion = scene::Motion{1}});
    }
    Picture picture = pictureIn(light);
    const TerrainFrame ground = complete(request_, picture);
    std::size_t count = 0;
    for (int frame = 1; frame <= 5; ++frame) {
      const scene::Seconds time(frame / 60.0);
      const std::size_t before = allocations;
      EXPECT_TRUE(shading.set("own", "grey", time.count()));
      picture.shading = std::make_shared<const Shading>(shading);
      picture.time = site_.settings.epoch + time;
      picture.stage = site_.at(picture.scene, time);
      renderer_->drawOffScreen(*ground.snapshot, picture);
      count = allocations - before;
      renderer_->waitUntilDrawn();
    }
    return count;
  };
  for (const Light light : {Light::kHillshade, Light::kSun}) {
    const std::size_t few = countFor(150, light);
    EXPECT_GT(few, 0U);
    // One for each object would add 1,500. Lists that double as they grow add a few.
    EXPECT_LT(countFor(1650, light), few + 50);
  }
}

}  // namespace
}  // namespace tellurion
