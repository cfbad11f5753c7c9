// For the tests of each kind of input.
#pragma once

#include <gmock/gmock.h>

#include "engine/world.h"
#include "geo/tiling.h"
#include "io/test_rasters.h"
#include "testing/support.h"
#include "tiles/test_archives.h"
#include "tiles/test_grids.h"

namespace tellurion {

// The middle of a cell of the usual TestRaster.
inline LatLon cell(int x, int y) {
  return latLon(48.2 - (y + 0.5) / 1000, 11 + (x + 0.5) / 1000);
}

class InputTest : public testing::Test {
 protected:
  Result<World> tryOpen(const std::vector<std::string>& inputs) {
    return openWorld(inputs, options,
                     [this](const std::string& text) { warnings.push_back(text); });
  }
  World open(const std::vector<std::string>& inputs) { return valueOf(tryOpen(inputs)); }
  std::string refusal(const std::string& input) { return errorOf(tryOpen({input})).message; }

  static double heightAt(const World& world, LatLon place) {
    return valueOf(world.layers->ground(place)).value().height.metres;
  }

  // Of the top layer alone.
  static Rgba colourAt(const World& world, LatLon place) {
    return valueOf(world.opened.back().imagery->sample(place)).nearest;
  }

  static Rgba drawnAt(const World& world, LatLon place, std::uint32_t level) {
    const TileKey key = tileAt(place, level);
    return texelAt(world.layers->imagery(key, Fidelity::kExact, {})->colours, key, place);
  }

  std::string write(const std::filesystem::path& name, ByteSpan bytes) {
    std::filesystem::create_directories((folder / name).parent_path());
    EXPECT_TRUE(writeFileAtomically(folder / name, bytes));
    return folder / name;
  }

  TemporaryFolder folder;
  InputOptions options{.builtInEarth = false};
  std::vector<std::string> warnings;
};

}  // namespace tellurion
