#include "render/atmosphere/atmosphere_pass.h"

#include "shaders/diffuse.frag.h"
#include "shaders/full_screen.vert.h"
#include "shaders/optical_depth.frag.h"
#include "shaders/view_table.frag.h"

namespace tellurion {
namespace {

// From this share of its top, all that can be seen is under nearly all of the air, and needs no
// slices.
constexpr double kAboveAir = 0.3;
constexpr int kDiffuseRounds = 3;

// Twilight is a billionth of daylight, which is beyond 16 bits.
gpu::Texture table(const gpu::Device& device, glm::ivec2 size,
                   vk::Format format = vk::Format::eR32G32B32A32Sfloat) {
  return {device, {format, size, Attachment::kDrawnAndSampled}};
}

// The steps are too small to see, and spare most frames the view's tables.
float rounded(double value, double step) {
  return static_cast<float>(step * std::round(value / step));
}

float roundedInRatio(double value) {
  return value > 0 ? std::exp2(rounded(std::log2(value), 1.0 / 128)) : 0;
}

glm::vec3 roundedDirection(const glm::dvec3& direction) {
  constexpr double kRadians = 1e-4;
  const float elevation = rounded(std::asin(std::clamp(direction.z, -1.0, 1.0)), kRadians);
  const float azimuth = rounded(std::atan2(direction.y, direction.x), 10 * kRadians);
  return {glm::vec2(std::cos(azimuth), std::sin(azimuth)) * std::cos(elevation),
          std::sin(elevation)};
}

glsl::AtmosphereParams paramsOf(const Atmosphere& air, const Daylight& light, double radius) {
  const float height = roundedInRatio(std::max(light.eyeHeight, 1.0));
  const glm::vec3 sun = roundedDirection(light.toSun * light.sphereFromTable);
  const auto narrowed = [](double value) { return static_cast<float>(value); };
  return {.rayleigh = air.rayleigh,
          .rayleighScale = narrowed(air.rayleighScaleMetres),
          .mie = air.mie,
          .mieScale = narrowed(air.mieScaleMetres),
          .ozone = air.ozone,
          .ozoneHeight = narrowed(air.ozoneMetres),
          .ozoneHalfWidth = narrowed(air.ozoneHalfWidthMetres),
          .mieExtinction = narrowed(1 / air.mieAlbedo),
          .mieAsymmetry = narrowed(air.mieAsymmetry),
          .groundAlbedo = narrowed(air.groundAlbedo),
          .sun = sun,
          .radius = narrowed(radius),
          .moon = light.moonlit ? roundedDirection(light.toMoon * light.sphereFromTable) : sun,
          .moonShare = light.moonlit ? roundedInRatio(light.moonLux / light.sunLux) : 0,
          .top = narrowed(air.topMetres),
          .eyeHeight = height,
          .furthest = narrowed(300e3 + std::sqrt(2 * radius * height))};
}

}  // namespace

AtmospherePass::AtmospherePass(const gpu::Device& device)
    : opticalDepth_(device, {.vertex = kFullScreenVert, .fragment = kOpticalDepthFrag}),
      diffuse_(device, {.vertex = kFullScreenVert, .fragment = kDiffuseFrag}),
      view_(device, {.vertex = kFullScreenVert,
                     .fragment = kViewTableFrag,
                     .options = {"kSliced", "kWithMoon"}}),
      depth_(table(device, glsl::kDepthTableSize, SceneFrame::kHdrFormat)),
      sky_(table(device, glsl::kSkyTableSize)),
      slices_(table(device, glsl::kSliceSize * glm::ivec2(1, glsl::kSlices))),
      diffuseTables_{Diffuse(device), Diffuse(device)} {}

AtmospherePass::Diffuse::Diffuse(const gpu::Device& device)
    : mean(table(device, glsl::kDiffuseTableSize)),
      irradiance(table(device, glsl::kDiffuseTableSize, SceneFrame::kHdrFormat)),
      red(table(device, glsl::kDiffuseTableSize)),
      green(table(device, glsl::kDiffuseTableSize)),
      blue(table(device, glsl::kDiffuseTableSize)) {}

void AtmospherePass::prepare(const SunFrame& frame) {
  const Daylight& light = frame.light;
  const glsl::AtmosphereParams params =
      paramsOf(light.air, light, frame.scene.snapshot.body().ellipsoid.equatorialRadius);
  frame.publishUniforms("air", params);

  gpu::Published& published = frame.commands.published();
  const bool airless = light.airless || globeShareIn(frame.view(), frame.scene.picture) == 1;
  published.option("kAirless", airless);
  if (airless) {
    for (const char* name : {"airDepth", "airIrradiance", "airSky", "airSlices"})
      published.resource(name, frame.smooth(frame.blank));
    return;
  }

  if (const std::pair air(light.air, params.radius); drawnAir_ != air) {
    if (!drawnAir_) {
      frame.commands.transition(slices_.ref(), gpu::Use::kNothing, gpu::Use::kSampled);
    }
    drawLastingTables(frame);
    drawnAir_ = air;
    drawnView_ = {};
  }
  const bool above = params.eyeHeight > kAboveAir * light.air.topMetres;
  const std::array view{params.eyeHeight, params.sun.z,  params.moon.x,
                        params.moon.y,    params.moon.z, params.moonShare};
  if (drawnView_ != view) {
    drawViewTables(frame, !above, light.moonlit);
    drawnView_ = view;
  }

  published.option("kAboveAir", above);
  published.option("kMoonlit", light.moonlit);
  published.resource("airDepth", frame.smooth(depth_.ref()));
  published.resource("airIrradiance", frame.smooth(diffuseTables_[0].irradiance.ref()));
  published.resource("airSky", frame.smooth(sky_.ref()));
  published.resource("airSlices", frame.smooth(slices_.ref()));
  frame.commands.mark("atmosphere");
}

void AtmospherePass::drawLastingTables(const SunFrame& frame) {
  gpu::CommandList& commands = frame.commands;
  commands.beginDrawing({{{depth_.ref()}}});
  opticalDepth_.cover(commands, {});
  commands.finishDrawing();

  const auto begin = [&](const Diffuse& to) {
    constexpr std::array<float, 4> kNoLight{-64, -64, -64, 0};
    constexpr std::array<float, 4> kEven{};
    commands.beginDrawing({{{to.mean.ref(), kNoLight},
                            {to.irradiance.ref(), kNoLight},
                            {to.red.ref(), kEven},
                            {to.green.ref(), kEven},
                            {to.blue.ref(), kEven}}});
  };
  begin(diffuseTables_[kDiffuseRounds % 2]);
  commands.finishDrawing();
  for (int left = kDiffuseRounds; left > 0; --left) {
    const Diffuse& from = diffuseTables_[left % 2];
    std::vector<gpu::Resource> resources = forScattering(frame, from);
    resources.push_back({"earlierIrradiance", frame.smooth(from.irradiance.ref())});
    begin(diffuseTables_[1 - left % 2]);
    diffuse_.cover(commands, resources);
    commands.finishDrawing();
  }
}

void AtmospherePass::drawViewTables(const SunFrame& frame, bool sliced, bool moonlit) {
  const auto draw = [&](const gpu::Texture& target) {
    frame.commands.beginDrawing({{{target.ref()}}});
    view_.cover(frame.commands, forScattering(frame, diffuseTables_[0]),
                {&target == &slices_, moonlit});
    frame.commands.finishDrawing();
  };
  draw(sky_);
  if (sliced) draw(slices_);
}

std::vector<gpu::Resource> AtmospherePass::forScattering(const SunFrame& frame,
                                                         const Diffuse& diffuse) const {
  return {{"depthTable", frame.smooth(depth_.ref())},
          {"meanTable", frame.smooth(diffuse.mean.ref())},
          {"redShape", frame.smooth(diffuse.red.ref())},
          {"greenShape", frame.smooth(diffuse.green.ref())},
          {"blueShape", frame.smooth(diffuse.blue.ref())}};
}

}  // namespace tellurion
