#pragma once

#include <gmock/gmock.h>

#include <mutex>

#include "io/rasters.h"
#include "io/test_rasters.h"
#include "testing/support.h"

namespace tellurion {

class RastersTest : public testing::Test {
 protected:
  Result<RasterSet> tryOpen(const std::vector<std::string>& inputs) {
    return openRasters(inputs, options, [this](const std::string& message) {
      const std::lock_guard lock(mutex);
      warnings.push_back(message);
    });
  }

  RasterLayer open(const std::string& input) {
    const RasterSet set = valueOf(tryOpen({input}));
    EXPECT_EQ(set.layers.size(), 1U) << input;
    return set.layers.at(0);
  }

  RasterLayer generate(const TestRaster& raster, const std::string& extension = ".tif") {
    return open(writeRaster(folder / (std::to_string(++generated) + extension), raster));
  }

  std::string refusal(const std::string& input) { return errorOf(tryOpen({input})).message; }

  TemporaryFolder folder;
  RasterOptions options;
  std::mutex mutex;
  std::vector<std::string> warnings;
  int generated = 0;
};

template <class Pixel>
const Grid<Pixel>& gridOf(const std::shared_ptr<const Grid<Pixel>>& grid) {
  if (!grid) throw std::runtime_error("the layer is of the other kind");
  return *grid;
}

template <class Pixel>
Window wholeOf(const Grid<Pixel>& grid, int reduction) {
  return {0, 0, ((grid.layout().width - 1) >> reduction) + 1,
          ((grid.layout().height - 1) >> reduction) + 1};
}

template <class Pixel>
Raster<Pixel> cellsOf(const std::shared_ptr<const Grid<Pixel>>& grid, int reduction = 0) {
  return valueOf(gridOf(grid).read(wholeOf(*grid, reduction), reduction, Fidelity::kExact, {}))
      .cells;
}

template <class Pixel>
glm::dvec2 cellAt(const std::shared_ptr<const Grid<Pixel>>& grid, LatLon place) {
  glm::dvec2 cell;
  gridOf(grid).locate({&place, 1}, {&cell, 1});
  return cell;
}

MATCHER_P3(IsNear, x, y, tolerance, "") {
  *result_listener << "which is " << arg.x << ", " << arg.y;
  return std::abs(arg.x - x) <= tolerance && std::abs(arg.y - y) <= tolerance;
}

inline void expectBounds(const Bounds& box, const Bounds& expected, double tolerance) {
  EXPECT_NEAR(box.west, expected.west, tolerance);
  EXPECT_NEAR(box.south, expected.south, tolerance);
  EXPECT_NEAR(box.east, expected.east, tolerance);
  EXPECT_NEAR(box.north, expected.north, tolerance);
}

}  // namespace tellurion
