#include "render/solids/volume_pass.h"

#include <glm/matrix.hpp>

#include "shaders/full_screen.vert.h"
#include "shaders/volume.frag.h"

namespace tellurion {
namespace {

constexpr double kPi = std::numbers::pi;
// How far a volume without a floor is looked for below its centre: in ranges, and below the sea.
constexpr double kSteepestFall = 3;
constexpr double kLowestLand = 500, kLowestSeaFloor = 11000;

// Of the sphere that curves as the ellipsoid does on average, at a place.
double meanRadiusAt(LatLon place, const Ellipsoid& ellipsoid) {
  const double sine = std::sin(place.lat.radians());
  const double eccentricitySquared = ellipsoid.flattening * (2 - ellipsoid.flattening);
  return ellipsoid.polarRadius() / (1 - eccentricitySquared * sine * sine);
}

// The pixels that a box may cover. Nothing if it is out of sight.
std::optional<vk::Rect2D> coverOf(const std::array<Ecef, 8>& corners, double margin,
                                  const View& view) {
  ChartBox box;
  int behind = 0;
  for (const Ecef& corner : corners) {
    const auto pixel = view.project(corner);
    behind += pixel ? 0 : 1;
    if (pixel) box = box.with(*pixel);
  }
  if (behind == 8) return std::nullopt;
  const glm::dvec2 size(view.size);
  box = behind > 0 ? ChartBox{{0, 0}, size} : box.grown(margin);
  const glm::ivec2 low(glm::clamp(glm::floor(box.low), {0, 0}, size));
  const glm::uvec2 extent(glm::ivec2(glm::clamp(glm::ceil(box.high), {0, 0}, size)) - low);
  if (extent.x == 0 || extent.y == 0) return std::nullopt;
  return vk::Rect2D{{low.x, low.y}, {extent.x, extent.y}};
}

}  // namespace

std::optional<VolumePass::Volume> VolumePass::volumeOf(const scene::Ring& ring,
                                                       const ShownShape::Look& look,
                                                       const SceneFrame& frame) {
  const View& view = frame.snapshot.view();
  const Ellipsoid& ellipsoid = frame.snapshot.body().ellipsoid;
  const double stretch = frame.snapshot.exaggeration();
  const bool dome = ring.form == scene::Ring::Form::kDome;
  const LatLon place = look.centre.place;
  const glm::dmat3 local = ecefFromLocal(place);
  const glm::dvec3 ahead =
      local[0] * std::sin(ring.bearing.radians()) + local[1] * std::cos(ring.bearing.radians());
  const glm::dmat3 axes(glm::cross(ahead, local[2]), ahead, local[2]);

  const Ecef centre = frame.ground.placeAnywhere(
      place, dome ? look.centre.height : StatedHeight{0, Datum::kGround});
  const auto riseTo = [&](StatedHeight height) {
    return glm::dot(frame.ground.placeAnywhere(place, height) - centre, local[2]);
  };
  const double range = ring.outerMetres;
  const double lowest =
      riseTo({frame.picture.drainSea ? -kLowestSeaFloor : -kLowestLand, Datum::kSeaLevel});
  const double floor = ring.floor ? riseTo(*ring.floor)
                                  : std::max(lowest, -range * stretch * (dome ? 1 : kSteepestFall));
  const double ceiling =
      ring.ceiling ? riseTo(*ring.ceiling) : range * stretch + (ring.floor && !dome ? floor : 0);
  if (ceiling <= floor) return std::nullopt;

  const double radius = meanRadiusAt(place, ellipsoid);
  const double bodyRadius = radius + ellipsoid.toGeodetic(centre).height.metres;
  const double angle = std::min(range / radius, kPi);
  const double aside = dome ? range : (bodyRadius + ceiling) * std::sin(std::min(angle, kPi / 2));
  double bottom = floor - (bodyRadius + floor) * (1 - std::cos(angle));
  double top = ceiling;
  if (dome) {
    bottom = std::max(floor - range * range / bodyRadius, -range * stretch);
    top = std::min(top, range * stretch);
  }
  std::array<Ecef, 8> corners;
  for (unsigned i = 0; i < 8; ++i) {
    corners[i] = centre + axes * glm::dvec3((i & 1) != 0 ? aside : -aside,
                                            (i & 2) != 0 ? aside : -aside, i < 4 ? bottom : top);
  }
  const auto covers =
      coverOf(corners, look.paint.reach() + GLOW_PIXELS * look.paint.pixelRatio, view);
  if (!covers) return std::nullopt;

  const auto wallAt = [&](double metres) {
    return dome ? glm::dvec2(metres, 0)
                : glm::dvec2(std::sin(metres / radius), std::cos(metres / radius));
  };
  const glm::dmat3 fromView = glm::transpose(axes) * view.ecefFromView;
  const glm::dvec3 eye = (view.eye - centre) * axes;
  const double extent = std::hypot(aside, std::max(std::abs(bottom), std::abs(top)));
  const double halfSweep = ring.sweep.radians() / 2;
  Paint paint = look.paint;
  paint.pattern = glsl::kSolid;
  return Volume{{.viewRight = fromView[0],
                 .bodyRadius = static_cast<float>(bodyRadius),
                 .viewUp = fromView[1],
                 .floorHeight = static_cast<float>(floor),
                 .viewForward = fromView[2],
                 .ceilingHeight = static_cast<float>(ceiling),
                 .eye = eye,
                 .skip = static_cast<float>(std::max(glm::length(eye) - extent, 0.0)),
                 .paint = paint.head(),
                 .outer = wallAt(range),
                 .inner = wallAt(ring.innerMetres),
                 .halfSweep = glm::dvec2(std::sin(halfSweep), std::cos(halfSweep))},
                {false, dome, ring.innerMetres > 0, ring.sweep.degrees < 360,
                 ring.floor.has_value(), !dome || ring.ceiling.has_value()},
                *covers};
}

void VolumePass::prepare(const SceneFrame& frame, std::span<const ShownShape* const> shapes) {
  volumes_.clear();
  for (const ShownShape* shape : shapes) {
    const auto* ring = shape->item->as<scene::Ring>();
    if (!ring || ring->form == scene::Ring::Form::kDraped) continue;
    if (auto volume = volumeOf(*ring, shape->look, frame)) volumes_.push_back(std::move(*volume));
  }
  std::ranges::stable_sort(volumes_, std::greater(),
                           [](const Volume& volume) { return glm::length(volume.params.eye); });
}

void VolumePass::record(const SceneFrame& frame) {
  if (volumes_.empty()) return;
  if (!pipeline_) {
    pipeline_.emplace(
        device_,
        gpu::PipelineSpec{
            .vertex = kFullScreenVert,
            .fragment = kVolumeFrag,
            .blocks = {glsl::FrameParams::layout(), glsl::VolumeParams::layout()},
            .options = {"kHdrTarget", "kDome", "kHollow", "kSector", "kFloored", "kRoofed"},
            .blend = gpu::Blend::kPremultiplied});
    sampler_ = gpu::makeSampler(device_);
  }
  gpu::CommandList& commands = frame.commands;
  const vk::DescriptorImageInfo depth{*sampler_, commands.sampleDepth().view,
                                      vk::ImageLayout::eReadOnlyOptimal};
  pipeline_->use(commands,
                 pipeline_->describe(commands, {{"frame", frame.uniforms}, {"depth", depth}}));
  for (Volume& volume : volumes_) {
    volume.options[0] = frame.isHdr();
    pipeline_->bind(commands, volume.options);
    pipeline_->push(commands, volume.params);
    commands->setScissor(0, volume.covers);
    commands->draw(3, 1, 0, 0);
  }
  const glm::uvec2 size(frame.snapshot.view().size);
  commands->setScissor(0, vk::Rect2D{.extent = {size.x, size.y}});
}

}  // namespace tellurion
