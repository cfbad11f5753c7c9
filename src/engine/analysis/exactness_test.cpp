// On real ground. With TELLURION_EVERY_CELL set, no cell is skipped, which takes minutes.
#include <cstdlib>
#include <random>

#include "engine/analysis/los_job.h"
#include "engine/analysis/site_view.h"
#include "engine/analysis/test_brute_force.h"
#include "engine/area.h"
#include "engine/pack_job.h"
#include "engine/test_inputs.h"
#include "geo/geodesic.h"

namespace tellurion {
namespace {

struct Region {
  const char *name, *file;
  double radius;
  std::array<StatedSite, 3> sites;
};

constexpr StatedHeight kEye{2, Datum::kGround}, kMast{10, Datum::kGround};

const std::array<Region, 3>& regions() {
  static const std::array<Region, 3> kRegions{{
      {"LakeDistrict",
       "uk/lake_district_terrain50.tif",
       25e3,
       {{{latLon(54.4542, -3.2116), kEye, 150, "summit"},
         {latLon(54.6275, -3.1418), kEye, 0, "slope"},
         {latLon(54.4591, -3.0245), kMast, 0, "valley"}}}},
      {"Alps",
       "dem/alps.tif",
       20e3,
       {{{latLon(47.2088, 11.4606), kMast, 200, "summit"},
         {latLon(47.3061, 11.3793), kEye, 0, "slope"},
         {latLon(47.2602, 11.3439), kEye, 0, "valley"}}}},
      {"Hampstead",
       "uk/hampstead_dsm_2m.tif",
       1200,
       {{{latLon(51.5596, -0.1597), kEye, 30, "summit"},
         {latLon(51.5668, -0.1631), kMast, 0, "slope"},
         {latLon(51.5563, -0.1528), kMast, 0, "valley"}}}},
  }};
  return kRegions;
}

class RealGround : public InputTest, public testing::WithParamInterface<int> {
 protected:
  const Region& region = regions()[GetParam()];
  std::string path = testData(region.file);
};

TEST_P(RealGround, ViewshedsMatchBruteForce) {
  SKIP_WITHOUT_TEST_DATA();
  options.forAnalysis = true;
  const World world = open({path});
  const BruteForce reference(path);
  const bool everyCell =
      std::getenv("TELLURION_EVERY_CELL") != nullptr;  // NOLINT(concurrency-mt-unsafe)
  for (const StatedSite& site : region.sites) {
    const SiteView view = valueOf(viewFrom(world, site, {region.radius}));
    const Window& window = view.viewshed.window;
    const glm::dvec2 eye(view.site.place.lon.degrees, view.site.place.lat.degrees);
    const glm::dvec2 eyePoint = reference.pointOf(eye);
    const std::size_t stride = everyCell ? 1 : cellCount(window) / 30'000 | 1;
    int visible = 0, compared = 0, differing = 0;
    for (std::size_t i = 0; i < cellCount(window); i += stride) {
      const glm::ivec2 cell(window.x + i % window.width, window.y + i / window.width);
      if (glm::clamp(cell, glm::ivec2(1), reference.file().size - 2) != cell) continue;
      const glm::dvec2 place = reference.placeOf(cell);
      const double metres = courseBetween(view.site.place, latLon(place.y, place.x)).metres;
      if (std::abs(metres / region.radius - 1) < 1e-4 ||
          glm::distance(eyePoint, glm::dvec2(cell)) < 1e-3)
        continue;
      const int expected = metres > region.radius
                               ? 255
                               : reference.verdict(eye, site.height.metres, cell, 2, 1.0 / 7);
      compared += metres < region.radius ? 1 : 0;
      visible += expected == 1 ? 1 : 0;
      differing += expected != static_cast<int>(view.viewshed.cells.pixels[i]) ? 1 : 0;
    }
    if (everyCell)
      fmt::print("{} {}: {} cells, {} visible, {} differ\n", region.name, site.name, compared,
                 visible, differing);
    EXPECT_GT(visible, 100) << site.name;
    EXPECT_LE(differing * 1000, visible) << site.name;
  }
}

TEST_P(RealGround, SightLinesMatchTheViewshed) {
  SKIP_WITHOUT_TEST_DATA();
  options.forAnalysis = true;
  const World world = open({path});
  const SiteView view = valueOf(
      viewFrom(world, region.sites[0], {.outerMetres = region.radius, .leastHeights = true}));
  const Viewshed& shed = view.viewshed;
  std::mt19937 random(5);
  for (int tried = 0; tried < 400;) {
    const glm::ivec2 at(random() % shed.window.width, random() % shed.window.height);
    const Verdict verdict = shed.cells.at(at.x, at.y);
    if (verdict != (tried % 2 == 0 ? Verdict::kVisible : Verdict::kHidden)) continue;
    ++tried;
    const glm::dvec2 cell = glm::dvec2(at.x + shed.window.x, at.y + shed.window.y) + 0.5;
    const LosReport report = valueOf(lineOfSight(world, {{view.site.place, region.sites[0].height},
                                                         {view.ground->placesOf({&cell, 1})[0]}}));
    if (std::isnan(report.to.ground.metres) || std::abs(report.clearanceMetres().value()) < 0.01)
      continue;
    EXPECT_EQ(report.line.verdict, verdict) << at.x << " " << at.y;
    const float least = shed.leastHeights.at(at.x, at.y);
    if (std::isnan(least)) continue;
    EXPECT_NEAR(report.line.leastTarget.metres - report.to.ground.metres, least,
                0.05 + 1e-3 * least);
  }
}

TEST_P(RealGround, EveryReaderAndThePackAgree) {
  SKIP_WITHOUT_TEST_DATA();
  const StatedSite& site = region.sites[1];
  const Outlook outlook{region.radius / 4};
  const SiteView byGdal = valueOf(viewFrom(open({path}), site, outlook));
  ASSERT_OK(runPack({.inputs = {path},
                     .output = folder / "dem.pack",
                     .bounds = areaAround(site.place, 1.2 * outlook.outerMetres)},
                    {}));
  options.forAnalysis = true;
  for (const std::string& input : {path, (folder / "dem.pack").string()}) {
    const SiteView view = valueOf(viewFrom(open({input}), site, outlook));
    EXPECT_FALSE(view.ground->facts().resampled);
    EXPECT_TRUE(view.viewshed.cells == byGdal.viewshed.cells) << input;
  }
}

INSTANTIATE_TEST_SUITE_P(Analysis, RealGround, testing::Range(0, 3),
                         [](const auto& one) { return regions()[one.param].name; });

}  // namespace
}  // namespace tellurion
