#include "engine/body_ground.h"

#include <algorithm>
#include <cmath>

#include "tiles/codecs.h"
#include "tiles/footprint.h"
#include "tiles/srgb.h"
#include "tiles/world_picture.h"
#include "worlds/procedural_ground.h"

namespace tellurion {
namespace {

// As the eye sees it once it has adapted: neither soot nor glare.
Rgba colourOf(const astro::CelestialBody& body) {
  const double albedo =
      body.kind == astro::CelestialBody::Kind::kStar ? 1 : std::sqrt(body.geometricAlbedo) * 0.65;
  const glm::dvec3 linear = body.tint * std::max(albedo, 0.12);
  const double peak = std::max({linear.r, linear.g, linear.b, 1.0});
  const auto byte = [&](double value) {
    return srgbTables().byteFromLinear[std::lround(std::max(value, 0.0) / peak * kLinearWhite)];
  };
  return {byte(linear.r), byte(linear.g), byte(linear.b), 255};
}

class SmoothGround final : public TileSource<float> {
 public:
  Bounds bounds() const override { return {}; }
  double resolutionMetres() const override { return texelMetres({}); }
  bool refines(const TileKey&) const override { return false; }
  Patch<float> read(const TileKey&, Window area, Fidelity, const std::stop_token&) const override {
    return {.area = area, .texels = {area.width, area.height}};
  }
  Result<PointSample<float>> sample(LatLon) const override { return PointSample<float>{0, 0, 1}; }
};

}  // namespace

OtherGround baseGroundOf(const astro::CelestialBody& body, bool builtIn, const WarningSink& warn) {
  OtherGround ground{.radiusMetres = body.ellipsoid.equatorialRadius, .colour = colourOf(body)};
  if (!builtIn) return ground;
  ground.name = "built-in " + body.name;
  if (body.seed) {
    worlds::ProceduralGround made = worlds::groundOf(body);
    ground.name = "procedural " + body.name;
    ground.elevation = std::move(made.elevation);
    ground.imagery = std::move(made.imagery);
    ground.sea = made.sea;
  }
  if (body.map.empty()) return ground;
  auto picture = readFile(body.map).and_then([](const Bytes& bytes) { return decodeImage(bytes); });
  if (picture) {
    ground.colour = meanColourOf(*picture);
    ground.imagery = tilesOfWorldPicture(std::move(*picture));
  } else if (warn) {
    warn(
        fmt::format("{}: the map of {} cannot be read, so the ground is plain. Give a PNG, JPEG "
                    "or WebP of up to {} pixels a side. The cause: {}",
                    body.map, body.name, kMaxImageSide, picture.error().message));
  }
  return ground;
}

std::shared_ptr<const TileSource<float>> baseHeightsOf(const astro::CelestialBody& body) {
  auto own = body.seed ? baseGroundOf(body, true, {}).elevation : nullptr;
  return own ? own : std::make_shared<const SmoothGround>();
}

}  // namespace tellurion
