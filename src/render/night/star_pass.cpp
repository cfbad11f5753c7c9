#include "render/night/star_pass.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cstring>

#include "render/night/night_params.h"
#include "shaders/full_screen.vert.h"
#include "shaders/milky_way.frag.h"
#include "shaders/milky_way_plain.frag.h"
#include "shaders/stars.frag.h"
#include "shaders/stars.vert.h"
#include "shaders/stars_plain.frag.h"

namespace tellurion {
namespace {

using Words = std::span<const std::uint32_t>;

constexpr std::size_t kSquareVertices = 6;

bool milkyWayShows(const HeavensLook& look) {
  // Less light than this changes no pixel.
  return look.milkyWay > (look.sunlit ? 0.03 : 0.001);
}

bool anyStarShows(const HeavensLook& look) {
  constexpr double kSirius = -1.5;
  return look.limitingMagnitude() > kSirius;
}

gpu::PipelineSpec addedToSky(Words vertex, Words fragment) {
  return {.vertex = vertex,
          .fragment = fragment,
          .blocks = {glsl::FrameParams::layout(), glsl::HeavensParams::layout()},
          .depth = gpu::Depth::kTest,
          .blend = gpu::Blend::kAdditive};
}

void draw(const SceneFrame& frame, const HeavensLook& look, const glm::dmat3& viewFromStars,
          gpu::Pipeline& pipeline, std::size_t vertices, const gpu::Resource& source) {
  gpu::CommandList& commands = frame.commands;
  const glsl::HeavensParams params{.viewFromStars = glm::mat3(viewFromStars),
                                   .starlight = static_cast<float>(look.starlight),
                                   .starPixels = static_cast<float>(look.starPixels),
                                   .milkyWay = static_cast<float>(look.milkyWay)};
  const vk::DescriptorBufferInfo uniforms = commands.stage(std::as_bytes(std::span(&params, 1)));
  pipeline.bind(commands);
  pipeline.use(commands, pipeline.describe(
                             commands, {source, {"frame", frame.uniforms}, {"heavens", uniforms}}));
  commands->draw(static_cast<std::uint32_t>(vertices), 1, 0, 0);
}

}  // namespace

void StarPass::prepare(gpu::CommandList& commands, const HeavensLook& look) {
  if (!panorama_ && milkyWayShows(look)) {
    panorama_.emplace(device_, commands, readNightMap("milky-way.webp"));
    milkyWay_.emplace(device_, addedToSky(kFullScreenVert,
                                          look.sunlit ? Words(kMilkyWayFrag) : kMilkyWayPlainFrag));
  }
  if (!catalogue_ && anyStarShows(look)) {
    const std::vector<Star> stars = readStars();
    const std::span bytes = std::as_bytes(std::span(stars));
    catalogue_.emplace(device_, bytes.size(), vk::BufferUsageFlagBits::eStorageBuffer,
                       gpu::Memory::kUpload);
    std::memcpy(catalogue_->mapped(), bytes.data(), bytes.size());
    for (const Star& star : stars) magnitudes_.push_back(star.magnitude);
  }
}

gpu::Pipeline& StarPass::starPipeline(const HeavensLook& look) {
  if (stars_) return *stars_;
  return stars_.emplace(device_,
                        addedToSky(kStarsVert, look.sunlit ? Words(kStarsFrag) : kStarsPlainFrag));
}

void StarPass::record(const SceneFrame& frame, const HeavensLook& look) {
  const glm::dmat3 viewFromIcrf =
      glm::transpose(frame.snapshot.view().ecefFromView) * look.space.ecefFromIcrf;
  if (milkyWay_ && milkyWayShows(look)) {
    draw(frame, look, viewFromIcrf, *milkyWay_, 3, {"panorama", panorama_->sampled()});
  }
  if (catalogue_ && anyStarShows(look)) {
    const auto count =
        std::ranges::upper_bound(magnitudes_, look.limitingMagnitude()) - magnitudes_.begin();
    draw(frame, look, viewFromIcrf, starPipeline(look), kSquareVertices * count,
         {"stars", vk::DescriptorBufferInfo{catalogue_->handle(), 0, catalogue_->size()}});
  }
}

void StarPass::recordPoints(const SceneFrame& frame, const HeavensLook& look,
                            std::span<const Star> points) {
  if (points.empty()) return;
  draw(frame, look, glm::dmat3(1), starPipeline(look), kSquareVertices * points.size(),
       {"stars", frame.commands.stage(std::as_bytes(points))});
}

}  // namespace tellurion
