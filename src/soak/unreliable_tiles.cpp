#include "soak/unreliable_tiles.h"

#include <cmath>
#include <numbers>
#include <random>
#include <thread>

#include "tiles/codecs.h"
#include "tiles/stored_tiles.h"
#include "tiles/tile_store.h"

namespace tellurion {
namespace {

constexpr std::uint32_t kDeepestZoom = 14;

class UnreliableStore : public TileStore {
 public:
  UnreliableStore(TileKind kind, std::uint64_t seed, TileFaults& counts)
      : kind_(kind), seed_(seed), counts_(counts) {}

  LevelRange zooms() const override { return {0, kDeepestZoom}; }
  Bounds bounds() const override { return {-180, -85, 180, 85}; }
  Bounds extent() const override { return bounds(); }
  bool holds(const TileKey& key) const override { return key.level <= kDeepestZoom; }
  bool holdsAtOrBelow(const TileKey& key) const override { return holds(key); }
  std::string nameOf(const TileKey& key) const override { return toString(key); }

  Result<Bytes> read(const TileKey& key) const override {
    const int number = ++counts_.reads;
    if (oneIn(16, number)) {
      ++counts_.slow;
      std::this_thread::sleep_for(std::chrono::milliseconds(oneIn(256, number) ? 500 : 30));
    }
    // An outage takes 8 reads in a row.
    if (oneIn(10, number / 8)) {
      ++counts_.outages;
      return fail(ErrorKind::kUnavailable, "{}: the server is down.", nameOf(key));
    }
    return encodeTilePng(pictureOf(key)).map([&](Bytes png) {
      if (!oneIn(12, std::hash<TileKey>()(key))) return png;
      ++counts_.damaged;
      png.resize(png.size() / 2);
      return png;
    });
  }

 private:
  bool oneIn(unsigned count, std::uint64_t of) const {
    return std::mt19937_64(seed_ + of)() % count == 0;
  }

  // Ridges up to 3,000 m. Each zoom has a colour of its own, which is never the background's.
  Image pictureOf(const TileKey& key) const {
    const auto green = static_cast<std::uint8_t>(90 + 10 * key.level);
    Image image(kTileSize, kTileSize, Rgba{60, green, 70, 255});
    if (kind_ == TileKind::kImagery) return image;
    const auto ridge = [&](std::uint32_t tile, int texel) {
      const double turns =
          std::ldexp(tile + (texel + 0.5) / kTileSize, -static_cast<int>(key.level));
      const double angle = 2 * std::numbers::pi * turns;
      return static_cast<int>(1200 * std::abs(std::sin(500 * angle)) +
                              300 * std::abs(std::sin(4000 * angle)));
    };
    std::array<int, kTileSize> across{};
    for (int x = 0; x < kTileSize; ++x) across[x] = ridge(key.x, x);
    for (int y = 0; y < kTileSize; ++y) {
      const int down = 32768 + ridge(key.y, y);
      for (int x = 0; x < kTileSize; ++x) {
        const int code = down + across[x];
        image.at(x, y) = {static_cast<std::uint8_t>(code >> 8), static_cast<std::uint8_t>(code), 0,
                          255};
      }
    }
    return image;
  }

  TileKind kind_;
  std::uint64_t seed_;
  TileFaults& counts_;
};

template <class Pixel>
Layer<Pixel> layerOf(TileKind kind, std::uint64_t seed, TileFaults& counts) {
  return {.name = "unreliable",
          .source = tilesOfStore<Pixel>(std::make_shared<UnreliableStore>(kind, seed, counts), kind,
                                        kTileSize, [](const std::string&) {})};
}

}  // namespace

Result<std::shared_ptr<const LayerStack>> unreliableEarth(std::uint64_t seed, TileFaults& counts) {
  return LayerStack::create({.elevation = {layerOf<float>(TileKind::kTerrarium, seed, counts)},
                             .imagery = {layerOf<Rgba>(TileKind::kImagery, ~seed, counts)},
                             .warn = [](const std::string&) {},
                             .distant = true});
}

}  // namespace tellurion
