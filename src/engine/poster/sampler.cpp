#include "engine/poster/sampler.h"

#include <glm/vec3.hpp>

namespace tellurion {
namespace {

// Van der Corput's sequence.
double bitsReversed(int number) {
  double sum = 0;
  for (int place = -1; number != 0; number /= 2, --place) sum += std::ldexp(number % 2, place);
  return sum;
}

glm::vec3 lightFromColour(Rgba colour) {
  const glm::vec3 share = glm::vec3(colour.r, colour.g, colour.b) / 255.0F;
  return share * share;
}

}  // namespace

Result<> unlessStopped(const std::stop_token& stop) {
  if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "The picture was cancelled.");
  return {};
}

// Hammersley's points.
glm::dvec2 jitterOf(int sample, int count) {
  double sum = 0;
  for (int other = 0; other < count; ++other) sum += bitsReversed(other);
  return {(sample + 0.5) / count - 0.5, bitsReversed(sample) - sum / count};
}

Sampler::Sampler(Globe& globe, Picture picture, int samples, bool developed, std::stop_token stop)
    : globe_(globe),
      picture_(std::move(picture)),
      samples_(samples),
      developed_(developed),
      stop_(std::move(stop)) {
  picture_.overlays.clear();
  picture_.captions.clear();
  picture_.handles.clear();
}

Result<Shot> Sampler::shoot(ShotRequest request, int sample) {
  if (const auto going = unlessStopped(stop_); !going) return failure(going);
  request.terrain.exaggeration = picture_.exaggeration;
  request.terrain.jitter = jitterOf(sample, samples_);
  request.state.laidOut.emplace();
  Metering metering = request.state.metering ? *request.state.metering : Metering();
  metering.supersampled = samples_ > 1 || !developed_;
  request.state.metering = std::make_shared<Metering>(metering);
  auto shot = globe_.shoot(std::move(request), picture_);
  if (shot) limited_ = limited_ || shot->report.limited;
  return shot;
}

Result<Shot> Sampler::survey(ShotRequest request) {
  return shoot(std::move(request), 0).map([](Shot shot) {
    Metering given = *shot.state.metering;
    given.source = Metering::Source::kGiven;
    shot.state.metering = std::make_shared<Metering>(given);
    return shot;
  });
}

void Sampler::add(const Shot& shot, Raster<glm::vec3>& sum) const {
  const float share = 1 / static_cast<float>(samples_);
  if (shot.light.empty()) {
    for (std::size_t i = 0; i < sum.pixels.size(); ++i)
      sum.pixels[i] += share * lightFromColour(shot.colours.pixels[i]);
    return;
  }
  const auto gain = static_cast<float>(shot.state.metering->gain());
  const glm::vec3 background = lightFromColour(picture_.background.value_or(Rgba{}));
  for (std::size_t i = 0; i < sum.pixels.size(); ++i) {
    const glm::vec4 light = lightOf(shot.light.pixels[i]);
    sum.pixels[i] += share * (gain * glm::vec3(light) + std::max(1 - light.a, 0.0F) * background);
  }
}

Result<Sampled> Sampler::draw(ShotRequest request, const Shot* first, ProgressMeter& meter) {
  const glm::ivec2 size = request.terrain.part ? request.terrain.part->size : request.terrain.size;
  request.wantsLight = !developed_;
  Sampled sampled{{size.x, size.y}, nullptr};
  if (first != nullptr) {
    add(*first, sampled.light);
    sampled.surface = first->snapshot;
    meter.advance();
  }
  for (int sample = first != nullptr ? 1 : 0; sample < samples_; ++sample) {
    auto shot = shoot(request, sample);
    if (!shot) return failure(shot);
    add(*shot, sampled.light);
    sampled.surface = shot->snapshot;
    if (!request.whole) {
      request.whole = shot->snapshot;
      request.state = std::move(shot->state);
    }
    meter.advance();
  }
  return sampled;
}

}  // namespace tellurion
