#include "render/sun/surface_pass.h"

#include "shaders/full_screen.vert.h"
#include "shaders/ground.frag.h"
#include "shaders/ground.vert.h"
#include "shaders/open_sky.frag.h"
#include "shaders/surfaces.frag.h"

namespace tellurion {

SurfacePass::SurfacePass(const gpu::Device& device)
    : device_(device),
      ground_(device, {.vertex = kGroundVert,
                       .fragment = kGroundFrag,
                       .options = {"kShowLevels", "kShowUnknown"},
                       .depth = gpu::Depth::kNearest}),
      surfaces_(device, {.vertex = kFullScreenVert,
                         .fragment = kSurfacesFrag,
                         .blocks = {glsl::FrameParams::layout()},
                         .depth = gpu::Depth::kBehind}),
      sky_(device, {.vertex = kFullScreenVert,
                    .fragment = kOpenSkyFrag,
                    .blocks = {glsl::FrameParams::layout()},
                    .depth = gpu::Depth::kTest}) {}

LitImages SurfacePass::drawGround(const SunFrame& frame, Attachments& attachments, bool mirrored) {
  using Usage = vk::ImageUsageFlagBits;
  const auto fit = [&](Attachment& attachment, vk::Format format, vk::ImageUsageFlags usage) {
    return attachment.fit(device_, frame.commands, {format, frame.view().size, usage});
  };
  const LitImages images{
      fit(attachments.colours, vk::Format::eR8G8B8A8Unorm, Attachment::kDrawnAndSampled),
      fit(attachments.facings, vk::Format::eR8G8B8A8Unorm, Attachment::kDrawnAndSampled),
      fit(attachments.depth, vk::Format::eD32Sfloat,
          Usage::eDepthStencilAttachment | Usage::eSampled),
      fit(attachments.light, SceneFrame::kHdrFormat,
          Attachment::kDrawnAndSampled | Usage::eTransferSrc)};
  frame.commands.beginDrawing({.colours = {{images.colours}, {images.facings}},
                               .depth = images.depth,
                               .depthUse = gpu::Targets::DepthUse::kStored});
  const Picture& picture = frame.scene.picture;
  ground_.record(frame.scene, frame.pools, {picture.showLevels, picture.showUnknown}, {},
                 [&](const DrawnTile& tile, glsl::TileParams& params) {
                   // From under the water, skirts would hide what it reflects.
                   if (mirrored) params.skirtMetres = 0;
                   return mirrored || !tile.shape->heights->water().tile;
                 });
  return images;
}

void SurfacePass::light(const SunFrame& frame, const LitImages& images) {
  const bool sky = !frame.scene.picture.background;
  gpu::Targets targets = images.moreLight();
  targets.colours[0].kept = false;
  if (!sky) targets.colours[0].clear = std::array<float, 4>{};
  frame.commands.beginDrawing(std::move(targets));
  surfaces_.cover(frame.commands, {{"frame", frame.scene.uniforms},
                                   {"colours", frame.exact(images.colours)},
                                   {"facings", frame.exact(images.facings)},
                                   {"depths", frame.exact(images.depth)}});
  if (sky) sky_.cover(frame.commands, {{"frame", frame.scene.uniforms}});
}

}  // namespace tellurion
