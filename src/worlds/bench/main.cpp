// The processor time of a procedural tile with its border, on one core, for each kind of world.
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <vector>

#include "geo/tiling.h"
#include "tiles/footprint.h"
#include "tiles/tile.h"
#include "worlds/dice.h"
#include "worlds/procedural_ground.h"
#include "worlds/world_kind.h"

namespace {

using namespace tellurion;

// The median over places spread through a face.
template <class Pixel>
double millisecondsOf(const TileSource<Pixel>& source, std::uint32_t level, bool cap) {
  worlds::Dice dice(level, 0);
  std::vector<double> times;
  for (int i = 0; i < 9; ++i) {
    const double lat = cap ? dice.between(86, 90) : dice.between(-85, 85);
    const TileKey key = tileAt(latLon(lat, dice.between(-180, 180)), level);
    const std::clock_t start = std::clock();
    source.read(key, tileArea(kTileBorder), Fidelity::kExact, {});
    times.push_back(1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

template <class Pixel>
std::string summaryOf(const TileSource<Pixel>& source, bool cap) {
  std::vector<double> times;
  for (std::uint32_t level = 0; level <= 21; ++level)
    times.push_back(millisecondsOf(source, level, cap));
  const auto slowest = std::ranges::max_element(times);
  return fmt::format("{:.2f} to {:.2f} (level {:2})", std::ranges::min(times), *slowest,
                     slowest - times.begin());
}

}  // namespace

int main() {
  fmt::print("Milliseconds a tile, from the quickest of levels 0 to 21 to the slowest\n");
  fmt::print("{:10} {:25} {:25} {}\n", "", "Elevation", "Elevation on a cap", "Imagery");
  for (const std::string_view kind : worlds::kKindNames) {
    const worlds::ProceduralGround ground =
        worlds::groundOf({.ellipsoid = {6371e3, 0}, .seed = 1, .terrain = std::string(kind)});
    fmt::print("{:10} {:25} {:25} {}\n", kind,
               ground.elevation ? summaryOf(*ground.elevation, false) : "",
               ground.elevation ? summaryOf(*ground.elevation, true) : "",
               summaryOf(*ground.imagery, false));
  }
}
