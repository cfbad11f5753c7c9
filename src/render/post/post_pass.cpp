#include "render/post/post_pass.h"

#include <glm/common.hpp>

#include <cstring>

#include "gpu/read_back.h"
#include "render/post/post_params.h"
#include "shaders/develop.frag.h"
#include "shaders/full_screen.vert.h"
#include "shaders/smooth_edges.frag.h"

namespace tellurion {
namespace {

using Source = Metering::Source;

constexpr double kGlowShare = 0.035;  // Of all light, at a bloom of 1.
constexpr double kNoonLux = 125'000, kNoonExposure = 4.7e-5;
constexpr double kRarestLightning = 0.05;  // Flashes a minute.
// After a still view, the time since the last frame says nothing.
constexpr Milliseconds kFirstStep{50};

Expectation expectationOf(const SunFrame& frame) {
  const Daylight& light = frame.light;
  // Black space would brighten the Earth, and a flash would dim itself.
  const double aloft =
      light.airless ? 1 : glm::smoothstep(0.2, 1.2, light.eyeHeight / light.air.topMetres);
  const double stormy = std::min(frame.environment.lightningPerMinute / kRarestLightning, 1.0);
  return {
      .brightness = std::min(light.adaptedLux * light.exposure / (kNoonLux * kNoonExposure), 1.),
      .headroom = std::max(std::log2(light.exposure / kNoonExposure), 0.0),
      .trust = (1 - aloft) * (1 - stormy)};
}

bool isHurried(const SunFrame& frame, const Metering& metering) {
  return frame.scene.quality == Quality::kLow && metering.source == Source::kLive;
}

// Rods take over between the end of civil twilight and moonlight, unless lamps outshine those.
double rodShareUnder(double lux) {
  return 0.75 * (1 - glm::smoothstep(-0.7, 1.3, std::log10(lux)));
}

}  // namespace

PostPass::PostPass(const gpu::Device& device)
    : device_(device),
      glow_(device),
      develop_(device, {.vertex = kFullScreenVert,
                        .fragment = kDevelopFrag,
                        .blocks = {glsl::PostParams::layout()},
                        .options = {"kGlow", "kSpline", "kRods", "kLumaInAlpha"}}),
      smoothEdges_(device, {.vertex = kFullScreenVert, .fragment = kSmoothEdgesFrag}) {}

HalfLight PostPass::Reading::light() const {
  HalfLight copy(size.x, size.y);
  std::memcpy(copy.pixels.data(), buffer->mapped(), copy.bytes());
  return copy;
}

PostPass::Reading PostPass::read(gpu::CommandList& commands, const gpu::ImageRef& image) const {
  return {gpu::copyToHost(device_, commands, image, sizeof(glm::u16vec4)), image.size};
}

HalfLight PostPass::readLight(gpu::CommandList& commands) const {
  const Reading reading = read(commands, light_);
  gpu::runSoFar(device_, commands);
  return reading.light();
}

std::optional<PostPass::Bloom> PostPass::meter(const SunFrame& frame, Metering& metering) {
  const View& view = frame.view();
  const bool live = metering.source == Source::kLive;
  readings_.push_front(read(frame.commands, glow_.reduce(frame, light_)));
  std::optional<Bloom> bloom;
  std::optional<Reading> spread;
  if (frame.environment.bloom > 0) {
    const gpu::ImageRef image = glow_.spread(frame);
    const glm::dvec2 extent = glm::dvec2(image.size * glow_.pixelsPerTexel()) * view.pixelMetres(1);
    bloom = {frame.smooth(image),
             {view.low.x, view.high.y - extent.y},
             {view.low.x + extent.x, view.high.y}};
    if (!live) spread = read(frame.commands, image);
  }
  frame.commands.mark("bloom");

  // A moving view does not wait for a GPU, but takes the newest reading that no list still holds.
  auto reading = std::ranges::find_if(
      readings_, [](const Reading& earlier) { return earlier.buffer.use_count() == 1; });
  const bool moved = std::exchange(lastView_, view) != view;
  const bool waits =
      !live || !moved || !metering.stops || device_.isSoftware() || reading == readings_.end();
  if (waits) {
    gpu::runSoFar(device_, frame.commands);
    reading = readings_.begin();
  }
  std::vector<glm::vec4> cells;
  for (const glm::u16vec4 cell : reading->light().pixels) cells.push_back(lightOf(cell));
  constexpr std::size_t kFramesInFlight = 2;
  if (readings_.size() > kFramesInFlight) readings_.pop_back();

  metering.expectation = expectationOf(frame);
  const double target = meteredStops(cells, metering.expectation);
  const Milliseconds elapsed = metering.settled ? kFirstStep : metering.sinceLast;
  metering.stops = live && metering.stops ? adaptedStops(*metering.stops, target, elapsed) : target;
  metering.settled = waits && metering.stops == target;
  metering.glow =
      spread ? std::make_shared<Glow>(Glow{spread->light(), bloom->low, bloom->high}) : nullptr;
  return bloom;
}

std::optional<PostPass::Bloom> PostPass::upload(const SunFrame& frame, const Glow* glow) {
  if (glow == nullptr) return std::nullopt;
  using Usage = vk::ImageUsageFlagBits;
  const glm::ivec2 size(glow->light.width, glow->light.height);
  const gpu::ImageRef image =
      given_.fit(device_, frame.commands,
                 {SceneFrame::kHdrFormat, size, Usage::eSampled | Usage::eTransferDst});
  frame.commands.transition(image, gpu::Use::kNothing, gpu::Use::kPool);
  frame.commands.copy(std::as_bytes(std::span(glow->light.pixels)), size, image);
  frame.commands.transition(image, gpu::Use::kPool, gpu::Use::kSampled);
  return Bloom{frame.smooth(image), glow->low, glow->high};
}

void PostPass::develop(const SunFrame& frame, const Metering& metering,
                       const std::optional<Bloom>& bloom, bool smoothed) {
  const View& view = frame.view();
  const Rgba backdrop = frame.scene.picture.background.value_or(Rgba{});
  const double stops = metering.stops.value_or(0);
  glsl::PostParams params{
      .background = glm::vec3(backdrop.r, backdrop.g, backdrop.b) / 255.0F,
      .gain = static_cast<float>(metering.gain()),
      .origin = view.origin(),
      .glowShare = static_cast<float>(-std::expm1(-kGlowShare * frame.environment.bloom)),
      .rodShare = static_cast<float>(rodShareUnder(frame.light.adaptedLux / std::exp2(stops)))};
  if (bloom) {
    const glm::dvec2 extent = bloom->high - bloom->low;
    params.glowStart = glm::dvec2(view.low.x - bloom->low.x, bloom->high.y - view.high.y) / extent;
    params.glowStep = view.pixelMetres(1) / extent;
  }
  const bool spline = bloom && !isHurried(frame, metering);
  develop_.push(frame.commands, params);
  develop_.cover(
      frame.commands,
      {{"light", frame.exact(light_)}, {"glow", bloom ? bloom->image : frame.smooth(frame.blank)}},
      {bloom.has_value(), spline, params.rodShare > 0, smoothed});
}

void PostPass::record(const SunFrame& frame, const LitImages& images, gpu::Targets output) {
  std::shared_ptr<const Metering>& kept = frame.scene.state.metering;
  Metering metering = kept ? *kept : Metering();
  light_ = images.light;
  const std::optional<Bloom> bloom = metering.source == Source::kGiven
                                         ? upload(frame, metering.glow.get())
                                         : meter(frame, metering);
  metering.chosenStops = frame.environment.exposureStops;
  metering.exposure = frame.light.exposure;
  kept = std::make_shared<Metering>(metering);

  const bool smoothed = !metering.supersampled && !isHurried(frame, metering);
  if (!smoothed) {
    frame.commands.beginDrawing(std::move(output));
    develop(frame, metering, bloom, smoothed);
    return;
  }
  const gpu::ImageRef developed =
      developed_.fit(device_, frame.commands,
                     {vk::Format::eR8G8B8A8Unorm, light_.size, Attachment::kDrawnAndSampled});
  frame.commands.beginDrawing({{{developed}}});
  develop(frame, metering, bloom, smoothed);
  frame.commands.finishDrawing();
  frame.commands.mark("develop");
  frame.commands.beginDrawing(std::move(output));
  smoothEdges_.cover(frame.commands, {{"colours", frame.smooth(developed)}});
}

}  // namespace tellurion
