#pragma once

#include <gmock/gmock.h>

#include <atomic>
#include <cstdlib>

#include "tellurion/tellurion.h"
#include "testing/support.h"

namespace tellurion::api {

// Every device that these tests make is validated, and a report ends the test.
inline const int kValidated = setenv("TELLURION_VALIDATE", "1", 1);

inline constexpr double kDegree = 111'319.49;  // Of longitude at the equator, in metres.

// About 0°N 20°E, which is land.
template <class Cell>
class Formula : public TileSource<Cell> {
 public:
  explicit Formula(std::function<Cell(LatLon)> cellAt) : cellAt_(std::move(cellAt)) {}

  TileSourceInfo info() const override { return about; }
  void read(const TileKey& key, std::span<Cell> cells) const override {
    open.wait(false);
    const int side = about.tileSize;
    for (int y = 0; y < side; ++y) {
      const double lat = key.placeAt(0, (y + 0.5) / side).lat;
      const double west = key.placeAt(0, 0).lon, east = key.placeAt(1, 0).lon;
      for (int x = 0; x < side; ++x)
        cells[y * side + x] = cellAt_({lat, std::lerp(west, east, (x + 0.5) / side)});
    }
  }

  TileSourceInfo about{.name = "formula", .bounds = {19.8, -0.2, 20.2, 0.2}, .maxZoom = 11};
  std::atomic<bool> open = true;  // Reads wait while it is not.

 private:
  std::function<Cell(LatLon)> cellAt_;
};

// 1,000 m at 20°E, rising by 1 in 10 to the east.
inline float slopeAt(LatLon place) {
  return static_cast<float>(1000 + 0.1 * std::max(place.lon - 20, -0.05) * kDegree);
}

inline constexpr Rgba kRed{255, 0, 0}, kBlue{0, 0, 255};

// The slope, red to the west of 20°E and blue to the east.
inline WorldSetup slopeSetup() {
  return {.options = {{"no-base"}},
          .imagery = {std::make_shared<Formula<Rgba>>(
              [](LatLon place) { return place.lon < 20 ? kRed : kBlue; })},
          .elevation = {std::make_shared<Formula<float>>(slopeAt)}};
}

// A small picture in the layers' own colours.
inline Options plain(Options more = {}) {
  more.insert(more.begin(), {{"size", "96x64"}, {"light", "flat"}, {"no-credits"}});
  return more;
}

inline Ecef between(const Ecef& from, const Ecef& to) {
  return {to.x - from.x, to.y - from.y, to.z - from.z};
}

inline auto refuses(ErrorKind kind, const std::string& words) {
  return testing::Throws<Error>(
      testing::AllOf(testing::Property(&Error::kind, kind),
                     testing::Property(&Error::what, testing::HasSubstr(words))));
}

inline auto misused(const std::string& words) {
  return refuses(ErrorKind::kUsage, words);
}

}  // namespace tellurion::api
