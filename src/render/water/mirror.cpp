#include "render/water/mirror.h"

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "render/water/depth_pages.h"
#include "render/water/mirror_params.h"
#include "shaders/full_screen.vert.h"
#include "shaders/mirror.frag.h"

namespace tellurion {
namespace {

// From further off, a reflection is a fringe of a few pixels, and the globe is no plane.
constexpr double kFurthestMetres = 20e3, kHighestMetres = 4e3;

WaterLevel levelIn(const Snapshot& snapshot, bool hasObjects) {
  constexpr int kSamples = 8;
  const Ecef& eye = snapshot.view().eye;
  std::map<float, double> solidAngles;
  bool reflects = hasObjects;
  for (const DrawnTile& tile : snapshot.tiles()) {
    const WaterTile* water = waterIn(tile);
    reflects |= water == nullptr || water->holdsLand;
    const double metres = tile.box.distanceTo(eye);
    if (water == nullptr || metres > kFurthestMetres) continue;
    const HeightTile& heights = *tile.shape->heights;
    const SubRectangle part = rectangleIn(heights.key(), tile.key);
    const double side = tile.box.halfSize.x;
    for (int i = 0; i < kSamples * kSamples; ++i) {
      const glm::dvec2 inTile = (glm::dvec2(glm::ivec2(i % kSamples, i / kSamples)) + 0.5) / 8.0;
      const glm::dvec2 uv = part.offset + inTile * part.scale;
      if (water->depthAt(uv) <= 0) continue;
      solidAngles[std::round(8 * heights.heightAt(uv)) / 8] +=
          side * side / std::pow(metres + side, 3);
    }
  }
  if (!reflects || solidAngles.empty()) return {};
  const auto most =
      std::ranges::max_element(solidAngles, {}, [](const auto& entry) { return entry.second; });
  return {MslHeight(most->first * snapshot.exaggeration())};
}

}  // namespace

std::optional<SideView> mirroredView(const View& view, const Body& body, const Picture& picture,
                                     Quality quality, const Snapshot* latest, ViewState& state) {
  if (latest == nullptr) return std::nullopt;
  if (!view.partOf || !state.waterLevel) {
    const bool hasItems = picture.scene && !picture.scene->layers.empty();
    state.waterLevel = std::make_shared<WaterLevel>(levelIn(*latest, hasItems));
  }
  if (!state.waterLevel->height) return std::nullopt;
  const Geodetic eye = body.ellipsoid.toGeodetic(view.eye);
  const double above =
      eye.height.metres - body.geoid.toEllipsoid(*state.waterLevel->height, eye.place).metres;
  if (above <= 0 || above > kHighestMetres) return std::nullopt;

  const int reduction = quality == Quality::kLow ? 4 : 2;
  const glm::ivec2 size = (view.size + reduction - 1) / reduction;
  View mirrored = view.part({{0, 0}, size * reduction});
  mirrored.size = size;
  // The whole picture, reduced and upside down as this part is, so that both get the same meshes.
  const PixelRect whole = *mirrored.partOf;
  const glm::ivec2 wholeSize = (whole.size + reduction - 1) / reduction;
  const glm::ivec2 corner = whole.topLeft / reduction;
  mirrored.partOf = {{corner.x, size.y - corner.y - wholeSize.y}, wholeSize};
  const glm::dvec3 up = upAt(eye.place);
  mirrored.eye -= 2 * above * up;
  mirrored.ecefFromView = (glm::dmat3(1) - 2.0 * glm::outerProduct(up, up)) * view.ecefFromView;
  // Upside down as well, so that triangles still face the way that they did.
  mirrored.ecefFromView[1] *= -1;
  mirrored.low.y = -std::exchange(mirrored.high.y, -mirrored.low.y);
  return SideView{mirrored, SideView::Purpose::kReflection};
}

Mirror::Mirror(const gpu::Device& device)
    : light_(device, {.vertex = kFullScreenVert,
                      .fragment = kMirrorFrag,
                      .blocks = {glsl::FrameParams::layout(), glsl::MirrorParams::layout()},
                      .depth = gpu::Depth::kBehind}) {}

std::optional<Mirror::Reflection> Mirror::record(const SunFrame& frame, const Scenery& scenery) {
  const SceneFrame& scene = frame.scene;
  const auto& sides = scene.snapshot.sides();
  const auto side =
      std::ranges::find(sides, SideView::Purpose::kReflection, &Snapshot::Beside::purpose);
  if (side == sides.end()) return std::nullopt;

  gpu::CommandList& commands = frame.commands;
  const Snapshot& snapshot = *side->snapshot;
  const glsl::FrameParams params = frameParams(snapshot, scene.picture);
  const SceneFrame beneath{commands,
                           snapshot,
                           scene.picture,
                           scene.ground,
                           scene.state,
                           scene.quality,
                           commands.stage(std::as_bytes(std::span(&params, 1)))};
  const SunFrame mirrored{beneath,      commands,      frame.pools,   frame.environment,
                          frame.light,  frame.elapsed, frame.windRun, frame.nearest,
                          frame.linear, frame.blank};
  const LitImages images = scenery.drawSurfaces(mirrored);

  const View& view = snapshot.view();
  const glm::dvec3 eye = view.eye - frame.view().eye;
  const glm::dvec2 centre = (view.high + view.low) / 2.0, half = (view.high - view.low) / 2.0;
  const glm::dmat3 rayFromClip =
      view.ecefFromView * glm::dmat3(half.x, 0, 0, 0, -half.y, 0, centre.x, centre.y, 1);
  gpu::Targets targets = images.moreLight();
  targets.colours[0] = {images.light, std::array<float, 4>{}};
  commands.beginDrawing(std::move(targets));
  light_.push(commands, glsl::MirrorParams{glm::mat3(rayFromClip), eye});
  light_.cover(commands, {{"frame", scene.uniforms},
                          {"colours", frame.exact(images.colours)},
                          {"facings", frame.exact(images.facings)},
                          {"depths", frame.exact(images.depth)}});
  scenery.drawGlow(mirrored);
  commands.finishDrawing();
  commands.mark("reflection");

  const glm::dmat3 uvFromRay =
      glm::dmat3(0.5, 0, 0, 0, 0.5, 0, 0.5, 0.5, 1) * glm::inverse(rayFromClip);
  return Reflection{images.light, glm::translate(glm::dmat4(uvFromRay), -eye),
                    glm::length(eye) / 2};
}

}  // namespace tellurion
