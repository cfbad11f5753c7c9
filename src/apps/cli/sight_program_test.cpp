#include <nlohmann/json.hpp>

#include "apps/cli/test_program.h"
#include "engine/analysis/test_brute_force.h"
#include "io/test_rasters.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

Words operator+(Words first, const Words& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

// A plain of 0.1° at 500 m, with a wall of 50 m along 11.06° E and a void in its north-west.
class SightProgram : public ProgramTest {
 protected:
  SightProgram() {
    writeRaster(folder / "dem.tif",
                {.width = 201,
                 .height = 201,
                 .transform = {{10.99975, 0.0005, 0, 48.20025, 0, -0.0005}},
                 .value = [](int x, int y, int) {
                   return x / 4 == 10 && y / 4 == 10 ? -9999 : x == 120 ? 550 : 500;
                 }});
    writeText(folder / "sites.csv",
              "Name;Latitude;Longitude;Mast height (ft);radius_km\n"
              "West & <1>;48,15;11,03;30;3\nMiddle;48,15;11,04;;2,5\nEast;48,15;11,08;10 m;\n");
  }

  nlohmann::json json(const Words& words) {
    const Outcome outcome = run(words + Words{"--json"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }

  static float valueAt(const GdalFile& file, double lat, double lon) {
    return file.at(static_cast<int>((lon - file.affine[0]) / file.affine[1]),
                   static_cast<int>((lat - file.affine[3]) / file.affine[5]));
  }

  const Words batch{"viewshed", "dem.tif", "--sites", "sites.csv", "--radius", "1km"};
};

TEST_F(SightProgram, LosGivesTheObstructionAndTheMastThatClearsIt) {
  const Words line{"los", "dem.tif", "--from", "48.15,11.04", "--to", "48.15,11.08"};
  const auto hidden = json(line);
  EXPECT_EQ(hidden["result"], "hidden");
  EXPECT_NEAR(hidden["distance_m"], 2976, 1);
  // The Earth bulges by 15 cm half way.
  EXPECT_NEAR(hidden["clearance_m"], -48.15, 0.01);
  EXPECT_NEAR(hidden["first_obstruction"]["lon"], 11.05952, 1e-5);
  const double mast = hidden["height_to_clear_m"];
  EXPECT_NEAR(mast, 98.3, 0.02);
  EXPECT_EQ(json(line + Words{"--height", std::to_string(mast)})["result"], "visible");
  EXPECT_EQ(json(line + Words{"--target-height", std::to_string(mast - 0.02)})["result"], "hidden");
  EXPECT_EQ(json(line + Words{"--target-height", "599msl"})["result"], "visible");
  EXPECT_THAT(run(line).out, HasSubstr("2.0 m agl, 502.0 m msl"));

  const auto unknown = json({"los", "dem.tif", "--from", "48.15,11.04", "--to", "48.15,10.9"});
  EXPECT_EQ(unknown["result"], "unknown");
  EXPECT_TRUE(unknown["clearance_m"].is_null());
  EXPECT_THAT(refusal(2, line + Words{"--refraction", "1.33"}), HasSubstr("give radio"));
}

TEST_F(SightProgram, AViewshedLiesOnTheDemsGridAndSaysHowItWasMade) {
  const auto report = json({"viewshed", "dem.tif", "--at", "48.15,11.05", "--radius", "2km",
                            "--height", "10", "--inner-radius", "200", "--bearing", "90", "--sweep",
                            "180", "-o", "v.tif", "--least-heights", "h.tif"});
  EXPECT_NEAR(report["visible_km2"].get<double>() + report["hidden_km2"].get<double>(),
              std::numbers::pi * (4 - 0.04) / 2, 0.1);
  const GdalFile file(folder / "v.tif");
  EXPECT_EQ(file.affine[1], 0.0005);
  EXPECT_NEAR(std::remainder(file.affine[0] - 10.99975, 0.0005), 0, 1e-12);
  EXPECT_NEAR(std::remainder(file.affine[3] - 48.20025, 0.0005), 0, 1e-12);
  EXPECT_STREQ(OSRGetAuthorityCode(GDALGetSpatialRef(file.dataset()), nullptr), "4326");
  EXPECT_EQ(GDALGetRasterNoDataValue(file.band(), nullptr), 255);
  EXPECT_EQ(GDALGetColorEntry(GDALGetRasterColorTable(file.band()), 1)->c2, 200);
  EXPECT_EQ(file.item("OBSERVER_HEIGHT"), "10 m agl");
  EXPECT_EQ(file.item("TARGET_HEIGHT"), "2 m agl");
  EXPECT_EQ(file.item("REFRACTION"), "0.1429 (optical)");
  EXPECT_EQ(valueAt(file, 48.15, 11.055), 1);
  EXPECT_EQ(valueAt(file, 48.15, 11.07), 0);
  EXPECT_EQ(valueAt(file, 48.15, 11.051), 255);
  EXPECT_EQ(valueAt(file, 48.16, 11.0495), 255);
  EXPECT_NEAR(valueAt(GdalFile(folder / "h.tif"), 48.15, 11.07), 90.07, 0.02);

  json({"viewshed", "dem.tif", "--at", "48.15,11.05", "--height", "10", "--min-elevation", "-1",
        "--max-elevation", "2", "-o", "v.tif"});
  const GdalFile limited(folder / "v.tif");
  EXPECT_EQ(valueAt(limited, 48.15, 11.045), 0);
  EXPECT_EQ(valueAt(limited, 48.15, 11.04), 1);
  EXPECT_EQ(valueAt(limited, 48.15, 11.06), 0);
}

TEST_F(SightProgram, APictureOfAResultHasItsLegend) {
  json({"viewshed", "dem.tif", "--at", "48.15,11.05", "--radius", "2km", "-o", "seen.tellurion"});
  const auto whitePixels = [&](const Words& view) {
    json(Words{"render", "dem.tif", "seen.tellurion", "--size", "400x300", "-o", "seen.png"} +
         view);
    return std::ranges::count_if(
        valueOf(decodeImage(valueOf(readFile(folder / "seen.png")))).pixels, [](Rgba pixel) {
          return std::min({pixel.r, pixel.g, pixel.b}) > 238;
        });
  };
  EXPECT_GT(whitePixels({"--2d", "--look-at", "48.15,11.05"}), 1500);
  EXPECT_LT(whitePixels({"--2d", "--look-at", "48.15,11.05", "--no-credits"}), 300);
  EXPECT_LT(whitePixels({"--2d", "--look-at", "49,12"}), 300);
}

TEST_F(SightProgram, AnyCoordinateSystemIsKept) {
  const std::string crs =
      "+proj=lcc +lat_1=47 +lat_2=49 +lat_0=48 +lon_0=11 +datum=WGS84 +units=us-ft";
  writeRaster(folder / "lcc.tif", {.crs = crs, .transform = {{-3200, 100, 5, 2400, 5, -100}}});
  json({"viewshed", "lcc.tif", "--at", "48,11", "-o", "v.tif"});
  const GdalFile dem(folder / "lcc.tif"), result(folder / "v.tif");
  EXPECT_EQ(result.affine, dem.affine);
  EXPECT_EQ(result.size, dem.size);
  EXPECT_TRUE(OSRIsSame(GDALGetSpatialRef(result.dataset()), GDALGetSpatialRef(dem.dataset())));
}

TEST_F(SightProgram, SeveralSitesGiveACountAndTheNearest) {
  const auto report = json(batch + Words{"-o", "n.tif", "--best-sites", "b.tif"});
  EXPECT_NEAR(report["sites"][0]["agl"], 9.144, 1e-3);
  EXPECT_EQ(report["sites"][1]["agl"], 2);
  EXPECT_NEAR(report["sites"][2]["visible_km2"], std::numbers::pi, 0.03);
  const GdalFile counts(folder / "n.tif"), best(folder / "b.tif");
  for (const auto& [lon, count, site] :
       {std::tuple(11.003, 1, 1), {11.034, 2, 1}, {11.036, 2, 2}, {11.063, 0, 0}, {11.07, 1, 3}}) {
    EXPECT_EQ(valueAt(counts, 48.15, lon), count) << lon;
    EXPECT_EQ(valueAt(best, 48.15, lon), site) << lon;
  }
  EXPECT_THAT(best.item("LEGEND"), HasSubstr("1: West & <1>"));

  Words many{"viewshed", "dem.tif", "--radius", "200", "-o", "n.tif"};
  for (int i = 0; i < 255; ++i) many = many + Words{"--at", "48.15,11.03"};
  json(many);
  const GdalFile wide(folder / "n.tif");
  EXPECT_EQ(valueAt(wide, 48.15, 11.031), 255);
  EXPECT_EQ(wide.at(0, 0), 65535);
}

TEST_F(SightProgram, GroundThatOneSiteCannotTellIsNotHidden) {
  json({"viewshed", "dem.tif", "--at", "48.179,11.03", "--at", "48.179,11.07", "--radius", "6km",
        "-o", "n.tif"});
  const GdalFile counts(folder / "n.tif");
  EXPECT_EQ(valueAt(counts, 48.179, 11.01), 255);
  EXPECT_EQ(valueAt(counts, 48.16, 11.01), 1);
}

TEST_F(SightProgram, ChoosesByTheAreaIfThereIsOne) {
  const auto chosen = [&](const Words& more) {
    const auto report = json(batch + Words{"-o", "c.tif"} + more);
    std::string names;
    for (const auto& site : report["sites"]) names += site["name"].get<std::string>()[0];
    return names;
  };
  EXPECT_EQ(chosen({"--choose", "1"}), "W");
  EXPECT_EQ(chosen({"--choose", "2"}), "WE");
  EXPECT_EQ(chosen({"--choose", "1", "--area", "11.065,48.1,11.1,48.2"}), "E");
  writeText(
      folder / "area.geojson",
      R"({"type":"Polygon","coordinates":[[[11.07,48.1],[11.1,48.1],[11.1,48.2],[11.07,48.2],[11.07,48.1]]]})");
  EXPECT_EQ(chosen({"--choose", "1", "--area", "area.geojson"}), "E");
  json({"convert", "area.geojson", "area.tellurion"});
  EXPECT_EQ(chosen({"--choose", "1", "--area", "area.tellurion"}), "E");
}

TEST_F(SightProgram, ShardsJoinToTheSameFiles) {
  const auto outputs = [](const std::string& name) {
    return Words{"-o",           name + ".tif",     "--best-sites",
                 name + "b.tif", "--least-heights", name + "h.tif"};
  };
  const auto whole = json(batch + outputs("whole"));
  for (const std::string part : {"1", "2", "3", "4"})
    json(batch + outputs(part) + Words{"--shard", part + "/4"});
  EXPECT_EQ(json(batch + outputs("joined") + Words{"3.tif", "1.tif", "4.tif", "2.tif"}), whole);
  for (const std::string end : {".tif", "b.tif", "h.tif"})
    EXPECT_TRUE(readText(folder / ("joined" + end)) == readText(folder / ("whole" + end))) << end;
  EXPECT_EQ(valueAt(GdalFile(folder / "4.tif"), 48.15, 11.08), 1);

  EXPECT_THAT(refusal(1, batch + outputs("x") + Words{"1.tif", "2.tif"}),
              HasSubstr("Give each of the 4"));
  EXPECT_THAT(
      refusal(1, batch + outputs("x") + Words{"1.tif", "2.tif", "3.tif", "4.tif", "--height", "5"}),
      HasSubstr("another job"));
}

TEST_F(SightProgram, AViewshedTellsWhatIsUnknown) {
  const auto unknownWithin = [&](const char* radius) {
    return json({"viewshed", "dem.tif", "--at", "48.15,11.01", "--radius", radius, "-o",
                 "v.tif"})["unknown_km2"];
  };
  EXPECT_EQ(unknownWithin("700"), 0);
  // The data ends 763 m to the west, and cuts a segment off the disc.
  const double angle = 2 * std::acos(0.763 / 2);
  EXPECT_NEAR(unknownWithin("2km"), 2 * (angle - std::sin(angle)), 0.1);
}

TEST_F(SightProgram, ASiteAloftKeepsItsHeight) {
  writeText(folder / "mast.kml",
            R"(<kml><Placemark><Point><altitudeMode>relativeToGround</altitudeMode>
    <coordinates>11.04,48.15,30</coordinates></Point></Placemark></kml>)");
  writeText(folder / "drone.csv", "name,lat,lon,altitude\nDrone,48.15,11.04,530\n");
  for (const char* sites : {"mast.kml", "drone.csv"}) {
    const auto report =
        json({"viewshed", "dem.tif", "--sites", sites, "--radius", "1km", "-o", "v.tif"});
    EXPECT_NEAR(report["sites"][0]["agl"], 30, 1e-3) << sites;
  }
  EXPECT_THAT(
      refusal(1, {"los", "dem.tif", "mast.kml", "--from", "48.15,11.04", "--to", "48.15,11.05"}),
      HasSubstr("mast.kml: it holds items"));
}

TEST_F(SightProgram, RefusesWhatCannotBeDoneAndWritesNothing) {
  const std::string dem = readText(folder / "dem.tif");
  const Words one{"viewshed", "dem.tif", "--at", "48.15,11.05"};
  EXPECT_THAT(refusal(1, one + Words{"-o", "dem.tif"}), HasSubstr("is an input"));
  EXPECT_EQ(readText(folder / "dem.tif"), dem);
  EXPECT_THAT(refusal(1, one + Words{"-o", "v.tif", "--radius", "501km"}), HasSubstr("500 km"));
  EXPECT_THAT(refusal(2, one + Words{"-o", "v.doc"}), HasSubstr(".tif"));
  EXPECT_THAT(refusal(1, {"viewshed", "--at", "48.15,11.05", "-o", "v.tif"}),
              HasSubstr("--use-base"));
  writeText(folder / "vast.vrt", R"(<VRTDataset rasterXSize="80000" rasterYSize="80000">
    <SRS>EPSG:4326</SRS><GeoTransform>-40.4, 1e-5, 0, 30.4, 0, -1e-5</GeoTransform>
    <VRTRasterBand dataType="Float32" band="1"><UnitType>m</UnitType></VRTRasterBand></VRTDataset>)");
  EXPECT_THAT(refusal(1, {"viewshed", "elevation:vast.vrt", "--at", "30,-40", "--radius", "30km",
                          "-o", "v.tif"}),
              HasSubstr("2 billion"));
  writeText(folder / "sites.csv", "name,lat,lon,height\nA,48.15,11.05,tall\n");
  EXPECT_THAT(refusal(1, batch + Words{"-o", "v.tif"}), HasSubstr("sites.csv, line 2"));
  EXPECT_FALSE(exists(folder / "v.tif"));
}

}  // namespace
}  // namespace tellurion
