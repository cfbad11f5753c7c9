#include "worlds/procedural_ground.h"

#include <cstring>
#include <numbers>

#include "geo/tiling.h"
#include "tiles/tile.h"
#include "worlds/biomes.h"
#include "worlds/cascade.h"
#include "worlds/gas_giant.h"
#include "worlds/tile_points.h"

namespace tellurion::worlds {
namespace {

void placeAt(Strip& strip, int i, const glm::dmat3& frame, LatLon place) {
  const glm::dvec3 up = frame * upAt(place);
  strip.place(i, up.x, up.y, up.z);
}

// Its other lanes keep whatever places they had.
Strip& stripAt(const glm::dmat3& frame, LatLon place) {
  thread_local const auto kStrip = std::make_unique<Strip>();
  kStrip->count = 1;
  placeAt(*kStrip, 0, frame, place);
  return *kStrip;
}

void copyColours(const Lanes<std::uint32_t>& colours, int count, Rgba& first) {
  std::memcpy(&first, colours.data(), sizeof(Rgba) * count);
}

template <class Pixel>
class WholeBody : public TileSource<Pixel> {
 public:
  explicit WholeBody(int lastOctave) : octaves_(lastOctave + 1) {}

  Bounds bounds() const override { return {}; }
  // Half of the finest octave's cell, on a globe of the Earth's size as for every source.
  double resolutionMetres() const override {
    return std::ldexp(kWgs84.equatorialRadius, -octaves_);
  }

  bool refines(const TileKey& key) const override {
    if (key.level == 0) return true;
    const TileKey parent = key.parent();
    const std::int64_t top = std::int64_t{key.y} * kTileSize / 2;
    const double widest = std::max(TilePoints::texelRadians(parent, top),
                                   TilePoints::texelRadians(parent, top + kTileSize / 2));
    return octavesFor(widest) < octaves_;
  }

 protected:
  Patch<Pixel> patchOf(Window area) const {
    return {.area = area, .texels = {area.width, area.height}, .cellMetres = resolutionMetres()};
  }
  PointSample<Pixel> sampleOf(Pixel value) const { return {value, value, 1, resolutionMetres()}; }
  double allOctaves() const { return octaves_; }

 private:
  int octaves_;
};

class Heights final : public WholeBody<float> {
 public:
  explicit Heights(std::shared_ptr<const Landforms> land)
      : WholeBody(land->lastOctave(Purpose::kHeights)), land_(std::move(land)) {}

  Patch<float> read(const TileKey& key, Window area, Fidelity /*fidelity*/,
                    const std::stop_token& /*stop*/) const override {
    Patch<float> patch = patchOf(area);
    evaluate(*land_, Purpose::kHeights, key, area, [&](const Strip& strip, int x, int y) {
      std::copy_n(strip.fields[kHeight].begin(), strip.count, &patch.texels.at(x, y));
    });
    return patch;
  }

  Result<PointSample<float>> sample(LatLon place) const override {
    Strip& strip = stripAt(land_->recipe().latticeFromBody, place);
    evaluate(*land_, Purpose::kHeights, allOctaves(), strip);
    return sampleOf(strip.fields[kHeight][0]);
  }

 private:
  std::shared_ptr<const Landforms> land_;
};

class Colours : public WholeBody<Rgba> {
 public:
  using WholeBody::WholeBody;

  virtual glm::dmat3 frame() const = 0;
  virtual void paint(Strip& strip, double octaves, Rgba& first) const = 0;

  Result<PointSample<Rgba>> sample(LatLon place) const override {
    Rgba colour{};
    paint(stripAt(frame(), place), allOctaves(), colour);
    return sampleOf(colour);
  }
};

class GroundColours final : public Colours {
 public:
  explicit GroundColours(std::shared_ptr<const Landforms> land)
      : Colours(land->lastOctave(Purpose::kColours)), land_(std::move(land)) {}

  glm::dmat3 frame() const override { return land_->recipe().latticeFromBody; }

  void paint(Strip& strip, double octaves, Rgba& first) const override {
    evaluate(*land_, Purpose::kColours, octaves, strip);
    paintEvaluated(strip, first);
  }

  Patch<Rgba> read(const TileKey& key, Window area, Fidelity /*fidelity*/,
                   const std::stop_token& /*stop*/) const override {
    Patch<Rgba> patch = patchOf(area);
    evaluate(*land_, Purpose::kColours, key, area, [&](const Strip& strip, int x, int y) {
      paintEvaluated(strip, patch.texels.at(x, y));
    });
    return patch;
  }

 private:
  void paintEvaluated(const Strip& strip, Rgba& first) const {
    Lanes<std::uint32_t> colours;
    paintGround(strip, land_->recipe(), colours);
    copyColours(colours, strip.count, first);
  }

  std::shared_ptr<const Landforms> land_;
};

class CloudColours final : public Colours {
 public:
  explicit CloudColours(const astro::CelestialBody& body)
      : Colours(GasGiant::kLastOctave), giant_(body) {}

  glm::dmat3 frame() const override { return glm::dmat3(1); }

  void paint(Strip& strip, double octaves, Rgba& first) const override {
    Lanes<std::uint32_t> colours;
    giant_.paint(strip, octaves, colours);
    copyColours(colours, strip.count, first);
  }

  Patch<Rgba> read(const TileKey& key, Window area, Fidelity /*fidelity*/,
                   const std::stop_token& /*stop*/) const override {
    Patch<Rgba> patch = patchOf(area);
    const auto strip = std::make_unique<Strip>();
    for (int x = 0; x < area.width; x += kStripLength) {
      const TilePoints points(key, frame(), std::int64_t{key.x} * kTileSize + area.x + x, 1,
                              std::min(kStripLength, area.width - x));
      for (int y = 0; y < area.height; ++y) {
        const std::int64_t row = std::int64_t{key.y} * kTileSize + area.y + y;
        points.place(row, *strip);
        paint(*strip, octavesFor(TilePoints::texelRadians(key, row)), patch.texels.at(x, y));
      }
    }
    return patch;
  }

 private:
  GasGiant giant_;
};

struct Sources {
  std::shared_ptr<const Landforms> land;
  std::shared_ptr<const Colours> colours;
};

Sources sourcesOf(const astro::CelestialBody& body) {
  if (kindOf(body) == WorldKind::kGas) return {nullptr, std::make_shared<const CloudColours>(body)};
  const auto land = std::make_shared<const Landforms>(recipeOf(body));
  return {land, std::make_shared<const GroundColours>(land)};
}

}  // namespace

ProceduralGround groundOf(const astro::CelestialBody& body) {
  const Sources sources = sourcesOf(body);
  if (!sources.land) return {.imagery = sources.colours};
  return {std::make_shared<const Heights>(sources.land), sources.colours,
          sources.land->recipe().sea};
}

Image mapOf(const astro::CelestialBody& body, int width) {
  const std::shared_ptr<const Colours> colours = sourcesOf(body).colours;
  const glm::dmat3 frame = colours->frame();
  const double degrees = 360.0 / width, octaves = octavesFor(degrees * kRadiansPerDegree);
  Image map(width, std::max(width / 2, 1));
  const auto strip = std::make_unique<Strip>();
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < width; x += kStripLength) {
      strip->count = std::min(kStripLength, width - x);
      for (int i = 0; i < strip->count; ++i) {
        placeAt(*strip, i, frame, latLon(90 - (y + 0.5) * degrees, (x + i + 0.5) * degrees - 180));
      }
      colours->paint(*strip, octaves, map.at(x, y));
    }
  }
  return map;
}

}  // namespace tellurion::worlds
