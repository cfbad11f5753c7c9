#include "render/night/heavens_pass.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cstring>

#include "render/night/night_data.h"
#include "render/night/night_params.h"
#include "shaders/disc.vert.h"
#include "shaders/full_screen.vert.h"
#include "shaders/milky_way.frag.h"
#include "shaders/moon_disc.frag.h"
#include "shaders/stars.frag.h"
#include "shaders/stars.vert.h"
#include "shaders/sun_disc.frag.h"

namespace tellurion {
namespace {

constexpr double kSunRadiusMetres = 695'700e3;
constexpr double kMoonRadiusMetres = 1'737'400;
constexpr std::uint32_t kSquareVertices = 6;

// Less light than these changes no pixel.
constexpr double kFaintestStar = 0.004;
constexpr double kFaintestMilkyWay = 0.03;

// How far an eye has adapted to the dark: 1 under a moonless sky. In space it stays high, so that
// stars show beside the sunlit Earth, as no camera would have them.
double nightVision(const Daylight& light) {
  constexpr double kDarkLux = 4 * kNightLux;
  const double inSpace = glm::smoothstep(40e3, 150e3, light.eyeHeight);
  return std::max(std::pow(std::min(kDarkLux / light.adaptedLux, 1.0), 0.62), 0.3 * inSpace);
}

glsl::HeavensParams paramsOf(const SunFrame& frame) {
  const Daylight& light = frame.light;
  const View whole = frame.view().whole();
  const auto radiusOf = [&](const Ecef& centre, double metres) {
    return static_cast<float>(std::asin(std::min(metres / glm::distance(centre, whole.eye), 1.0)));
  };

  // By day the Moon has its true brightness. At night that is held near white, to keep its face.
  constexpr double kHighlandAlbedo = 0.17;
  constexpr double kBrightestMoon = 1.7;
  const double sunlit = kHighlandAlbedo / std::numbers::pi * light.sunLux * light.exposure;
  // The full Earth gives the Moon a ten-thousandth of the Sun's light.
  const glm::dvec3 moonToSun = glm::normalize(light.sky.sun - light.sky.moon);
  const double earthPhase = (1 + glm::dot(glm::normalize(light.sky.moon), moonToSun)) / 2;
  const double earthlit = std::min(1e-4 * sunlit, 0.035) * earthPhase * earthPhase;

  // A star covers the same share of a picture of any size. A long lens gathers more of its light.
  const double scale = std::max(whole.size.x, whole.size.y) / 1280.0;
  const double zoom = std::clamp(0.9e-3 / (whole.pixelMetres(1) * scale), 1.0, 6.0);
  // A Moon that is small in the picture has no face to show, and dazzles instead.
  const double moonshine = sunlit / (1 + sunlit / kBrightestMoon);
  const double dazzle =
      glm::smoothstep(1.0, kBrightestMoon, moonshine) * (1 - glm::smoothstep(1.0, 6.0, zoom));
  const double vision = nightVision(light);
  return {.ecefFromIcrf = glm::mat3(light.sky.ecefFromIcrf),
          .ecefFromMoon = glm::mat3(light.sky.ecefFromMoon),
          .sunRadius = radiusOf(light.sky.sun, kSunRadiusMetres),
          .moonRadius = radiusOf(light.sky.moon, kMoonRadiusMetres),
          .moonshine = static_cast<float>(moonshine * (1 + dazzle)),
          .earthshine = static_cast<float>(earthlit),
          .moonToSun = moonToSun,
          .starlight = static_cast<float>(55 * vision * zoom * scale * scale),
          .starPixels = static_cast<float>(std::max(0.6, 0.45 * scale)),
          .milkyWay = static_cast<float>(0.4 * vision * vision),
          .glare = static_cast<float>(0.3 * dazzle * std::pow(1 - earthPhase, 2)),
          // A long lens would fill with the glare of so bright a disc.
          .sunPeak = static_cast<float>(16000 / (zoom * zoom * zoom))};
}

// The magnitude of the faintest star that shows.
double limitingMagnitude(const glsl::HeavensParams& params) {
  const double peak = params.starlight / (2 * std::numbers::pi * std::pow(params.starPixels, 2));
  return std::log(kFaintestStar / peak) / std::log(glsl::kLightPerMagnitude);
}

bool anyStarShows(const glsl::HeavensParams& params) {
  constexpr double kSirius = -1.5;
  return limitingMagnitude(params) > kSirius;
}

bool inView(const View& view, const glm::dvec3& direction, double radius) {
  const glm::dvec3 middle = view.rayThrough(glm::dvec2(view.size) / 2.0).direction;
  const auto angleTo = [&](const glm::dvec3& other) {
    return std::acos(std::clamp(glm::dot(middle, other), -1.0, 1.0));
  };
  double reach = 0;
  for (const glm::ivec2 corner : {glm::ivec2(0, 0), {0, 1}, {1, 0}, {1, 1}}) {
    reach = std::max(reach, angleTo(view.rayThrough(corner * view.size).direction));
  }
  return angleTo(direction) < reach + radius + 2 * view.pixelMetres(1);
}

bool moonInView(const SunFrame& frame, const glsl::HeavensParams& params) {
  return inView(frame.view(), frame.light.toMoon, params.moonRadius * glsl::kGlareRadii);
}

gpu::PipelineSpec addedToSky(std::span<const std::uint32_t> vertex,
                             std::span<const std::uint32_t> fragment,
                             std::vector<std::string> options = {}) {
  return {.vertex = vertex,
          .fragment = fragment,
          .blocks = {glsl::FrameParams::layout(), glsl::HeavensParams::layout()},
          .options = std::move(options),
          .depth = gpu::Depth::kTest,
          .blend = gpu::Blend::kAdditive};
}

}  // namespace

void HeavensPass::prepare(const SunFrame& frame) {
  if (frame.scene.picture.background) return;
  const glsl::HeavensParams params = paramsOf(frame);
  if (!face_ && moonInView(frame, params)) {
    face_.emplace(device_, frame.commands, readNightMap("moon.webp"));
    moon_.emplace(device_, addedToSky(kDiscVert, kMoonDiscFrag, {"kOfMoon"}));
  }
  if (!panorama_ && params.milkyWay > kFaintestMilkyWay) {
    panorama_.emplace(device_, frame.commands, readNightMap("milky-way.webp"));
    milkyWay_.emplace(device_, addedToSky(kFullScreenVert, kMilkyWayFrag));
  }
  if (!catalogue_ && anyStarShows(params)) {
    const std::vector<Star> stars = readStars();
    const std::span bytes = std::as_bytes(std::span(stars));
    catalogue_.emplace(device_, bytes.size(), vk::BufferUsageFlagBits::eStorageBuffer,
                       gpu::Memory::kUpload);
    std::memcpy(catalogue_->mapped(), bytes.data(), bytes.size());
    for (const Star& star : stars) magnitudes_.push_back(star.magnitude);
    stars_.emplace(device_, addedToSky(kStarsVert, kStarsFrag));
  }
}

void HeavensPass::record(const SunFrame& frame) {
  if (frame.scene.picture.background) return;
  gpu::CommandList& commands = frame.commands;
  const glsl::HeavensParams params = paramsOf(frame);
  const vk::DescriptorBufferInfo uniforms = commands.stage(std::as_bytes(std::span(&params, 1)));
  const auto draw = [&](gpu::Pipeline& pipeline, std::uint32_t vertices,
                        std::vector<gpu::Resource> resources,
                        const std::vector<vk::Bool32>& options = {}) {
    resources.push_back({"frame", frame.scene.uniforms});
    resources.push_back({"heavens", uniforms});
    pipeline.bind(commands, options);
    pipeline.use(commands, pipeline.describe(commands, resources));
    commands->draw(vertices, 1, 0, 0);
  };

  if (milkyWay_ && params.milkyWay > kFaintestMilkyWay) {
    draw(*milkyWay_, 3, {{"panorama", panorama_->sampled()}});
  }
  if (stars_ && anyStarShows(params)) {
    const auto count =
        std::ranges::upper_bound(magnitudes_, limitingMagnitude(params)) - magnitudes_.begin();
    draw(*stars_, kSquareVertices * static_cast<std::uint32_t>(count),
         {{"stars", vk::DescriptorBufferInfo{catalogue_->handle(), 0, catalogue_->size()}}});
  }
  if (inView(frame.view(), frame.light.toSun, params.sunRadius)) {
    if (!sun_) sun_.emplace(device_, addedToSky(kDiscVert, kSunDiscFrag, {"kOfMoon"}));
    draw(*sun_, kSquareVertices, {}, {VK_FALSE});
  }
  if (moon_ && moonInView(frame, params)) {
    draw(*moon_, kSquareVertices, {{"face", face_->sampled()}}, {VK_TRUE});
  }
}

}  // namespace tellurion
