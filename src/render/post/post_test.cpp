#include <glm/glm.hpp>
#include <glm/gtc/packing.hpp>

#include <cstring>

#include "gpu/read_back.h"
#include "render/post/post_pass.h"
#include "render/test_drawing.h"

namespace tellurion {
namespace {

using Lighting = std::function<glm::vec4(int x, int y)>;

glm::vec4 grey(float light) {
  return {light, light, light, 1};
}

// Develops light that the test makes up.
class Post : public testing::Test {
 protected:
  ~Post() override { ring_.wait(); }

  Image develop(glm::ivec2 size, const Lighting& lighting) {
    using Usage = vk::ImageUsageFlagBits;
    HalfLight light(size.x, size.y);
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) light.at(x, y) = glm::packHalf(lighting(x, y));
    }
    gpu::CommandList& commands = ring_.current();
    const gpu::Texture input(*device_,
                             {SceneFrame::kHdrFormat, size, Usage::eSampled | Usage::eTransferDst});
    const gpu::Texture output(*device_, {vk::Format::eR8G8B8A8Unorm, size,
                                         Attachment::kDrawnAndSampled | Usage::eTransferSrc});
    commands.transition(input.ref(), gpu::Use::kNothing, gpu::Use::kPool);
    commands.copy(std::as_bytes(std::span(light.pixels)), size, input.ref());
    commands.transition(input.ref(), gpu::Use::kPool, gpu::Use::kSampled);

    const Snapshot snapshot(viewOf(Camera(), size), {}, 1, {}, {});
    const GroundIndex ground(snapshot);
    const SceneFrame scene{commands, snapshot, picture, ground, state, quality};
    post_.record({.scene = scene,
                  .commands = commands,
                  .pools = pools_,
                  .environment = environment,
                  .light = daylight,
                  .nearest = *nearest_,
                  .linear = *linear_,
                  .blank = input.ref()},
                 {.light = input.ref()}, {{{output.ref()}}});
    commands.finishDrawing();
    const auto buffer = gpu::copyToHost(*device_, commands, output.ref(), sizeof(Rgba));
    ring_.submit();
    ring_.wait();
    Image image(size.x, size.y);
    std::memcpy(image.pixels.data(), buffer->mapped(), image.bytes());
    return image;
  }

  // At the exposure that it is given.
  glm::dvec3 colourOf(glm::vec3 light) {
    state.metering = std::make_shared<Metering>(Metering{Metering::Source::kGiven});
    glm::dvec3 sum(0);
    for (const Rgba pixel : develop({32, 32}, [&](int, int) { return glm::vec4(light, 1); }).pixels)
      sum += glm::dvec3(pixel.r, pixel.g, pixel.b);
    return sum / 1024.0;
  }

  double stopsFor(const Lighting& lighting) {
    state = {};
    develop({96, 64}, lighting);
    return state.metering->stops.value();
  }

  void atNight() {
    daylight.adaptedLux = 0.012;
    daylight.exposure = 70;
  }

