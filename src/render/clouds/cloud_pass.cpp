#include "render/clouds/cloud_pass.h"

#include <glm/gtc/matrix_transform.hpp>

#include "gpu/pipeline.h"
#include "render/clouds/billows.h"
#include "render/clouds/cloud_layer.h"
#include "render/clouds/cloud_params.h"
#include "shaders/cloud_enlarge.frag.h"
#include "shaders/cloud_gloom.frag.h"
#include "shaders/cloud_map.frag.h"
#include "shaders/cloud_shell.frag.h"
#include "shaders/cloud_shell.vert.h"
#include "shaders/cloud_volume.frag.h"
#include "shaders/full_screen.vert.h"

namespace tellurion {
namespace {

bool isCloudy(const SunFrame& frame) {
  const scene::Clouds& clouds = frame.environment.clouds;
  return clouds.cover > 0 && clouds.density > 0 && clouds.thicknessMetres > 0;
}

// They keep their place among exaggerated mountains.
scene::Clouds cloudsAsDrawn(const SunFrame& frame) {
  scene::Clouds clouds = frame.environment.clouds;
  clouds.baseMetres *= frame.scene.picture.exaggeration;
  return clouds;
}

// How far from the eye the clouds are a volume. Beyond, they are too small to show their bulk.
double volumeReach(const SunFrame& frame) {
  const scene::Clouds clouds = cloudsAsDrawn(frame);
  const double reach = std::clamp(40 * clouds.sizeMetres, 40e3, 200e3);
  const bool near = frame.light.eyeHeight < clouds.baseMetres + clouds.thicknessMetres + reach;
  return near && frame.scene.quality == Quality::kHigh ? reach : 0;
}

// A large picture has a ray for each 2 × 2 pixels.
int volumeShrink(const SunFrame& frame) {
  const glm::dvec2 size = frame.view().whole().size;
  return size.x * size.y > 1280 * 720 ? 2 : 1;
}

void setEras(glsl::CloudParams& params, const SunFrame& frame, double radius) {
  const scene::Clouds& clouds = frame.environment.clouds;
  const Picture& picture = frame.scene.picture;
  const glm::dvec3 up = frame.light.sphereFromTable[2];
  // As cloud_field.glsl has it.
  const glm::dvec3 east = glm::dvec3(-up.y, up.x, 0) / std::max(std::hypot(up.x, up.y), 0.2);

  // Askew, so that the texture's rows lie level nowhere that matters.
  const double billowsMetres = std::min(0.6 * clouds.sizeMetres, 2.5 * clouds.thicknessMetres);
  const glm::dmat3 billowFromSphere =
      glm::dmat3(glm::rotate(glm::dmat4(1), 0.9, glm::dvec3(1, 2, 0.5))) / billowsMetres;
  params.billowFromTable = glm::mat3(billowFromSphere * frame.light.sphereFromTable);

  const std::array eras = erasAt(frame.elapsed);
  params.seeds.w = eras[1].weight > 0 ? 2 : 1;
  for (int i = 0; i < 2; ++i) {
    const CloudEra& era = eras[i];
    const glm::dvec2 run =
        frame.windRun - scene::windRun(picture.scene->settings, picture.time - era.age);
    // The noise rises through the layer, by a cloud's size in about an hour.
    const double risen = era.age.count() * clouds.sizeMetres / 4000;
    params.eras[i] = {run, risen, era.weight};
    params.seeds[i] = clouds.seed * 0x632BE5ABU + static_cast<std::uint32_t>(era.number) * 64;
    const glm::dvec3 eye =
        up * (radius + frame.light.eyeHeight - risen) - east * run.x - glm::cross(up, east) * run.y;
    params.billowOrigins[i] = {glm::fract(billowFromSphere * eye), 0};
  }
}

glsl::CloudParams paramsOf(const SunFrame& frame) {
  const scene::Clouds clouds = cloudsAsDrawn(frame);
  const CloudOptics optics = opticsOf(clouds);
  const double height = frame.light.eyeHeight;
  const double radius = frame.scene.snapshot.body().ellipsoid.equatorialRadius;
  const double turn = frame.windRun.x / radius;
  const double gloom = gloomAt(clouds, height);
  const auto narrowed = [](double value) { return static_cast<float>(value); };
  glsl::CloudParams params{
      .seeds = {0, 0, clouds.seed * 0x9E3779B1U + 32, 0},
      .turn = {std::cos(turn), std::sin(turn)},
      // Near the ground the cover is what the scene says, wherever the eye is. From orbit only
      // the mean is.
      .systems = narrowed(
          0.97 * glm::smoothstep(std::log(40e3), std::log(400e3), std::log(std::max(height, 1.0)))),
      .threshold = narrowed(thresholdFor(clouds.cover)),
      .cover = narrowed(clouds.cover),
      .base = narrowed(clouds.baseMetres),
      .thickness = narrowed(clouds.thicknessMetres),
      .size = narrowed(clouds.sizeMetres),
      .depth = narrowed(optics.depth),
      .dimming = narrowed(optics.dimming),
      .softness = narrowed(clouds.softness),
      .silver = narrowed(clouds.silverLining),
      .passed = narrowed(optics.passed),
      .gloom = narrowed(gloom),
      .closed = narrowed(gloom * glm::smoothstep(0.85, 1.0, clouds.cover)),
      .pixel = narrowed(frame.view().whole().pixelMetres(1)),
      .reach = narrowed(volumeReach(frame)),
      .shrink = narrowed(volumeShrink(frame)),
      .mapCore = narrowed(2 * clouds.sizeMetres + std::abs(height - clouds.baseMetres))};
  setEras(params, frame, radius);
  return params;
}

gpu::PipelineSpec overPicture(std::span<const std::uint32_t> fragment, gpu::Blend blend) {
  return {.vertex = kFullScreenVert,
          .fragment = fragment,
          .blocks = {glsl::FrameParams::layout()},
          .blend = blend};
}

}  // namespace

struct CloudPass::Shell {
  explicit Shell(const gpu::Device& owner) : device(owner) {}

