#include "astro/spk_kernel.h"

#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include <cmath>
#include <random>

#include "astro/bodies_file.h"
#include "astro/solar_system.h"
#include "astro/test_kernels.h"
#include "testing/support.h"

namespace tellurion::astro {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Kernels : public testing::Test {
 protected:
  Result<std::shared_ptr<const SpkKernel>> open(const std::string& bytes) {
    const std::filesystem::path path = folder / fmt::format("{}.bsp", ++files);
    std::ofstream(path, std::ios::binary) << bytes;
    return SpkKernel::open(path, [this](const std::string& text) { warnings.push_back(text); });
  }
  void add(const std::vector<MadeSegment>& segments) {
    system = valueOf(system->with({"kernel", {}, valueOf(open(kernelBytes(segments)))}));
  }
  const CelestialBody& body(std::string_view name) const { return *valueOf(system->find(name)); }
  glm::dvec3 kilometres(std::string_view target, std::string_view centre, double days = 0) const {
    return valueOf(system->stateOf(body(target), body(centre), {days})).position.xyz / 1000.0;
  }

  TemporaryFolder folder;
  int files = 0;
  std::vector<std::string> warnings;
  std::shared_ptr<const SolarSystem> system = valueOf(SolarSystem::builtIn());
};

TEST_F(Kernels, SumTheirSeriesInEitherByteOrder) {
  const std::vector<double> series{1, 2, 3, 4, 0, 0, 0, 1, 5, 0, 0, 0};
  for (const bool bigEndian : {false, true}) {
    const auto kernel = valueOf(open(kernelBytes({{1, 0, {std::vector(12, 0.0), series}, 0, 400},
                                                  {2, 0, {{1, 2, 3, 4, 5, 6}}, 0, 400, 3},
                                                  {3, 0, {{0, 0, 1}}, 0, 400, 2, 17}},
                                                 bigEndian)));
    const auto stateOf = [&](int target, double second) {
      return valueOf(kernel->stateOf(*kernel->segmentFor(target, second), second)) * 1e-3;
    };
    // At 0.5 the polynomials are 1, 0.5, -0.5 and -1, and their slopes 0, 1, 2 and 0.
    EXPECT_LT(glm::distance(stateOf(1, 350).position.xyz, {-3.5, -1, 5}), 1e-12);
    EXPECT_LT(glm::distance(stateOf(1, 350).velocity.xyz, {0.08, 0, 0}), 1e-12);
    EXPECT_EQ(stateOf(1, 199).position.xyz.x, 0);
    EXPECT_NEAR(stateOf(1, 400).position.xyz.x, 10, 1e-12);
    EXPECT_LT(glm::distance(stateOf(2, 7).velocity.xyz, {4, 5, 6}), 1e-12);
    EXPECT_LT(glm::distance(stateOf(3, 7).position.xyz, {0, -0.397777156, 0.917482062}), 1e-9);
    EXPECT_EQ(kernel->segmentFor(1, 401), nullptr);
  }
}

TEST_F(Kernels, ChainTheirCentresAndTheLaterOutranksTheEarlier) {
  std::vector<MadeSegment> segments(30, {301, 3, {{9, 9, 9}}});  // More than a block of them.
  segments.insert(segments.end(), {{10, 0, {{1, 0, 0}}},
                                   {3, 0, {{1000, 0, 0}}},
                                   {399, 3, {{0, -1, 0}}},
                                   {301, 3, {{0, 80, 0}}},
                                   {301, 3, {{0, 90, 0}}, 5e8, 6e8}});
  add(segments);
  EXPECT_EQ(kilometres("Moon", "Earth"), glm::dvec3(0, 81, 0));
  EXPECT_EQ(kilometres("Moon", "Earth", 6000), glm::dvec3(0, 91, 0));
  EXPECT_EQ(kilometres("Sun", "Moon"), glm::dvec3(-999, -80, 0));
  add({{301, 3, {{0, 70, 0}}}});
  EXPECT_EQ(kilometres("Moon", "Earth", 6000), glm::dvec3(0, 71, 0));
  EXPECT_THAT(system->sourcesOf(body("Moon"), body("Mars"), {}),
              ElementsAre("plan94", "2.bsp", "1.bsp"));
  // Outside them the theory serves.
  EXPECT_NEAR(glm::length(kilometres("Moon", "Earth", 20000)), 385e3, 30e3);
}

TEST_F(Kernels, APlanetIsSetOffFromItsBarycentreByItsMoons) {
  add({{10, 0, {{0, 0, 0}}}, {9, 0, {{5e9, 0, 0}}}});
  const double share = body("Charon").gm / (body("Charon").gm + body("Pluto").gm);
  EXPECT_LT(glm::distance(kilometres("Pluto", "Sun") + kilometres("Charon", "Pluto") * share,
                          {5e9, 0, 0}),
            1e-3);
}

TEST_F(Kernels, WhatOnlyTheyKnowGoesByItsNumberUntilAFileNamesIt) {
  add({{-82, 699, {{2e5, 0, 0}}}});
  EXPECT_EQ(body("-82").parent, "Saturn");
  EXPECT_TRUE(isUndescribed(body("NAIF -82")));
  const auto named =
      parseBodies("[Probe]\nparent = Saturn\nnaif = -82\nradius_km = 0.005", "a", system->bodies());
  system = valueOf(system->with({"a", valueOf(named), {}}));
  EXPECT_FALSE(system->find("NAIF -82"));
  EXPECT_EQ(kilometres("Probe", "Saturn").x, 2e5);
  EXPECT_THAT(errorOf(system->stateOf(body("Probe"), body("Sun"), {20000})).message,
              AllOf(HasSubstr("Probe"), HasSubstr("2054-10-04")));
  EXPECT_EQ(system->statesFrom(body("Saturn"), {20000}).back().position.xyz.x, 2e8);
}

TEST_F(Kernels, SayWhatCannotBeRead) {
  const MadeSegment sound{301, 399, {{1, 2, 3}}};
  MadeSegment other = sound;
  other.type = 21;
  EXPECT_THAT(errorOf(open(kernelBytes({other}))).message,
              AllOf(HasSubstr("1.bsp"), HasSubstr("type 21")));
  EXPECT_EQ(valueOf(open(kernelBytes({other, sound})))->segments().size(), 1U);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("type 21")));
  EXPECT_THAT(errorOf(open("<html>")).message, HasSubstr("not a binary SPK kernel"));
  std::string bytes = kernelBytes({sound});
  EXPECT_THAT(errorOf(open(bytes.substr(0, bytes.size() - 1))).message, HasSubstr("cut short"));
  std::ranges::copy(std::string_view("FTPSTR:\n:\n:\n:"), bytes.begin() + 699);
  EXPECT_THAT(errorOf(open(bytes)).message, HasSubstr("transfer as text"));
}

TEST_F(Kernels, DamageGivesAnErrorOrFiniteStates) {
  const std::string sound = kernelBytes({{301, 3, {{1, 2, 3}, {4, 5, 6}}}, {399, 3, {{1, 2, 3}}}});
  std::mt19937 random(3);
  int refused = 0;
  for (int trial = 0; trial < 400; ++trial) {
    std::string bytes = sound;
    const std::size_t at = trial % 2 == 0 ? 1024 + random() % 104 : 3072 + random() % 184;
    bytes[at] = static_cast<char>(random());
    const auto added = open(bytes).and_then([&](const auto& kernel) {
      return system->with({"k", {}, kernel});
    });
    refused += added ? 0 : 1;
    if (!added) continue;
    for (const State<Icrf>& state : (*added)->statesFrom(body("Earth"), {1}))
      ASSERT_TRUE(std::isfinite(glm::length(state.position.xyz))) << at;
  }
  EXPECT_GT(refused, 50);
}

}  // namespace
}  // namespace tellurion::astro
