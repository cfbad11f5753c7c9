#include "engine/analysis/chart.h"

#include "engine/analysis/chart_colours.h"
#include "engine/analysis/los_job.h"
#include "engine/test_inputs.h"
#include "io/tables/csv.h"
#include "render/typeface.h"

namespace tellurion {
namespace {

using testing::HasSubstr;

class ChartTest : public InputTest {
 protected:
  // From west to east over a plain at 500 m, with a wall of 50 m one cell thick, and then a void.
  Chart overTheWall() {
    const auto height = [](int x, int, int) { return x == 100 ? 550 : x / 10 == 15 ? -9999 : 500; };
    world = open({writeRaster(folder / "dem.tif",
                              {.width = 200, .value = height, .options = {"-a_nodata", "-9999"}})});
    const LosRequest request{{cell(10, 20), {10, Datum::kGround}, 0, "=1+1, \"Süd\""},
                             {cell(190, 20)}};
    return chartOf(valueOf(lineOfSight(world, request)), request.refraction);
  }

  DrawnChart draw(const Chart& chart, const ChartLook& look = {}) {
    return drawChart(chart, look, *typeface_);
  }

  static Rgba colourNear(const DrawnChart& drawn, double metres, double height) {
    const glm::ivec2 pixel(drawn.frame.pixelOf(metres, height));
    return drawn.image.at(pixel.x, pixel.y);
  }

  World world;

 private:
  std::unique_ptr<Typeface> typeface_ = valueOf(Typeface::open());
};

TEST_F(ChartTest, ASightLinesChartKeepsThePeakTheVoidAndTheShadow) {
  const Chart chart = overTheWall();
  const double length = chart.samples.back().metresAlong;
  EXPECT_EQ(chart.verdict, "Hidden");
  EXPECT_NEAR(chart.sampleAt(length / 2).ground, 550, 0.01);
  EXPECT_TRUE(std::isnan(chart.sampleAt(length * 145 / 180).ground));
  // Above the sea a straight line sags, by d² / 8R at its middle.
  EXPECT_NEAR(chart.sampleAt(length / 2).line, 506 - length * length / (8 * 6.39e6 * 7 / 6), 0.02);
  const auto groundAt = [&](double metres) {
    return std::ranges::find_if(chart.stretches,
                                [&](const auto& one) { return !one.ofLine && one.to > metres; })
        ->label;
  };
  EXPECT_EQ(groundAt(length / 4), "Ground in sight");
  EXPECT_EQ(groundAt(length * 0.6), "Hidden ground");
}

TEST_F(ChartTest, WithTheBulgeDrawnASightLineIsStraight) {
  const Chart chart = overTheWall();
  const DrawnChart drawn = draw(chart);
  const auto pixelOf = [&](const Chart::Sample& sample) {
    return drawn.frame.pixelOf(sample.metresAlong, sample.line);
  };
  const glm::dvec2 first = pixelOf(chart.samples.front()), last = pixelOf(chart.samples.back());
  for (const Chart::Sample& sample : chart.samples) {
    const glm::dvec2 at = pixelOf(sample);
    ASSERT_NEAR(at.y, std::lerp(first.y, last.y, (at.x - first.x) / (last.x - first.x)), 0.25);
    ASSERT_NEAR(drawn.frame.metresAt(at.x), sample.metresAlong, 1e-6);
  }
  const double wall = chart.samples.back().metresAlong / 2;
  EXPECT_EQ(colourNear(drawn, wall, 514), kLightChart.ground);
  EXPECT_EQ(colourNear(drawn, wall - 400, 524), kLightChart.paper);
  EXPECT_EQ(colourNear(draw(chart, {.dark = true}), wall, 514), kDarkChart.ground);
}

TEST_F(ChartTest, APeakNarrowerThanAPixelShows) {
  Chart chart;
  for (int i = 0; i <= 100'000; ++i)
    chart.samples.push_back({1.0 * i, {}, i == 43'210 ? 900.0 : 100.0});
  const DrawnChart drawn = draw(chart, {.size = {400, 200}, .scale = 1});
  EXPECT_LT(colourNear(drawn, 43'210, 730).b, 200);
}

TEST_F(ChartTest, AnySizeIsDrawnEvenWithNothingToShow) {
  for (const Chart& chart : {overTheWall(), Chart{}, Chart{.refraction = 0.25, .samples = {{}}}}) {
    for (const glm::ivec2 size : {glm::ivec2(1, 1), {40, 600}, {900, 30}}) {
      const DrawnChart drawn = draw(chart, {.size = size});
      EXPECT_EQ(glm::ivec2(drawn.image.width, drawn.image.height), size);
      EXPECT_TRUE(std::isfinite(drawn.frame.pixelOf(0, 0).y));
    }
  }
}

TEST_F(ChartTest, TheTableNamesItsUnitsLeavesUnknownBlankAndKeepsTextAsText) {
  const Chart chart = overTheWall();
  ASSERT_OK(writeChart(world, chart, folder / "profile.CSV"));
  const std::string text = readText(folder / "profile.CSV");
  CsvReader reader(text, ',');
  EXPECT_THAT(reader.next()->fields,
              testing::ElementsAre("\xEF\xBB\xBF"
                                   "distance_m",
                                   "lat", "lon", "ground_m_msl", "line_m_msl", "clearance_m",
                                   "ground_state", "line_state", "mark"));
  EXPECT_THAT(reader.next()->fields,
              testing::ElementsAre("0", "48.1795", "11.0105", "500", "510", "10", "Ground in sight",
                                   "Clear line", "'=1+1, \"Süd\""));
  int unknown = 0;
  while (const auto row = reader.next())
    unknown += row->fields[3].empty() && row->fields[5].empty() ? 1 : 0;
  EXPECT_GT(unknown, 10);

  EXPECT_THAT(errorOf(writeChart(world, chart, folder / "profile.gif")).message,
              HasSubstr(".png .csv"));
  EXPECT_THAT(errorOf(writeChart(world, chart, folder / "dem.tif")).message, HasSubstr("an input"));
}

}  // namespace
}  // namespace tellurion
