#include "render/sun/sun_passes.h"

#include "render/atmosphere/atmosphere_pass.h"
#include "render/clouds/cloud_pass.h"
#include "render/lamps/lamp_pass.h"
#include "render/models/model_pass.h"
#include "render/night/city_lights.h"
#include "render/occlusion/occlusion_pass.h"
#include "render/particles/particle_pass.h"
#include "render/post/post_pass.h"
#include "render/shadow_volumes/shadow_volume_pass.h"
#include "render/shadows/model_casters.h"
#include "render/space/space_pass.h"
#include "render/sun/sun_params.h"
#include "render/sun/surface_pass.h"
#include "render/water/water_pass.h"
#include "render/weather/weather_pass.h"

namespace tellurion {
namespace {

const scene::Settings& settingsOf(const Picture& picture) {
  static const scene::Settings kNone;
  return picture.scene ? picture.scene->settings : kNone;
}

// Only the Earth has weather and towns.
scene::Environment environmentOf(const View& view, const Body& body, const Picture& picture) {
  scene::Environment environment = scene::environmentAt(settingsOf(picture), picture.time);
  const double terrain = body.isEarth() ? 1 - globeShareIn(view, picture) : 0;
  for (double* amount : {&environment.clouds.cover, &environment.fog.density, &environment.rain,
                         &environment.snow, &environment.lightningPerMinute})
    *amount *= terrain;
  if (terrain == 0) environment.cityLights = 0;
  return environment;
}

glsl::SunParams sunParams(const SunFrame& frame) {
  const Daylight& light = frame.light;
  const double radius = frame.scene.snapshot.body().ellipsoid.equatorialRadius;
  const SeenBody& star = *light.space->home->star;
  // Airglow is green, but an eye that has adapted to it sees blue.
  constexpr glm::dvec3 kNightTint(0.62, 0.95, 1.7);
  // A lit site lights the air round it, so its sky is dark but not black.
  constexpr double kStrayLamplight = 0.012;
  const auto exposed = [&](double lux) { return static_cast<float>(lux * light.exposure); };
  const double eye = radius + std::max(light.eyeHeight, 1.0);
  const double top = radius + light.air.topMetres;
  return {
      .sphereFromTable = glm::mat3(light.sphereFromTable),
      .toSun = light.toSun,
      .sunLight = exposed(light.sunLux),
      .toMoon = light.toMoon,
      .moonLight = exposed(light.moonLux),
      .key = light.key,
      .keyLight = exposed(light.keyLux),
      .nightGlow = kNightTint * (kNightLux + kStrayLamplight * light.lampLux) * light.exposure,
      .exposure = exposed(1),
      .limb = {std::asin(radius / eye), eye > top ? std::asin(top / eye) : std::numbers::pi},
      .eyeHeight = static_cast<float>(light.eyeHeight),
      .nearPlane = static_cast<float>(kNearMetres),
      .occluder = light.eclipse
                      ? glm::dvec4(light.eclipse->centre - frame.view().eye, light.eclipse->radius)
                      : glm::dvec4(0),
      .umbra = light.eclipse && light.eclipse->refracts ? kRefractedLight : glm::dvec3(0),
      .sunRadius = static_cast<float>(star.radius() / star.metres),
      .sunNearness = static_cast<float>(1 / star.metres),
      .ringsLength = static_cast<float>(ringsLengthMetres(*light.space->home->body)),
      .skyLight = exposed(light.sunLux * (1 - globeShareIn(frame.view(), frame.scene.picture)))};
}

}  // namespace

struct SunPasses::Parts {
  const gpu::Device& device;
  ModelPass& models;
  ParticlePass& particles;
  vk::UniqueSampler nearest = gpu::makeSampler(device);
  vk::UniqueSampler linear = gpu::makeSampler(device, {vk::Filter::eLinear});
  std::optional<gpu::Texture> blank;

  AtmospherePass atmosphere{device};
  SpacePass heavens{device};
  CityLights cityLights{device};

  ShadowPass shadows{device};
  ModelCasters casters{models};
  ShadowVolumePass volumes{device};
  OcclusionPass occlusion{device};
  LampPass lamps{device, models};

  SurfacePass surfaces{device};
  SurfacePass::Attachments attachments;

  WaterPass water{device};
  SurfacePass::Attachments mirrored;

  CloudPass clouds{device};
  WeatherPass weather{device};

  PostPass post{device};

  gpu::ImageRef blankImage(gpu::CommandList& commands) {
    if (!blank) {
      blank.emplace(device, gpu::TextureSpec{vk::Format::eR8G8B8A8Unorm, glm::ivec2(1),
                                             Attachment::kDrawnAndSampled});
      commands.beginDrawing({{{blank->ref(), std::array<float, 4>{}}}});
      commands.finishDrawing();
    }
    return blank->ref();
  }

  void publishSun(const SunFrame& frame) {
    const glsl::SunParams params = sunParams(frame);
    frame.publishUniforms("sun", params);
    const SpaceView& space = *frame.light.space;
    const bool ringed =
        params.ringsLength > 0 && frame.light.key == frame.light.toSun && params.skyLight > 0;
    gpu::Published& published = frame.commands.published();
    published.option("kEclipsed", frame.light.eclipse && params.skyLight > 0);
    published.option("kUnderRings", ringed);
    published.resource(
        "homeRings",
        ringed ? heavens.maps().ringsOf(frame.commands, space, *space.home->body).sampled()
               : frame.smooth(frame.blank));
  }

