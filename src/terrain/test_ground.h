// Made-up worlds with known answers, for the tests of streaming and drawing.
#pragma once

#include <atomic>
#include <cmath>
#include <functional>

#include "geo/tiling.h"
#include "terrain/camera.h"
#include "tiles/tile_provider.h"

namespace tellurion {

// Samples two functions of place at every texel.
struct TestGround : TileProvider {
  std::function<double(LatLon)> height = [](LatLon) { return 0.0; };
  std::function<Rgba(LatLon)> colour = [](LatLon) { return Rgba{40, 160, 60, 255}; };
  std::uint32_t heightsZoom = 0, imageryZoom = 0;  // The finest.
  std::uint8_t flags = 0;
  Fidelity firstRead = Fidelity::kExact;
  // Called before each read, which is abandoned if it has been stopped by then.
  std::function<void(const TileKey&, const std::stop_token&)> beforeRead;
  mutable std::atomic<int> reads = 0;

  std::shared_ptr<const ImageryTile> imagery(const TileKey& key, Fidelity fidelity,
                                             const std::stop_token& stop) const override {
    if (!startRead(key, stop)) return nullptr;
    return std::make_shared<ImageryTile>(
        ImageryTile{sample<Rgba>(key, colour), detail(key, imageryZoom, fidelity)});
  }

  std::shared_ptr<const ElevationTile> elevation(const TileKey& key, Fidelity fidelity,
                                                 const std::stop_token& stop) const override {
    if (!startRead(key, stop)) return nullptr;
    return std::make_shared<ElevationTile>(ElevationTile{sample<float>(key, height),
                                                         {kTileSpan, kTileSpan, flags},
                                                         detail(key, heightsZoom, fidelity)});
  }

 private:
  bool startRead(const TileKey& key, const std::stop_token& stop) const {
    ++reads;
    if (beforeRead) beforeRead(key, stop);
    return !stop.stop_requested();
  }

  TileDetail detail(const TileKey& key, std::uint32_t finest, Fidelity asked) const {
    const bool finer = key.zoom() < finest;
    return {{finer, finer, finer, finer}, std::max(firstRead, asked)};
  }

  template <class Pixel, class Function>
  static Raster<Pixel> sample(const TileKey& key, const Function& function) {
    const auto centre = [](int texel) { return (texel - kTileBorder + 0.5) / kTileSize; };
    std::array<LatLon, kTileSpan> diagonal;
    for (int i = 0; i < kTileSpan; ++i) diagonal[i] = placeInTile(key, glm::dvec2(centre(i)));
    Raster<Pixel> raster(kTileSpan, kTileSpan);
    for (int y = 0; y < kTileSpan; ++y) {
      for (int x = 0; x < kTileSpan; ++x) {
        raster.at(x, y) = static_cast<Pixel>(
            function(key.face == Face::kMercator ? LatLon{diagonal[y].lat, diagonal[x].lon}
                                                 : placeInTile(key, {centre(x), centre(y)})));
      }
    }
    return raster;
  }
};

// Sharp ridges from 500 to 3,300 m, a few kilometres apart.
inline double ridges(LatLon place) {
  const auto wave = [](double t) { return 2 * std::abs(t - std::floor(t) - 0.5); };
  const double x = place.lon.degrees;
  const double y = place.lat.degrees;
  return 500 + 1800 * wave(7 * x + 3 * y) * wave(11 * y - 2 * x) + 700 * wave(31 * x - 17 * y) +
         300 * wave(83 * y + 59 * x) * wave(71 * x);
}

inline std::shared_ptr<TestGround> mountains(std::uint32_t finestZoom = 10) {
  auto ground = std::make_shared<TestGround>();
  ground->height = ridges;
  ground->heightsZoom = ground->imageryZoom = finestZoom;
  return ground;
}

inline Camera cameraAt(double lat, double lon, double metres, double heading, double pitch) {
  return {{latLon(lat, lon), EllipsoidHeight(metres)}, Degrees(heading), Degrees(pitch)};
}

}  // namespace tellurion
