#include "render/space/space_pass.h"

#include <algorithm>

#include "render/sky/sky_pass.h"
#include "render/space/body_look.h"
#include "scene/environment.h"
#include "shaders/body.frag.h"
#include "shaders/body.vert.h"
#include "shaders/body_plain.frag.h"
#include "shaders/star_disc.frag.h"
#include "shaders/star_disc_plain.frag.h"

namespace tellurion {
namespace {

using Words = std::span<const std::uint32_t>;

gpu::PipelineSpec overSky(Words fragment, std::vector<std::string> options) {
  return {.vertex = kBodyVert,
          .fragment = fragment,
          .blocks = {glsl::FrameParams::layout(), glsl::BodyParams::layout()},
          .options = std::move(options),
          .depth = gpu::Depth::kTest,
          .blend = gpu::Blend::kPremultiplied};
}

// Whether the camera's own body hides all of a sphere round another.
bool isUnderHorizon(const SpaceView& space, const SeenBody& seen, double radii) {
  const SeenBody& home = *space.home;
  const double belowAllGround = 0.97 * home.body->ellipsoid.polarRadius();
  if (seen.metres <= home.metres || radii * seen.radius() >= seen.metres) return false;
  const double apart =
      std::acos(std::clamp(glm::dot(space.towards(home), space.towards(seen)), -1.0, 1.0));
  return apart + std::asin(radii * seen.radius() / seen.metres) <
         std::asin(std::min(belowAllGround / home.metres, 1.0));
}

}  // namespace

std::optional<SpacePass::Disc> SpacePass::discOf(const SceneFrame& frame, const SeenBody& seen) {
  const View& view = frame.snapshot.view();
  const SpaceView& space = look_->space;
  const astro::CelestialBody& body = *seen.body;
  if (!isDisc(view, seen)) return std::nullopt;
  const bool ringed = ringsLengthMetres(body) > 0;
  if (&seen == space.home && !ringed && space.globeShare(view) == 0) return std::nullopt;
  const double reach = reachOf(view, *look_, seen);
  std::optional<glm::vec4> box = boxOf(view, seen, reach);
  if (!box || isUnderHorizon(space, seen, reach)) return std::nullopt;

  if (seen.isStar()) {
    Disc disc{starParams(view, *look_, seen)};
    if (disc.params.glare + disc.params.corona == 0)
      box = boxOf(view, seen, reach / disc.params.glareRadii);
    if (!box) return std::nullopt;
    disc.params.box = *box;
    return disc;
  }

  gpu::CommandList& commands = frame.commands;
  const BodyMaps::Face& face = maps_.faceOf(commands, space, body);
  glsl::BodyParams params = globeParams(view, *look_, seen, face.tint, face.albedo);
  params.box = *box;
  if (body.name == kEarth) {
    const auto& scene = frame.picture.scene;
    params.cityLights = static_cast<float>(
        scene ? scene::environmentAt(scene->settings, frame.picture.time).cityLights : 1);
  }
  const bool cities = params.cityLights > 0;
  return Disc{
      params,
      {{"face", face.map.sampled()},
       {"profile", (ringed ? maps_.ringsOf(commands, space, body) : face.map).sampled()},
       {"cities", (cities ? maps_.cityLights(commands) : face.map).sampled()}},
      {body.atmosphere && params.globeOpacity > 0, ringed, params.occluders[0].w > 0, cities}};
}

void SpacePass::prepare(const SceneFrame& frame, const HeavensLook& look) {
  look_.reset();
  layers_.assign(1, {});
  const View& view = frame.snapshot.view();
  if (!hasHeavens(view, frame.picture) || look.opacity == 0) return;
  look_.emplace(look);
  starry_ = !groundFillsView(frame.snapshot);
  if (starry_) stars_.prepare(frame.commands, look);

  std::vector<const SeenBody*> bodies;
  bodies.reserve(look.space.bodies.size());
  for (const SeenBody& seen : look.space.bodies) bodies.push_back(&seen);
  std::ranges::sort(bodies, std::greater(), &SeenBody::metres);
  for (const SeenBody* seen : bodies) {
    if (auto disc = discOf(frame, *seen)) layers_.push_back({std::move(disc)});
    const double starRadii = 8 * look.starPixels / radiusInPixels(*seen, view);
    if (const auto point = pointOf(view, look, *seen); point && boxOf(view, *seen, starRadii))
      layers_.back().points.push_back(*point);
  }
}

void SpacePass::draw(const SceneFrame& frame, const Disc& disc) {
  const bool sunlit = look_->sunlit;
  const bool isStar = disc.textures.empty();
  if (isStar && !star_)
    star_.emplace(device_, overSky(sunlit ? Words(kStarDiscFrag) : kStarDiscPlainFrag, {}));
  if (!isStar && !globe_) {
    globe_.emplace(device_, overSky(sunlit ? Words(kBodyFrag) : kBodyPlainFrag,
                                    {"kAir", "kRings", "kShadowed", "kCities"}));
  }
  gpu::Pipeline& pipeline = isStar ? *star_ : *globe_;
  gpu::CommandList& commands = frame.commands;
  std::vector<gpu::Resource> resources = disc.textures;
  resources.push_back({"frame", frame.uniforms});
  resources.push_back({"body", commands.stage(std::as_bytes(std::span(&disc.params, 1)))});
  pipeline.bind(commands, disc.options);
  pipeline.use(commands, pipeline.describe(commands, resources));
  commands->draw(6, 1, 0, 0);
}

void SpacePass::record(const SceneFrame& frame) {
  if (!look_) return;
  frame.commands.published().option("kFinishedColours", !frame.isHdr());
  if (starry_) stars_.record(frame, *look_);
  for (const Layer& layer : layers_) {
    if (layer.disc) draw(frame, *layer.disc);
    stars_.recordPoints(frame, *look_, layer.points);
  }
  look_.reset();
}

}  // namespace tellurion
