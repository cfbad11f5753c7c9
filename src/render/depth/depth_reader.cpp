#include "render/depth/depth_reader.h"

#include <cstring>

#include "gpu/read_back.h"
#include "shaders/copy_depth.frag.h"
#include "shaders/full_screen.vert.h"

namespace tellurion {

DepthReader::DepthReader(const gpu::Device& device)
    : device_(device),
      pipeline_(device, {.vertex = kFullScreenVert, .fragment = kCopyDepthFrag}),
      sampler_(gpu::makeSampler(device)) {}

Raster<float> DepthReader::read(gpu::CommandRing& ring, const gpu::ImageRef& depth,
                                const glm::mat4& clipFromView) {
  gpu::CommandList& commands = ring.current();
  const gpu::ImageRef copy =
      copy_.fit(device_, commands,
                {vk::Format::eR32Sfloat, depth.size,
                 Attachment::kDrawnAndSampled | vk::ImageUsageFlagBits::eTransferSrc});
  commands.beginDrawing({{{copy}}});
  pipeline_.cover(commands, {{"depth", gpu::sampled(depth, *sampler_)}});
  commands.finishDrawing();
  const auto buffer = gpu::copyToHost(device_, commands, copy, sizeof(float));
  ring.submit();
  ring.wait();

  Raster<float> metres(depth.size.x, depth.size.y);
  std::memcpy(metres.pixels.data(), buffer->mapped(), metres.bytes());
  // At d metres the stored value is (a d + b) / (c d + e), in either kind of projection.
  const glm::dvec4 ahead = clipFromView[2], origin = clipFromView[3];
  for (float& value : metres.pixels) {
    value = value > 0
                ? static_cast<float>((origin.z - value * origin.w) / (value * ahead.w - ahead.z))
                : INFINITY;
  }
  return metres;
}

}  // namespace tellurion
