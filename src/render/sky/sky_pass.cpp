#include "render/sky/sky_pass.h"

#include "shaders/full_screen.vert.h"
#include "shaders/sky.frag.h"

namespace tellurion {

// The globe is convex, so if it fills the corners it fills the picture.
bool groundFillsView(const Snapshot& snapshot) {
  const View& view = snapshot.view();
  if (snapshot.tiles().empty()) return false;
  const EllipsoidHeight belowAllGround(-std::min(12000 * std::max(1.0, snapshot.exaggeration()),
                                                 0.9 * snapshot.body().ellipsoid.polarRadius()));
  return std::ranges::all_of(
      std::array<glm::dvec2, 4>{{{0, 0}, {view.size.x, 0}, {0, view.size.y}, view.size}},
      [&](glm::dvec2 corner) {
        return snapshot.body()
            .ellipsoid.intersect(view.rayThrough(corner), belowAllGround)
            .has_value();
      });
}

SkyPass::SkyPass(const gpu::Device& device)
    : pipeline_(device, {.vertex = kFullScreenVert,
                         .fragment = kSkyFrag,
                         .blocks = {glsl::FrameParams::layout()},
                         .options = {"kHdrTarget", "kToneMapped"},
                         .depth = gpu::Depth::kTest}) {}

void SkyPass::record(const SceneFrame& frame) {
  if (frame.snapshot.view().orthographic || groundFillsView(frame.snapshot)) return;
  pipeline_.bind(frame.commands, {frame.isHdr(), frame.picture.light != Light::kFlat});
  pipeline_.use(frame.commands, pipeline_.describe(frame.commands, {{"frame", frame.uniforms}}));
  frame.commands->draw(3, 1, 0, 0);
}

}  // namespace tellurion
