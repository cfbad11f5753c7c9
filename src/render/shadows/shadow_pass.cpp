#include "render/shadows/shadow_pass.h"

#include "render/shadows/shadow_params.h"
#include "shaders/caster.frag.h"
#include "shaders/ground.vert.h"
#include "tiles/water/water_finder.h"

namespace tellurion {
namespace {

// The ground's casters are coarser than the meshes that are drawn.
constexpr float kGroundSinksTexels = 4;

bool castsShadows(const scene::Environment& environment, const Daylight& light) {
  return environment.shadows && light.keyLux > 0;
}

// Shadows fall on the sea, and on the top of a fog.
double coveredTo(const scene::Environment& environment) {
  const scene::Fog& fog = environment.fog;
  const double sea = environment.sea.levelMetres;
  return fog.density > 0 ? std::max(sea, fog.topMetres + fog.falloffMetres) : sea;
}

// Fills the rows from `firstRow` on, and returns the first and the last cascade's numbers.
glm::vec2 describe(std::span<const Cascade> cascades, const ShadowMaps& maps, const Ecef& eye,
                   int firstRow, glsl::ShadowParams& params) {
  if (cascades.empty()) return {};
  for (const Cascade& cascade : cascades) {
    const glm::dvec3 atEye(cascade.clipFrom(eye)[3]);
    const glm::dvec2 half = glm::dvec2(cascade.size) / 2.0;
    const int row = firstRow + cascade.number - cascades.front().number;
    params.placings[row] = {glm::dvec2(1, -1) / cascade.texelMetres,
                            (glm::dvec2(atEye) + 1.0) * half};
    params.windows[row] = {half, atEye.z, maps.layerOf(cascade)};
  }
  return {cascades.front().number, cascades.back().number};
}

}  // namespace

void adjustForCasting(const gpu::FixedState& state, float sinksTexels) {
  state.raster.cullMode = vk::CullModeFlagBits::eNone;
  // What lies nearer to the light than the map's range is flattened onto its end.
  state.raster.depthClampEnable = VK_TRUE;
  state.raster.depthBiasEnable = VK_TRUE;
  state.raster.depthBiasSlopeFactor = -sinksTexels;
}

ShadowPass::ShadowPass(const gpu::Device& device)
    : device_(device),
      comparing_(gpu::makeSampler(device, {.filter = vk::Filter::eLinear, .compares = true})),
      groundMaps_(device),
      objectMaps_(device) {}

std::vector<SideView> ShadowPass::sideViews(const View& view, const Body& body,
                                            const Picture& picture,
                                            const scene::Environment& environment,
                                            const Snapshot* latest, ViewState& state) {
  fitted_.clear();
  if (latest == nullptr || !environment.shadows) return {};
  const Daylight light = daylightAt(view.eye, body, picture.time, environment, 0, picture.space);
  if (!castsShadows(environment, light)) return {};
  if (!view.partOf || !state.cascades) {
    state.cascades = std::make_shared<const Cascades>(*latest, view.eye, coveredTo(environment));
  }
  Cascades receivers = *state.cascades;
  if (hasObjects(picture.scene)) {
    // They are placed only once the ground is known, and an aircraft may be far above any.
    constexpr double kAloftMetres = 400;
    receivers.include(std::array{BoundingSphere{view.eye, kAloftMetres}}, view.eye, body.ellipsoid);
  }

  const View whole = view.whole();
  const int side = shadowMapSide(
      whole, picture.quality.value_or(device_.isSoftware() ? Quality::kLow : Quality::kHigh));
  fitted_ = CascadeFitter(whole, body.ellipsoid, light.key, side).forGround(receivers);
  std::vector<SideView> views;
  views.reserve(fitted_.size());
  for (const Cascade& cascade : fitted_) views.push_back(cascade.casters(side));
  return views;
}

bool ShadowPass::hasObjects(const std::shared_ptr<const scene::Scene>& scene) {
  if (!scene) return false;
  if (std::exchange(searched_, scene).lock() == scene) return hasObjects_;
  hasObjects_ = std::ranges::any_of(scene->layers, [](const scene::Layer& layer) {
    return layer.items &&
           std::ranges::any_of(*layer.items, [](const auto& item) { return bool(item->node); });
  });
  return hasObjects_;
}

void ShadowPass::prepare(const SunFrame& frame, const ShadowCasters& objects) {
  const View whole = frame.view().whole();
  const int side = shadowMapSide(whole, frame.scene.quality);
  const bool on = castsShadows(frame.environment, frame.light);

  ground_.clear();
  if (on) ground_ = fitted_;
  groundMaps_.fit(frame.commands, ground_, side);
  drawGround(frame);

  objects_.clear();
  if (on && !objects.bounds.empty()) {
    const Ellipsoid& ellipsoid = frame.scene.snapshot.body().ellipsoid;
    Cascades receivers = frame.scene.state.cascades ? *frame.scene.state.cascades : Cascades();
    receivers.include(objects.receivers, whole.eye, ellipsoid);
    objects_ = CascadeFitter(whole, ellipsoid, frame.light.key, side)
                   .forObjects(receivers, objects.bounds);
  }
  objectMaps_.fit(frame.commands, objects_, side);
  for (const Cascade& cascade : objects_) {
    objectMaps_.update(frame.commands, cascade, objects.identity,
                       [&] { objects.draw(frame.commands, cascade); });
  }
  if (on) frame.commands.mark("shadows");
  publish(frame);
}

// Drops the cascades whose tiles the frame does not have.
void ShadowPass::drawGround(const SunFrame& frame) {
  const SceneFrame& scene = frame.scene;
  const int side = shadowMapSide(frame.view().whole(), scene.quality);
  for (const Cascade& cascade : std::exchange(ground_, {})) {
    const View view = cascade.casters(side).view;
    const auto found = std::ranges::find_if(scene.snapshot.sides(), [&](const auto& beside) {
      return beside.snapshot->view() == view;
    });
    if (found == scene.snapshot.sides().end()) continue;
    ground_.push_back(cascade);

    const Snapshot& casters = *found->snapshot;
    groundMaps_.update(frame.commands, cascade, found->snapshot, [&] {
      if (!pipeline_) {
        const auto adjust = [](const auto& state) { adjustForCasting(state, kGroundSinksTexels); };
        pipeline_.emplace(device_, gpu::PipelineSpec{.vertex = kGroundVert,
                                                     .fragment = kCasterFrag,
                                                     .depth = gpu::Depth::kNearest,
                                                     .adjust = adjust});
      }
      const glsl::FrameParams params{.viewFromEcef = glm::mat4(1),
                                     .clipFromView = cascade.clipFrom(view.eye),
                                     .exaggeration = static_cast<float>(casters.exaggeration())};
      pipeline_->record({frame.commands, casters, scene.picture, scene.ground, scene.state,
                         scene.quality, frame.commands.stage(std::as_bytes(std::span(&params, 1)))},
                        frame.pools, {}, {}, [](const DrawnTile& tile, glsl::TileParams& placed) {
                          // A skirt stands upright, so it would not sink, and would cast a line.
                          placed.skirtMetres = 0;
                          const auto& water = tile.shape->heights->water().tile;
                          return !water || water->holdsLand;
                        });
    });
  }
}

void ShadowPass::publish(const SunFrame& frame) const {
  const Ecef& eye = frame.view().eye;
  glsl::ShadowParams params{};
  // A row without a cascade has an empty window.
  params.placings.fill(glm::vec4(1));
  params.numbers = {describe(ground_, groundMaps_, eye, 0, params),
                    describe(objects_, objectMaps_, eye, kCascadeRows, params)};
  if (!ground_.empty() || !objects_.empty()) {
    const glm::dmat3& axes = (ground_.empty() ? objects_ : ground_).front().ecefFromLight;
    params.lightFromEcef = glm::mat3(glm::transpose(axes));
  }
  params.seaHeight =
      static_cast<float>(frame.environment.sea.levelMetres * frame.scene.snapshot.exaggeration());
  frame.publishUniforms("shadow", params);

  constexpr std::array<std::uint32_t, 3> kTaps{1, 8, 16};
  gpu::Published& published = frame.commands.published();
  published.resource("groundShadows", gpu::sampled(groundMaps_.image(), *comparing_));
  published.resource("objectShadows", gpu::sampled(objectMaps_.image(), *comparing_));
  published.resource("groundCasters", frame.exact(groundMaps_.image()));
  published.option("kGroundShadows", ground_.empty() ? 0 : 1);
  published.option("kObjectShadows", objects_.empty() ? 0 : 1);
  published.option("kShadowTaps", kTaps[static_cast<std::size_t>(frame.scene.quality)]);
}

}  // namespace tellurion