  // Each publishes what sun/light.glsl reads of it.
  void prepare(const SunFrame& frame) {
    publishSun(frame);
    weather.prepare(frame);
    atmosphere.prepare(frame);
    clouds.prepare(frame);
    heavens.prepare(frame.scene, {frame.view(), frame.light});
    cityLights.prepare(frame);
    volumes.prepare(frame, lamps.list());
    shadows.prepare(frame, casters.of(frame.scene.picture.stage));
    water.prepare(frame);
    lamps.prepare(frame, water.params());
  }

  // What is opaque, unlit: for the picture, or with a mirrored eye for the water's reflections.
  LitImages drawSurfaces(const SunFrame& frame, SurfacePass::Attachments& into) {
    const bool mirror = &into == &mirrored;
    const LitImages images = surfaces.drawGround(frame, into, mirror);
    if (!mirror) water.drawShores(frame);
    models.aimAt(frame.scene);
    models.drawSurfaces(frame.scene);
    frame.commands.finishDrawing();
    return images;
  }

  // What is opaque, and the sky behind it.
  LitImages drawOpaque(const SunFrame& frame, SurfacePass::Attachments& into) {
    const LitImages images = drawSurfaces(frame, into);
    frame.commands.mark("surfaces");

    frame.commands.published().option("kObjects", !models.empty());
    occlusion.record(frame, images.depth);
    volumes.record(frame, images.depth, images.facings);
    surfaces.light(frame, images);
    models.drawGlow(frame.scene);
    heavens.record(frame.scene);
    frame.commands.finishDrawing();
    frame.commands.mark("lighting");
    return images;
  }

  void drawClearModels(const SunFrame& frame, const LitImages& images) {
    if (models.empty()) return;
    models.aimAt(frame.scene);
    frame.commands.beginDrawing(images.moreLight());
    models.drawClear(frame.scene);
    frame.commands.finishDrawing();
    frame.commands.mark("clear models");
  }

  // From the back: water, clouds, what is transparent, and what falls.
  LitImages drawAll(const SunFrame& frame) {
    LitImages images = drawOpaque(frame, attachments);
    const auto drawMirrored = [&](const SunFrame& beneath) {
      lamps.enterMirror(frame, beneath);
      return drawSurfaces(beneath, mirrored);
    };
    const auto drawMirroredGlow = [&](const SunFrame& beneath) {
      models.drawGlow(beneath.scene);
      lamps.leaveMirror(frame, beneath);
    };
    images = water.record(
        frame, images, {drawMirrored, drawMirroredGlow},
        [&](const gpu::ImageRef& depth) { volumes.record(frame, depth, frame.blank); });
    // Clouds hide the lamps from above, and lie behind them from below.
    const bool overClouds = frame.light.eyeHeight > cloudBaseOf(frame);
    if (images.underwater || overClouds) lamps.record(frame, images);
    if (images.underwater) return images;

    clouds.record(frame, images);
    if (!overClouds) lamps.record(frame, images);
    drawClearModels(frame, images);
    particles.drawSunlit(frame, images);
    weather.record(frame, images);
    return images;
  }
};

SunPasses::SunPasses(const gpu::Device& device, ModelPass& models, ParticlePass& particles)
    : parts_(new Parts{device, models, particles}) {}

SunPasses::~SunPasses() = default;

HalfLight SunPasses::readLight(gpu::CommandList& commands) const {
  return parts_->post.readLight(commands);
}

std::vector<SideView> SunPasses::sideViews(const View& view, const Body& body,
                                           const Picture& picture, const Snapshot* latest,
                                           ViewState& state) {
  const scene::Environment environment = environmentOf(view, body, picture);
  std::vector<SideView> views =
      parts_->shadows.sideViews(view, body, picture, environment, latest, state);
  const Quality quality =
      picture.quality.value_or(parts_->device.isSoftware() ? Quality::kLow : Quality::kHigh);
  if (const auto mirror = mirroredView(view, body, picture, quality, latest, state)) {
    views.push_back(*mirror);
  }
  return views;
}

void SunPasses::record(const SceneFrame& frame, const TilePools& pools, const gpu::ImageRef& output,
                       bool samplesDepth) {
  const scene::Settings& settings = settingsOf(frame.picture);
  const scene::Time time = frame.picture.time;
  const scene::Environment environment =
      environmentOf(frame.snapshot.view(), frame.snapshot.body(), frame.picture);
  const Daylight light =
      daylightAt(frame.snapshot.view().eye, frame.snapshot.body(), time, environment,
                 parts_->lamps.gather(frame).adaptedLux(), frame.picture.space);
  const SunFrame sunlit{frame,
                        frame.commands,
                        pools,
                        environment,
                        light,
                        time - settings.epoch,
                        scene::windRun(settings, time),
                        *parts_->nearest,
                        *parts_->linear,
                        parts_->blankImage(frame.commands)};
  parts_->prepare(sunlit);
  const LitImages images = parts_->drawAll(sunlit);

  // Plans are draped on the tiles' meshes, so waves must not hide them.
  const gpu::ImageRef depth = parts_->attachments.depth.ref();
  gpu::Targets targets{
      .colours = {{output}}, .depth = depth, .depthUse = gpu::Targets::DepthUse::kKept};
  if (samplesDepth) targets.sampledDepth = depth;
  parts_->post.record(sunlit, images, std::move(targets));
}

}  // namespace tellurion
