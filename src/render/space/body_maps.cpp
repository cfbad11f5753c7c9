#include "render/space/body_maps.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/night/night_data.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

constexpr glm::dvec3 kLuminance(0.2126, 0.7152, 0.0722);
constexpr double kAlbedoOfImagery = 0.75;  // As on the ground.
constexpr double kFaintestRing = 1e-3;

Image pictureOf(const SpaceView& space, const astro::CelestialBody& body) {
  if (!body.map.empty()) {
    auto image = readFile(body.map).and_then([](const Bytes& bytes) { return decodeImage(bytes); });
    if (image) return std::move(*image);
  }
  // Opening its ground tells the user of a map that cannot be read.
  return space.maps ? space.maps(body) : Image();
}

// Over the sphere.
glm::dvec3 meanLightOf(const Image& image) {
  const int step = std::max(image.height / 128, 1);
  glm::dvec4 sum(0);
  for (int y = step / 2; y < image.height; y += step) {
    const double weight = std::sin(std::numbers::pi * (y + 0.5) / image.height);
    for (int x = 0; x < image.width; x += step) {
      const glm::dvec3 colour = glm::dvec3(image.at(x, y).r, image.at(x, y).g, image.at(x, y).b);
      sum += glm::dvec4(colour * colour / (255.0 * 255.0), 1) * weight;
    }
  }
  return glm::dvec3(sum) / sum.w;
}

}  // namespace

double ringsLengthMetres(const astro::CelestialBody& body) {
  // With room to spare, since the sampler repeats.
  constexpr double kMargin = 1.12;
  for (std::size_t i = body.rings.size(); i > 1; --i) {
    if (std::max(body.rings[i - 1].opticalDepth, body.rings[i - 2].opticalDepth) > kFaintestRing)
      return kMargin * body.rings[i - 1].metres;
  }
  return 0;
}

Raster<glm::vec4> ringProfileOf(const astro::CelestialBody& body) {
  constexpr int kTexels = 4096, kSamples = 8;
  Raster<glm::vec4> profile(kTexels, 1, glm::vec4(0));
  const double step = ringsLengthMetres(body) / (kTexels * kSamples);
  auto outer = body.rings.begin();
  for (int i = 0; i < kTexels * kSamples; ++i) {
    const double metres = (i + 0.5) * step;
    while (outer != body.rings.end() && outer->metres <= metres) ++outer;
    if (outer == body.rings.begin() || outer == body.rings.end()) continue;
    const astro::RingRadius& inner = outer[-1];
    const double share = (metres - inner.metres) / (outer->metres - inner.metres);
    const double opacity = -std::expm1(-std::lerp(inner.opticalDepth, outer->opticalDepth, share));
    profile.at(i / kSamples, 0) +=
        glm::dvec4(glm::mix(inner.albedo, outer->albedo, share), 1) * (opacity / kSamples);
  }
  return profile;
}

BodyMaps::Kept& BodyMaps::keptFor(gpu::CommandList& commands, const SpaceView& space) {
  if (!kept_ || kept_->system != space.system) kept_ = std::make_shared<Kept>(Kept{space.system});
  commands.keepUntilDone(kept_);
  return *kept_;
}

const BodyMaps::Face& BodyMaps::faceOf(gpu::CommandList& commands, const SpaceView& space,
                                       const astro::CelestialBody& body) {
  auto& faces = keptFor(commands, space).faces;
  if (const auto found = faces.find(&body); found != faces.end()) return found->second;

  Image image = pictureOf(space, body);
  glm::dvec3 tint(kAlbedoOfImagery);
  if (image.pixels.empty()) {
    image = Image(1, 1, {255, 255, 255, 255});
    tint = body.tint * std::min(body.geometricAlbedo, kAlbedoOfImagery);
  }
  const glm::dvec3 mean = meanLightOf(image);
  if (image.width > 1 && mean.r == mean.b) tint *= glm::sqrt(body.tint);
  const double albedo = std::max(glm::dot(mean * tint, kLuminance), 1e-3);
  return faces.emplace(&body, Face{{device_, commands, std::move(image)}, tint, albedo})
      .first->second;
}

const MippedMap& BodyMaps::ringsOf(gpu::CommandList& commands, const SpaceView& space,
                                   const astro::CelestialBody& body) {
  auto& rings = keptFor(commands, space).rings;
  if (const auto found = rings.find(&body); found != rings.end()) return found->second;
  return rings.try_emplace(&body, device_, commands, ringProfileOf(body)).first->second;
}

const MippedMap& BodyMaps::cityLights(gpu::CommandList& commands) {
  if (!cityLights_) cityLights_.emplace(device_, commands, readNightMap("city-lights.webp"));
  return *cityLights_;
}

}  // namespace tellurion