  const gpu::Device& device;
  gpu::Pipeline drawGloom{device, overPicture(kCloudGloomFrag, gpu::Blend::kNone)};
  gpu::Pipeline draw{device,
                     {.vertex = kCloudShellVert,
                      .fragment = kCloudShellFrag,
                      .blocks = {glsl::FrameParams::layout()},
                      .depth = gpu::Depth::kTest,
                      .blend = gpu::Blend::kPremultiplied}};
  gpu::Texture gloom{device,
                     {vk::Format::eR32G32B32A32Sfloat, {1, 1}, Attachment::kDrawnAndSampled}};
};

struct CloudPass::Volume {
  explicit Volume(const gpu::Device& owner) : device(owner) {}

  const gpu::Device& device;
  gpu::Pipeline drawMap{device, overPicture(kCloudMapFrag, gpu::Blend::kNone)};
  gpu::Pipeline march{device, overPicture(kCloudVolumeFrag, gpu::Blend::kNone)};
  gpu::Pipeline enlarge{device, overPicture(kCloudEnlargeFrag, gpu::Blend::kPremultiplied)};
  gpu::Texture map{
      device,
      {vk::Format::eR16Sfloat, glm::ivec2(glsl::kCloudMapSide), Attachment::kDrawnAndSampled}};
  gpu::Texture billows{
      device,
      {.format = vk::Format::eR16Sfloat,
       .size = glm::ivec2(kBillowsSide),
       .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst,
       .slices = kBillowsSide}};
  vk::UniqueSampler repeating =
      gpu::makeSampler(device, {.filter = vk::Filter::eLinear, .repeats = true});
  Attachment reduced;

  void uploadBillows(gpu::CommandList& commands) const {
    const std::vector<std::uint16_t> texels = bakeBillows();
    commands.transition(billows.ref(), gpu::Use::kNothing, gpu::Use::kPool);
    commands.copy(std::as_bytes(std::span(texels)), billows.spec().size, billows.ref(), 0, 0, {},
                  kBillowsSide);
    commands.transition(billows.ref(), gpu::Use::kPool, gpu::Use::kSampled);
  }

  gpu::ImageRef draw(const SunFrame& frame, const LitImages& images) {
    gpu::CommandList& commands = frame.commands;
    commands.beginDrawing({{{map.ref()}}});
    drawMap.cover(commands, {{"frame", frame.scene.uniforms}});
    commands.finishDrawing();

    const int shrink = volumeShrink(frame);
    const gpu::ImageRef target =
        reduced.fit(device, commands,
                    {SceneFrame::kHdrFormat, (images.light.size + shrink - 1) / shrink,
                     Attachment::kDrawnAndSampled});
    commands.beginDrawing({{{target}}});
    march.cover(commands, {{"frame", frame.scene.uniforms},
                           {"depths", frame.exact(images.depth)},
                           {"map", frame.smooth(map.ref())},
                           {"billows", gpu::sampled(billows.ref(), *repeating)}});
    commands.finishDrawing();
    commands.mark("cloud volume");
    return target;
  }
};

CloudPass::CloudPass(const gpu::Device& device) : device_(device) {}

CloudPass::~CloudPass() = default;

void CloudPass::prepare(const SunFrame& frame) {
  const bool cloudy = isCloudy(frame);
  gpu::Published& published = frame.commands.published();
  frame.publishUniforms("clouds", cloudy ? paramsOf(frame) : glsl::CloudParams{});
  published.option("kClouds", cloudy);
  published.resource("cloudGloom", frame.exact(frame.blank));
  if (!cloudy) return;

  if (!shell_) shell_ = std::make_unique<Shell>(device_);
  frame.commands.beginDrawing({{{shell_->gloom.ref()}}});
  shell_->drawGloom.cover(frame.commands, {{"frame", frame.scene.uniforms}});
  frame.commands.finishDrawing();
  published.resource("cloudGloom", frame.exact(shell_->gloom.ref()));
}

void CloudPass::record(const SunFrame& frame, const LitImages& images) {
  if (!isCloudy(frame)) return;
  gpu::CommandList& commands = frame.commands;
  std::optional<gpu::ImageRef> reduced;
  if (volumeReach(frame) > 0) {
    if (!volume_) {
      volume_ = std::make_unique<Volume>(device_);
      volume_->uploadBillows(commands);
    }
    reduced = volume_->draw(frame, images);
  }

  commands.beginDrawing(images.moreLight());
  std::vector<gpu::Resource> resources{{"frame", frame.scene.uniforms},
                                       {"depths", frame.exact(images.depth)}};
  shell_->draw.cover(commands, resources);
  if (reduced) {
    resources.push_back({"reduced", frame.exact(*reduced)});
    volume_->enlarge.cover(commands, resources);
  }
  commands.finishDrawing();
  commands.mark("clouds");
}

}  // namespace tellurion
