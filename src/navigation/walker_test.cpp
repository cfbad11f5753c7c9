#include "navigation/walker.h"

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

namespace tellurion {
namespace {

// A building site on a smooth Earth, in metres east, north and up.
class Walking : public testing::TestWithParam<double> {
 protected:
  static constexpr LatLon kPlace = latLon(-61, 179.99999);
  static Ecef ecefOf(glm::dvec3 local) {
    return kWgs84.toEcef({kPlace}) + ecefFromLocal(kPlace) * local;
  }

  void build(glm::dvec3 low, glm::dvec3 high) {
    const auto corner = [&](int bits) {
      return ecefOf(glm::mix(low, high, glm::bvec3(bits & 1, bits & 2, bits & 4)));
    };
    for (const auto& [u, v, w] : {std::array{1, 2, 4}, {2, 4, 1}, {4, 1, 2}}) {
      for (const int side : {0, w}) {
        built_.push_back({corner(side), corner(side + u), corner(side + u + v)});
        built_.push_back({corner(side), corner(side + u + v), corner(side + v)});
      }
    }
  }

  // Returns where the eye then is. The parameter is the frame rate.
  glm::dvec3 walk(double seconds, glm::dvec2 pace) {
    for (int frame = 0; frame < std::lround(seconds * GetParam()); ++frame) {
      walker_.advance(Seconds(1 / GetParam()), pace, {}, [&](auto&&...) { return built_; });
    }
    return (kWgs84.toEcef(walker_.camera({}, kWgs84).position) - ecefOf({})) *
           ecefFromLocal(kPlace);
  }

  std::vector<std::array<Ecef, 3>> built_;
  Walker walker_{ecefOf({}), {}};
};

INSTANTIATE_TEST_SUITE_P(FramesASecond, Walking, testing::Values(4, 60));

TEST_P(Walking, GoesWhereItFacesWithTheEyeAboveTheGround) {
  walker_.look({Degrees(90), Degrees(-60)});
  EXPECT_LT(glm::distance(walk(5, {1, 2}), {10, -5, 1.7}), 1e-3);
  EXPECT_TRUE(walker_.atRest());
}

TEST_P(Walking, ClimbsSteepOpenStairsToADeckAndFallsOffItsEnd) {
  for (int i = 1; i <= 15; ++i)
    build({-1, 1 + 0.2 * i, 0.2 * i - 0.03}, {1, 1.2 + 0.2 * i, 0.2 * i});
  build({-5, 4.2, 2.8}, {5, 10, 3});
  walk(4, {0, 2});
  EXPECT_LT(glm::distance(walk(1, {}), {0, 8, 4.7}), 0.01);
  EXPECT_GT(walk(1.25, {0, 2}).z, 4);
  EXPECT_FALSE(walker_.atRest());
  EXPECT_NEAR(walk(1, {}).z, 1.7, 1e-3);
  // Back beneath the deck.
  EXPECT_LT(glm::distance(walk(2, {0, -2}), {0, 6.5, 1.7}), 0.01);
}

TEST_P(Walking, SlidesAlongAWallAndStopsInItsCorner) {
  build({-10, 2, 0}, {10, 2.01, 3});
  build({8, -10, 0}, {8.01, 10, 3});
  EXPECT_LT(glm::distance(walk(1, {4, 6}), {4, 1.75, 1.7}), 0.01);
  EXPECT_LT(glm::distance(walk(3, {4, 6}), {7.75, 1.75, 1.7}), 0.01);
}

TEST_P(Walking, IsStoppedByAThinRailALowBeamAndAHighStep) {
  build({-1, 2, 1.08}, {1, 2.02, 1.1});
  build({-1, -2.2, 1.6}, {1, -2, 1.9});
  build({3, -3, 0}, {9, 3, 0.6});
  EXPECT_NEAR(walk(2, {0, 6}).y, 1.75, 0.01);
  EXPECT_NEAR(walk(2, {0, -6}).y, -1.75, 0.01);
  EXPECT_NEAR(walk(2, {6, 0}).x, 2.75, 0.01);
}

TEST_P(Walking, PassesThroughADoorButNotASlit) {
  for (const auto& [north, half] : {std::pair(2.0, 0.35), {5.0, 0.15}}) {
    build({-5, north, 0}, {0.05 - half, north + 0.2, 3});
    build({0.05 + half, north, 0}, {5, north + 0.2, 3});
  }
  EXPECT_NEAR(walk(5, {0, 2}).y, 4.76, 0.05);
}

}  // namespace
}  // namespace tellurion
