#include "render/solids/raised_pass.h"

#include "render/satellites/orbit_tracer.h"
#include "scene/motion.h"
#include "shaders/face.frag.h"
#include "shaders/face.vert.h"
#include "shaders/line.frag.h"
#include "shaders/line.vert.h"

namespace tellurion {
namespace {

using FaceVertex = RaisedBatch::FaceVertex;

// Far below the least range of a storage buffer.
constexpr std::size_t kPiecesPerDraw = 1 << 15;

gpu::PipelineSpec facePipeline(gpu::Depth depth) {
  return {.vertex = kFaceVert,
          .fragment = kFaceFrag,
          .blocks = {glsl::FrameParams::layout()},
          .attributes = {{"fromEye", vk::Format::eR32G32B32Sfloat, offsetof(FaceVertex, fromEye)},
                         {"colour", vk::Format::eR8G8B8A8Unorm, offsetof(FaceVertex, colour)}},
          .vertexBytes = sizeof(FaceVertex),
          .options = {"kHdrTarget"},
          .depth = depth,
          .blend = gpu::Blend::kPremultiplied};
}

void drawFaces(const SceneFrame& frame, gpu::Pipeline& pipeline,
               const std::vector<FaceVertex>& vertices) {
  if (vertices.empty()) return;
  gpu::CommandList& commands = frame.commands;
  pipeline.bind(commands, {frame.isHdr()});
  pipeline.use(commands, pipeline.describe(commands, {{"frame", frame.uniforms}}));
  const vk::DescriptorBufferInfo staged = commands.stage(std::as_bytes(std::span(vertices)));
  commands->bindVertexBuffers(0, staged.buffer, staged.offset);
  commands->draw(gpu::countOf(vertices), 1, 0, 0);
}

std::size_t stampOf(const Snapshot& snapshot) {
  std::size_t stamp = 0;
  for (const DrawnTile& tile : snapshot.tiles()) {
    stamp += std::hash<TileKey>()(tile.key) * 0x9e3779b97f4a7c15 ^
             std::hash<const void*>()(tile.shape->heights.get());
  }
  return stamp;
}

}  // namespace

RaisedPass::RaisedPass(const gpu::Device& device)
    : opaqueFaces_(device, facePipeline(gpu::Depth::kNearest)),
      clearFaces_(device, facePipeline(gpu::Depth::kTest)),
      lines_(device, screenLinePipeline()) {}

void RaisedPass::gather(const SceneFrame& frame, std::span<const ShownShape* const> shapes,
                        RaisedBatch& batch) {
  ++frames_;
  const Ellipsoid& on = frame.snapshot.body().ellipsoid;
  const double exaggeration = frame.snapshot.exaggeration();
  const std::size_t groundStamp = stampOf(frame.snapshot);
  for (const ShownShape* shape : shapes) {
    const auto add = [&](RaisedFigure& figure, RaisedBatch::Manner manner) {
      const auto [centre, radius] = figure.sphere(exaggeration);
      if (!batch.lines().mayShow(centre, centre, radius)) return;
      figure.place(frame.ground, exaggeration, groundStamp);
      batch.add(figure, shape->look.paint, manner);
    };
    const Outlines& outlines = *shape->outlines;
    Kept& kept = kept_.try_emplace(&outlines, Kept{shape->outlines}).first->second;
    kept.frame = frames_;
    if (outlines.trailAloft && shape->look.trail) {
      if (!kept.trail || kept.trailPeriod != *shape->look.trail) {
        kept.trail.emplace(
            scene::Figure{.lines = scene::trailAt(*shape->item->track, frame.picture.time, on)},
            on);
        kept.trailPeriod = *shape->look.trail;
      }
      add(*kept.trail, {});
    }
    if (outlines.figureAloft) {
      if (!kept.figure) kept.figure.emplace(*outlines.figure, on);
      const scene::Drawing& drawing = *shape->item->as<scene::Drawing>();
      add(*kept.figure, {drawing.extruded, drawing.kind == scene::Drawing::Kind::kRoute});
    }
  }
  std::erase_if(kept_, [&](const auto& entry) { return entry.second.frame != frames_; });
}

void RaisedPass::record(const SceneFrame& frame, std::span<const ShownShape* const> shapes,
                        std::span<const OrbitLine> orbits) {
  RaisedBatch batch(frame);
  gather(frame, shapes, batch);
  traceOrbits(orbits, frame.picture.time, frame.snapshot.view(), frame.snapshot.exaggeration(),
              batch.lines());
  drawFaces(frame, opaqueFaces_, batch.opaqueFaces());
  drawFaces(frame, clearFaces_, batch.clearFacesFarToNear());
  drawScreenLines(frame, lines_, batch.lines().pieces(), /*cased=*/true);
}

gpu::PipelineSpec screenLinePipeline() {
  return {.vertex = kLineVert,
          .fragment = kLineFrag,
          .blocks = {glsl::FrameParams::layout()},
          .options = {"kHdrTarget", "kCasings", "kOverBlack"},
          .depth = gpu::Depth::kTest,
          .blend = gpu::Blend::kPremultiplied};
}

void drawScreenLines(const SceneFrame& frame, gpu::Pipeline& pipeline,
                     std::span<const ScreenLines::Piece> all, bool cased) {
  gpu::CommandList& commands = frame.commands;
  for (std::size_t first = 0; first < all.size(); first += kPiecesPerDraw) {
    const std::span pieces = all.subspan(first, std::min(kPiecesPerDraw, all.size() - first));
    const vk::DescriptorBufferInfo staged = commands.stage(std::as_bytes(pieces));
    pipeline.use(commands,
                 pipeline.describe(commands, {{"frame", frame.uniforms}, {"lines", staged}}));
    for (const bool casings : {true, false}) {
      if (casings && !cased) continue;
      pipeline.bind(commands, {frame.isHdr(), casings, !cased});
      commands->draw(6 * gpu::countOf(pieces), 1, 0, 0);
    }
  }
}

}  // namespace tellurion