  Picture picture;
  scene::Environment environment;
  Daylight daylight{.adaptedLux = 125'000, .exposure = 4.7e-5, .eyeHeight = 100};
  Quality quality = Quality::kHigh;
  ViewState state;

 private:
  std::unique_ptr<gpu::Device> device_ = valueOf(gpu::Device::create(
      valueOf(gpu::Instance::create(
          {.validation = [](const std::string& message) { ADD_FAILURE() << message; }})),
      nullptr));
  gpu::CommandRing ring_{*device_};
  TilePools pools_{*device_, ring_};
  vk::UniqueSampler nearest_ = gpu::makeSampler(*device_);
  vk::UniqueSampler linear_ = gpu::makeSampler(*device_, {vk::Filter::eLinear});
  PostPass post_{*device_};
};

TEST_F(Post, TheCurveKeepsMiddleTonesAndHuesAndEndsInWhite) {
  const glm::dvec3 meadow(96, 128, 72);
  EXPECT_LT(glm::distance(colourOf(glm::pow(meadow / 255.0, glm::dvec3(2))), meadow), 6);

  const glm::vec3 sunset(1, 0.3F, 0.05F);
  const auto hueOf = [](glm::dvec3 colour) {
    return (colour.g - colour.b) / (colour.r - colour.b);
  };
  glm::dvec3 before(0);
  for (const float times : {1.0F, 2.0F, 4.0F, 8.0F}) {
    const glm::dvec3 colour = colourOf(times * sunset);
    EXPECT_NEAR(hueOf(colour), hueOf(glm::sqrt(sunset)), 0.025) << times;
    EXPECT_TRUE(glm::all(glm::greaterThan(colour, before))) << times;
    before = colour;
  }
  EXPECT_LT(colourOf(2.0F * sunset).b, 100);
  EXPECT_GT(colourOf(400.0F * sunset).b, 254);
}

TEST_F(Post, DitherKeepsWhatLiesBetweenTwoLevels) {
  // A level is 1.5% of this light.
  EXPECT_NEAR(colourOf(glm::vec3(0.251F)).g - colourOf(glm::vec3(0.25F)).g, 0.25, 0.1);
}

TEST_F(Post, TheNightIsBlueAndColourlessButForItsLamps) {
  const glm::vec3 brick(0.03F, 0.012F, 0.008F), lamp(2, 1, 0.2F);
  const glm::dvec3 brickByDay = colourOf(brick), lampByDay = colourOf(lamp);
  atNight();
  const glm::dvec3 dim = colourOf(brick);
  EXPECT_GT(brickByDay.r / brickByDay.b, 1.8);
  EXPECT_LT(dim.r / dim.b, 1);
  EXPECT_LT(glm::distance(colourOf(lamp), lampByDay), 2);
}

TEST_F(Post, BloomKeepsTheLightAndHasOneSizeInAnyPicture) {
  for (const int side : {256, 640, 1536}) {
    const int lamp = side / 128;
    state = {};
    develop({side, side}, [&](int x, int y) {
      return grey(std::max(std::abs(2 * x + 1 - side), std::abs(2 * y + 1 - side)) < 2 * lamp ? 1000
                                                                                              : 0);
    });
    const HalfLight& glow = state.metering->glow->light;
    double all = 0, near = 0;
    for (int y = 0; y < glow.height; ++y) {
      for (int x = 0; x < glow.width; ++x) {
        const double light = lightOf(glow.at(x, y)).g;
        all += light;
        if (glm::length((glm::dvec2(x, y) + 0.5) / (1.0 * glow.width) - 0.5) < 0.05) near += light;
      }
    }
    EXPECT_NEAR(all / (glow.width * glow.height) / (1000.0 / 64 / 64), 1, 0.02) << side;
    EXPECT_NEAR(near / all, glowWithin(0.05), 0.03) << side;
  }
}

TEST_F(Post, ABadPixelDoesNotSpreadAndTheBackgroundIsExact) {
  picture.background = {12, 200, 99, 255};
  for (const Quality each : {Quality::kLow, Quality::kHigh}) {
    quality = each;
    const Image image = develop({128, 96}, [](int x, int y) {
      if (y < 32) return glm::vec4(0);
      if (x == 40 && y == 60) return glm::vec4(std::nanf(""));
      return grey(x == 90 && y == 60 ? -std::numeric_limits<float>::infinity() : 0.25F);
    });
    for (int x = 0; x < 128; ++x) {
      ASSERT_EQ(image.at(x, 30), *picture.background);
      ASSERT_NEAR(image.at(x, 62).g, 131, 2);
    }
  }
  const Image image = develop({128, 96}, [](int x, int y) {
    return grey(x == 2 && y == 2 ? std::numeric_limits<float>::infinity() : 0.25F);
  });
  EXPECT_EQ(image.at(2, 2).g, 255);
  EXPECT_NEAR(image.at(120, 90).g, 131, 25);
}

TEST_F(Post, StairsAreSmoothedTowardsTheTrueEdge) {
  environment.bloom = 0;
  const auto edgeAt = [](double x) { return 20.2 + x / 11; };
  const auto error = [&](bool supersampled) {
    state.metering = std::make_shared<Metering>(Metering{Metering::Source::kGiven, supersampled});
    const Image image = develop(
        {128, 64}, [&](int x, int y) { return grey(y + 0.5 < edgeAt(x + 0.5) ? 0.5F : 0); });
    double sum = 0;
    for (int x = 16; x < 112; ++x) {
      double rows = 0;
      for (int y = 0; y < 64; ++y) rows += image.at(x, y).g;
      double white = 0;
      for (int y = 0; y < 16; ++y) white += image.at(x, y).g / 16.0;
      sum += std::abs(rows / white - edgeAt(x + 0.5));
    }
    return sum / 96;
  };
  EXPECT_NEAR(error(true), 0.25, 0.03);
  EXPECT_LT(error(false), 0.09);
}

TEST_F(Post, ExposureFollowsThePictureWithinBounds) {
  const auto even = [](float light) { return [=](int, int) { return grey(light); }; };
  EXPECT_EQ(stopsFor(even(0.2F)), 0);
  EXPECT_THAT(stopsFor(even(0.03F)), testing::AllOf(testing::Gt(1), testing::Lt(2)));
  EXPECT_EQ(stopsFor(even(0)), 2);
  EXPECT_NEAR(stopsFor(even(500)), -1.25, 1e-9);
  // A bright sky holds back the shade beneath it.
  EXPECT_LE(stopsFor([](int, int y) { return grey(y < 10 ? 1.5F : 0.001F); }), 0.01);

  daylight.eyeHeight = 400e3;
  EXPECT_EQ(stopsFor([](int x, int y) { return grey(x < 20 && y < 20 ? 0.3F : 0); }), 0);
  daylight.eyeHeight = 100;

  atNight();
  EXPECT_LE(stopsFor(even(0.002F)), 0.3);
  const auto floodlit = [](int, int y) { return grey(y < 40 ? 0.02F : 300); };
  EXPECT_THAT(300 * std::exp2(stopsFor(floodlit)), testing::AllOf(testing::Gt(1), testing::Lt(4)));
  environment.lightningPerMinute = 6;
  EXPECT_EQ(stopsFor(floodlit), 0);
}

TEST_F(Post, ALiveViewAdaptsSmoothlyAndComesToRestAtAnExportsExposure) {
  const auto shade = [](int, int) { return grey(0.03F); };
  const double target = stopsFor(shade);
  Metering live{.source = Metering::Source::kLive, .stops = 0, .sinceLast = Milliseconds(40)};
  int frames = 0;
  do {
    state.metering = std::make_shared<Metering>(live);
    develop({96, 64}, shade);
    EXPECT_NEAR(*state.metering->stops - *live.stops, 0.1, 0.1);
    live = *state.metering;
  } while (++frames < 100 && !live.settled);
  EXPECT_THAT(frames, testing::AllOf(testing::Gt(10), testing::Lt(50)));
  EXPECT_EQ(live.stops, target);
}

}  // namespace
}  // namespace tellurion
