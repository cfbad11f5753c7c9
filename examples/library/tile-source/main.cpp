// A volcanic island from a formula: its heights and its colours are the host's own tile sources.
#include <tellurion/tellurion.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numbers>

namespace api = tellurion::api;

namespace {

constexpr api::LatLon kCrater{0, -25};  // In the open Atlantic.
constexpr double kMetresPerDegree = 111'000;
constexpr double kRimMetres = 900;

double heightAt(api::LatLon place) {
  const double east = (place.lon - kCrater.lon) * kMetresPerDegree;
  const double north = (place.lat - kCrater.lat) * kMetresPerDegree;
  const double out = std::hypot(east, north) - kRimMetres, around = std::atan2(north, east);
  if (out < 0) return 2400 - 500 * std::pow(std::sin(out / kRimMetres * std::numbers::pi / 2), 2);
  const double gullies = std::abs(std::sin(9 * around + 1.5 * std::sin(out / 900 + 3 * around))) +
                         0.4 * std::abs(std::sin(23 * around + 2 * std::sin(out / 400)));
  const double slope = std::hypot(out, 200) - 200;
  return 2900 * std::exp(-slope / 3600) - 500 - 0.1 * slope * std::exp(-slope / 2500) * gullies;
}

// Sea, beach, forest, scree and snow.
api::Rgba colourAt(api::LatLon place) {
  struct Band {
    double metres, r, g, b, a;
  };
  constexpr std::array<Band, 8> kBands{{{-330, 20, 70, 120, 0},
                                        {-5, 60, 170, 180, 255},
                                        {5, 220, 205, 160, 255},
                                        {50, 80, 130, 60, 255},
                                        {800, 50, 95, 50, 255},
                                        {1400, 115, 90, 75, 255},
                                        {1950, 90, 80, 80, 255},
                                        {2150, 240, 240, 245, 255}}};
  const double metres = std::clamp(heightAt(place), kBands.front().metres, kBands.back().metres);
  const auto high =
      std::ranges::lower_bound(kBands.begin() + 1, kBands.end(), metres, {}, &Band::metres);
  const Band& low = *(high - 1);
  const auto mixed = [&](double Band::*channel) {
    const double share = (metres - low.metres) / (high->metres - low.metres);
    return static_cast<std::uint8_t>(std::lerp(low.*channel, (*high).*channel, share));
  };
  return {mixed(&Band::r), mixed(&Band::g), mixed(&Band::b), mixed(&Band::a)};
}

template <class Cell>
class Island : public api::TileSource<Cell> {
 public:
  explicit Island(Cell (*cellAt)(api::LatLon)) : cellAt_(cellAt) {}

  api::TileSourceInfo info() const override {
    return {.name = "island",
            .credit = "An invented island",
            .bounds = {kCrater.lon - 0.12, -0.12, kCrater.lon + 0.12, 0.12},
            .maxZoom = 14,
            .tileSize = kSide};
  }

  void read(const api::TileKey& key, std::span<Cell> cells) const override {
    auto cell = cells.begin();
    for (int y = 0; y < kSide; ++y) {
      for (int x = 0; x < kSide; ++x)
        *cell++ = cellAt_(key.placeAt((x + 0.5) / kSide, (y + 0.5) / kSide));
    }
  }

 private:
  static constexpr int kSide = 256;
  Cell (*cellAt_)(api::LatLon);
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("Usage: tile-source PICTURE.png");
  api::WorldSetup setup;
  setup.imagery = {std::make_shared<Island<api::Rgba>>(colourAt)};
  setup.elevation = {std::make_shared<Island<float>>(
      [](api::LatLon place) { return static_cast<float>(heightAt(place)); })};
  const api::World world = api::World::open(setup);

  // The sources answer queries too, with no device.
  const api::LatLon rim{kCrater.lat + kRimMetres / kMetresPerDegree, kCrater.lon};
  std::printf("The rim is at %.0f m.\n", world.heights({&rim, 1}).msl[0]);
  const api::SightLine line =
      world.sightLine({kCrater.lat - 0.1, kCrater.lon, 10}, {kCrater.lat, kCrater.lon, 2});
  std::printf("The crater is %s from a boat.\n",
              line.visibility == api::Visibility::kHidden ? "hidden" : "not hidden");

  api::View view(world, {{"size", "960x540"}});
  view.lookAt({kCrater.lat, kCrater.lon, 700, api::Datum::kSeaLevel}, 16'000, 30, -14);
  view.save(argv[1]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
