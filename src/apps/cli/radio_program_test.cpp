#include <nlohmann/json.hpp>

#include "apps/cli/test_program.h"
#include "base/files.h"
#include "engine/analysis/test_brute_force.h"
#include "geo/geodesic.h"
#include "io/test_rasters.h"

namespace tellurion {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

Words with(Words first, const Words& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

// A plain of 0.1° at 500 m, with a ridge of 300 m along 11.05° E, highest at 48.15° N, and a void
// in the north-west.
class RidgeProgram : public ProgramTest {
 protected:
  RidgeProgram() {
    const auto height = [](int x, int y, int) {
      return x / 4 == 10 && y / 4 == 10
                 ? -9999
                 : 500 + std::max(300 - 15 * std::abs(x - 100) - std::abs(y - 100), 0);
    };
    writeRaster(folder / "dem.tif", {.width = 201,
                                     .height = 201,
                                     .transform = {{10.99975, 0.0005, 0, 48.20025, 0, -0.0005}},
                                     .value = height});
  }

  nlohmann::json json(const Words& words) {
    const Outcome outcome = run(with(words, {"--json"}));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }

  float valueAt(const char* name, double lat, double lon) const {
    const GdalFile file(folder / name);
    return file.at(static_cast<int>((lon - file.affine[0]) / file.affine[1]),
                   static_cast<int>((lat - file.affine[3]) / file.affine[5]));
  }

  std::string contentsOf(const char* name) const {
    const Bytes bytes = valueOf(readFile(folder / name));
    return {bytes.begin(), bytes.end()};
  }
};

TEST_F(RidgeProgram, ALinkAddsUpItsBudget) {
  const Words high{"link",        "dem.tif",  "--from",  "48.15,11.02",     "--to",
                   "48.15,11.08", "--height", "1500msl", "--target-height", "1000"};
  const auto free =
      json(with(high, {"--power", "1W", "--radio", "lora", "--gain", "3dBd", "--loss", "2dB"}));
  const double loss = 32.448 + 20 * std::log10(868 * free["distance_m"].get<double>() / 1e3);
  EXPECT_NEAR(free["path_loss_db"], loss, 0.01);
  EXPECT_NEAR(free["received_dbm"], 30 + 5.15 + 2 - 2 - loss, 0.01);
  EXPECT_NEAR(free["margin_db"], 30 + 5.15 + 2 - 2 - loss + 132, 0.01);
  EXPECT_EQ(free["refraction"], 0.25);
  EXPECT_EQ(json(with(high, {"--frequency", "2.4GHz"}))["radio"]["sensitivity_dbm"], -85);
  EXPECT_THAT(refusal(2, with(high, {"--power", "5"})), HasSubstr("5W"));
  EXPECT_THAT(refusal(2, with(high, {"--frequency", "2.4"})), HasSubstr("2.4GHz"));
}

TEST_F(RidgeProgram, ALinkOverTheRidgeSaysWhatWouldClearIt) {
  const Words over{"link", "dem.tif",     "--from",  "48.15,11.02",
                   "--to", "48.15,11.08", "--radio", "wifi"};
  const auto blocked = json(with(over, {"-o", "link.csv"}));
  EXPECT_EQ(blocked["result"], "no link");
  EXPECT_GT(blocked["terrain_db"], 40);
  EXPECT_NEAR(blocked["fresnel"]["lon"], 11.05, 1e-4);
  EXPECT_THAT(contentsOf("link.csv"), HasSubstr("fresnel_radius_m"));
  const std::string mast = std::to_string(2 + blocked["fresnel"]["raise_both_m"].get<double>());
  const auto raised = json(with(over, {"--height", mast, "--target-height", mast}));
  EXPECT_NEAR(raised["fresnel"]["zones"], 0.6, 0.01);
  EXPECT_EQ(raised["terrain_db"], 0);
  EXPECT_THAT(refusal(1, with(over, {"--target-height", "400msl"})), HasSubstr("under the ground"));

  for (const char* to : {"48.19,11.0205", "48.15,10.9"}) {
    const auto unknown = json({"link", "dem.tif", "--from", "48.15,11.0205", "--to", to});
    EXPECT_EQ(unknown["result"], "unknown");
    EXPECT_TRUE(unknown["received_dbm"].is_null() && unknown["margin_db"].is_null());
  }
}

TEST_F(RidgeProgram, CoverageGivesTheLevelsOfLinks) {
  for (const char* target : {"2", "700msl", "900hae"}) {
    const Words radio{"--radio",         "70cm", "--height",  "10",
                      "--target-height", target, "--clutter", "8"};
    const auto report = json(with(
        {"coverage", "dem.tif", "--at", "48.15,11.0205", "--radius", "5km", "-o", "c.tif"}, radio));
    EXPECT_GT(report["unknown_km2"], 0.1);
    for (const auto& [lat, lon] : {std::pair(48.14, 11.03), {48.16, 11.07}}) {
      const auto link = json(with(
          {"link", "dem.tif", "--from", "48.15,11.0205", "--to", fmt::format("{},{}", lat, lon)},
          radio));
      EXPECT_NEAR(valueAt("c.tif", lat, lon), link["received_dbm"].get<double>(), 0.2) << target;
    }
    EXPECT_TRUE(std::isnan(valueAt("c.tif", 48.19, 11.0205)));
  }
  const GdalFile file(folder / "c.tif");
  EXPECT_EQ(file.item("FREQUENCY"), "435 MHz");
  EXPECT_EQ(file.item("REFRACTION"), "0.25 (radio)");
}

TEST_F(RidgeProgram, CoverageJoinsShardsAndChoosesSites) {
  const Words batch{"coverage",      "dem.tif", "--at",        "48.14,11.02", "--at",
                    "48.1401,11.02", "--at",    "48.14,11.08", "--radio",     "wifi",
                    "--height",      "20",      "--radius",    "5km"};
  const auto whole = json(with(batch, {"-o", "all.tif", "--best-sites", "best.tif"}));
  EXPECT_EQ(valueAt("best.tif", 48.138, 11.02), 1);
  EXPECT_EQ(valueAt("best.tif", 48.141, 11.08), 3);
  for (const std::string shard : {"1", "2"})
    json(with(batch, {"--shard", shard + "/2", "-o", shard + ".tif", "--best-sites", "b.tif"}));
  EXPECT_EQ(json(with(batch, {"2.tif", "1.tif", "-o", "joined.tif", "--best-sites", "b.tif"})),
            whole);
  EXPECT_EQ(contentsOf("joined.tif"), contentsOf("all.tif"));
  EXPECT_EQ(contentsOf("b.tif"), contentsOf("best.tif"));
  EXPECT_THAT(refusal(1, with(batch, {"1.tif", "2.tif", "-o", "x.tif", "--best-sites", "b.tif",
                                      "--gain", "6"})),
              HasSubstr("another job"));

  EXPECT_EQ(json(with(batch, {"--choose", "2", "-o", "two.tif"}))["sites"][1]["number"], 3);
  const auto top = json({"coverage", "dem.tif", "--hilltops", "1", "--area",
                         "11.01,48.11,11.09,48.19", "-o", "top.tif"})["sites"][0];
  EXPECT_NEAR(top["lat"], 48.15, 1e-6);
  EXPECT_NEAR(top["lon"], 11.05, 1e-6);
}

constexpr const char* kWalks =
    R"(<gpx version="1.1" creator="a GPS" xmlns="http://www.topografix.com/GPX/1/1">
<rte><name>Plan</name><rtept lat="48.11" lon="11.01"/><rtept lat="48.11" lon="11.03"/></rte>
<trk><name>Over</name><trkseg><trkpt lat="48.15" lon="11.02"><ele>850</ele></trkpt><trkpt lat="48.15" lon="11.06"><ele>850</ele></trkpt></trkseg>
<trkseg><trkpt lat="48.15" lon="11.07"><ele>850</ele></trkpt><trkpt lat="48.15" lon="11.08"><ele>850</ele></trkpt></trkseg></trk></gpx>)";

TEST_F(RidgeProgram, AProfileIsOfPositionsOrOfAFile) {
  const Words over{"profile", "dem.tif", "--from", "48.15,11.02", "--to", "48.15,11.08"};
  const auto walk = json(with(over, {"--control", "48.15,11.01", "-o", "walk.csv"}));
  EXPECT_NEAR(walk["climb_m"], 300, 0.5);
  EXPECT_NEAR(walk["descent_m"], 300, 0.5);
  EXPECT_TRUE(walk["clearance_m"].is_null());
  ASSERT_EQ(walk["stretches"].size(), 2);
  EXPECT_NEAR(walk["stretches"][1]["from"]["lon"], 11.05, 1e-4);
  EXPECT_THAT(contentsOf("walk.csv"), HasSubstr("Out of sight"));
  EXPECT_NEAR(json(with(over, {"--altitude", "2500ft"}))["clearance_m"], -38, 0.2);

  writeText(folder / "walks.gpx", kWalks);
  EXPECT_THAT(refusal(2, {"profile", "dem.tif", "walks.gpx"}), HasSubstr("'Over'"));
  const auto flight = json({"profile", "dem.tif", "walks.gpx", "--name", "over", "--flight"});
  EXPECT_NEAR(flight["clearance_m"], 50, 0.1);
  EXPECT_NEAR(flight["distance_m"], courseBetween(latLon(48.15, 11), latLon(48.15, 11.05)).metres,
              0.01);

  const auto partly = json(
      {"profile", "dem.tif", "--from", "48.15,11.02", "--to", "48.15,10.9", "--altitude", "900"});
  EXPECT_TRUE(partly["clearance_m"].is_null() && partly["climb_m"].is_null());
  EXPECT_NEAR(partly["least_clearance"]["clearance_m"], 400, 1e-3);
}

TEST_F(RidgeProgram, ALinkAlongARouteIsThatOfEachPath) {
  const Words flight{"profile",     "dem.tif",    "--from", "48.15,11.01", "--to",
                     "48.15,11.08", "--altitude", "30agl",  "--radio",     "wifi"};
  EXPECT_THAT(refusal(2, flight), HasSubstr("--control"));
  // It starts straight above the control point.
  const Words controlled = with(flight, {"--control", "48.15,11.01", "--margin", "-20"});
  const auto link = json(with(controlled, {"-o", "flight.csv"}))["link"];
  const auto marginAt = [&](const nlohmann::json& point) -> double {
    const std::string place =
        fmt::format("{},{}", point["lat"].get<double>(), point["lon"].get<double>());
    return json({"link", "dem.tif", "--from", "48.15,11.01", "--to", place, "--target-height", "30",
                 "--radio", "wifi"})["margin_db"];
  };
  ASSERT_EQ(link["stretches"].size(), 2);
  EXPECT_EQ(link["stretches"][0]["result"], "link");
  const auto lost = link["stretches"][1];
  EXPECT_EQ(lost["result"], "no link");
  EXPECT_GT(lost["from"]["lon"], 11.05);
  EXPECT_NEAR(marginAt(lost["from"]), -20, 0.2);
  EXPECT_NEAR(marginAt(link["least_margin"]), link["margin_db"], 0.02);
  EXPECT_NEAR(link["no_link_m"],
              lost["to"]["distance_m"].get<double>() - lost["from"]["distance_m"].get<double>(),
              0.02);
  EXPECT_THAT(contentsOf("flight.csv"), AllOf(HasSubstr("margin_db"), HasSubstr("No link")));

  const auto partly =
      json({"profile", "dem.tif", "--from", "48.15,11.02", "--to", "48.15,10.9", "--altitude",
            "900", "--control", "48.15,11.01", "--radio", "2m"})["link"];
  EXPECT_TRUE(partly["margin_db"].is_null());
  EXPECT_EQ(partly["stretches"].back()["result"], "unknown");
  EXPECT_GT(partly["least_margin"]["margin_db"], 0);
}

TEST_F(RidgeProgram, BesideTimedTracksADrawnLineIsNotSearched) {
  writeText(folder / "walks.gpx", kWalks);
  writeText(folder / "timed.gpx", R"(<gpx version="1.1"><trk><trkseg>
    <trkpt lat="48.12" lon="11.02"><time>2025-06-01T09:00:00Z</time></trkpt>
    <trkpt lat="48.121" lon="11.02"><time>2025-06-01T09:02:00Z</time></trkpt></trkseg></trk></gpx>)");
  const Words both{"searched", "walks.gpx", "timed.gpx", "--sweep-width", "50", "--json"};
  const Outcome usual = run(both);
  EXPECT_NEAR(nlohmann::json::parse(usual.out)["track_m"], 111.2, 0.1);
  EXPECT_THAT(usual.err, HasSubstr("2 left out"));
  EXPECT_GT(nlohmann::json::parse(run(with(both, {"--count-lines"})).out)["track_m"], 3000);
}

TEST_F(RidgeProgram, SearchedGroundIsSharedAmongSectors) {
  writeText(folder / "walks.gpx", kWalks);
  writeText(folder / "sectors.geojson", R"({"type": "FeatureCollection", "features": [
    {"type": "Feature", "properties": {"name": "=Ring", "radius_m": 100}, "geometry": {"type": "Point", "coordinates": [11.075, 48.15]}},
    {"type": "Feature", "properties": {"name": "Gap"}, "geometry": {"type": "Polygon",
     "coordinates": [[[11.061, 48.14], [11.069, 48.14], [11.069, 48.16], [11.061, 48.16], [11.061, 48.14]]]}}]})");
  const Words twice{"searched", "walks.gpx", "walks.gpx",      "--sweep-width",
                    "100",      "--sectors", "sectors.geojson"};
  const auto report = json(with(twice, {"-o", "s.tif", "-o", "s.csv"}));
  const double metres = courseBetween(latLon(48.15, 11), latLon(48.15, 11.05)).metres;
  EXPECT_NEAR(report["track_m"], 2 * metres, 0.1);
  EXPECT_NEAR(report["searched_km2"], (metres * 100 + 2 * std::numbers::pi * 2500) / 1e6, 0.0005);
  // A band across a circle, as wide as its radius.
  EXPECT_NEAR(report["sectors"][0]["share"], 1.0 / 3 + std::sqrt(3) / 2 / std::numbers::pi, 0.002);
  EXPECT_EQ(report["sectors"][1]["share"], 0);
  EXPECT_THAT(contentsOf("s.csv"), HasSubstr("\n'=Ring,0.0314"));

  const GdalFile file(folder / "s.tif");
  EXPECT_STREQ(OSRGetAuthorityCode(GDALGetSpatialRef(file.dataset()), nullptr), "32632");
  EXPECT_NEAR(static_cast<double>(std::ranges::count(file.values, 1)) * 100 / 1e6,
              report["searched_km2"].get<double>(), 0.003);
  EXPECT_LT(json(with(twice, {"--max-gap", "1km"}))["track_m"], metres / 2);
  EXPECT_THAT(refusal(1, {"searched", "walks.gpx", "team.gxp", "--sweep-width", "9"}),
              HasSubstr("team.gxp"));
  EXPECT_THAT(refusal(1, with(twice, {"-o", "sectors.geojson"})), HasSubstr("input"));
}

TEST_F(RidgeProgram, CoverageAgreesWithLinksOnRealMountains) {
  SKIP_WITHOUT_TEST_DATA();
  const std::string dem = testData("dem/alps.tif");
  json({"coverage", dem, "--at", "47.209,11.461", "--height", "10", "--radius", "8km", "-o",
        "c.tif"});
  const GdalFile file(folder / "c.tif");
  for (int i = 1; i < 12; ++i) {
    const int x = file.size.x * (2 + i * 5 % 12) / 16, y = file.size.y * (3 + i * 7 % 11) / 16;
    const std::string to = fmt::format("{:.9f},{:.9f}", file.affine[3] + (y + 0.5) * file.affine[5],
                                       file.affine[0] + (x + 0.5) * file.affine[1]);
    EXPECT_NEAR(json({"link", dem, "--from", "47.209,11.461", "--height", "10", "--to",
                      to})["received_dbm"],
                file.at(x, y), 1)
        << to;
  }
}

}  // namespace
}  // namespace tellurion
