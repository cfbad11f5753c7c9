#include "render/lamps/glare_pass.h"

#include <glm/ext/matrix_transform.hpp>

#include "render/lamps/glare_params.h"
#include "scene/node.h"
#include "shaders/glare.frag.h"
#include "shaders/glare.vert.h"

namespace tellurion {

GlarePass::GlarePass(const gpu::Device& device)
    : pipeline_(device, {.vertex = kGlareVert,
                         .fragment = kGlareFrag,
                         .blocks = {glsl::FrameParams::layout(), glsl::GlareParams::layout()},
                         .depth = gpu::Depth::kTest,
                         .blend = gpu::Blend::kAdditive}) {}

void GlarePass::record(const SunFrame& frame, const SunFrame& seen, const LampList& list) {
  constexpr scene::Seconds kTwinklePeriod{40};
  gpu::CommandList& commands = frame.commands;
  const View& view = seen.view();
  const glsl::FrameParams own = frameParams(seen.scene.snapshot, seen.scene.picture);
  const glm::dvec3 viewer = view.eye - frame.view().eye;
  const glm::dmat4 clipFromViewer = glm::dmat4(own.clipFromView) * glm::dmat4(own.viewFromEcef);
  pipeline_.bind(commands);
  pipeline_.use(commands, pipeline_.describe(commands, {{"frame", frame.scene.uniforms}}));
  // A Gaussian this wide has the same sum wherever it falls among the pixels.
  const double least = 0.55 * std::max(frame.scene.picture.pixelRatio, 1.0);
  pipeline_.push(
      commands,
      glsl::GlareParams{.clipFromEye = glm::translate(clipFromViewer, -viewer),
                        .viewer = viewer,
                        .pixel = static_cast<float>(view.pixelMetres(1)),
                        .clipPerPixel = 2.0 / glm::dvec2(view.size),
                        .leastPixels = static_cast<float>(least),
                        .phase = static_cast<float>(glm::fract(frame.elapsed / kTwinklePeriod))});

  // One draw for each run of lamps that are seen.
  const std::uint32_t count = gpu::countOf(list.sources);
  for (std::uint32_t first = list.directional, end = first; first < count; first = ++end) {
    while (end < count && list.sources[end].lamp->glare) ++end;
    if (end > first) commands->draw(6, end - first, 0, first);
  }
}

}  // namespace tellurion
