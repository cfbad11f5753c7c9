// Archives, RAW heightmaps, and the settings that change how an input is read.
#include <bit>

#include "engine/input_spec.h"
#include "engine/test_inputs.h"

namespace tellurion {
namespace {

using testing::HasSubstr;
using Settings = InputTest;
using Stores = InputTest;
using Layering = InputTest;

constexpr Rgba kRed{200, 0, 0, 255}, kBlue{0, 0, 200, 255};

TEST_F(Settings, ValuesMayHoldColonsAndOverrideTheFlags) {
  const std::vector<std::string> flags{"opacity=0.2", "gamma=2"};
  const InputSpec spec = valueOf(parseInput(
      "crs=EPSG:27700:" + prefixOf("credit", "Map: me") + "opacity=50%:http://a/b", flags));
  EXPECT_EQ(spec.crs, "EPSG:27700");
  EXPECT_EQ(spec.credit, "Map: me");
  EXPECT_EQ(spec.opacity, 0.5);
  EXPECT_EQ(spec.raster.gamma, 2);
  EXPECT_EQ(spec.path, "http://a/b");
  for (const InputSetting& setting : inputSettings()) {
    const bool ofPlanets =
        setting.name == "kind" || setting.name == "radius" || setting.name == "sea";
    EXPECT_TRUE(
        parseInput(prefixOf(setting.name, setting.example) + (ofPlanets ? "planet:1" : "a")))
        << setting.name;
  }
  for (const char* bad :
       {"opacity=2:a", "bands=1,2:a", "stretch=5,1:a", "raw-size=3x0:a", "collar=red:a",
        "datum=agl:a", "area=1,2:a", "crs=EPSG:4326", "kind=desert:a"}) {
    EXPECT_EQ(errorOf(parseInput(bad)).kind, ErrorKind::kUsage) << bad;
  }
}

TEST_F(Settings, ChooseBandsAndTheirStretch) {
  const std::string scene = writeRaster(
      folder / "scene.tif",
      {.bands = 4, .type = "UInt16", .value = [](int, int, int band) { return 500 * (band + 1); }});
  EXPECT_EQ(colourAt(open({"bands=4,1,2:stretch=0,2550:" + scene}), cell(9, 9)),
            (Rgba{200, 50, 100, 255}));
  EXPECT_EQ(colourAt(open({"bands=1:imagery:stretch=0,2000:gamma=2:" + scene}), cell(9, 9)).g, 128);
  EXPECT_THAT(refusal("bands=5,1,2:" + scene), HasSubstr("--bands from 1 to 4"));
  options.settings = {"bands=4,3,2"};
  EXPECT_NEAR(heightAt(open({writeRaster(folder / "dem.tif")}), cell(3, 0)), 503, 1e-3);
}

TEST_F(Settings, OpacityBlendsInLinearLight) {
  write("black/0/0/0.png", plainTile({0, 0, 0, 255}));
  write("white/0/0/0.png", plainTile({255, 255, 255, 255}));
  const World world =
      open({folder / "black", "credit=Me:opacity=0.5:" + (folder / "white").string()});
  EXPECT_NEAR(drawnAt(world, latLon(9, 9), 1).g, 188, 1);
  EXPECT_EQ(world.inputs[1].credit, "Me");
  EXPECT_EQ(world.opened[1].store, nullptr);
}

TEST_F(Settings, ACollarIsHiddenButNotAShadowWithinTheScene) {
  const auto distance = [](int x, int y) { return std::abs(x - 100) + std::abs(y - 100); };
  for (const int collar : {0, 255}) {
    const auto value = [&](int x, int y, int) {
      return distance(x, y) > 90 || distance(x, y) < 20 ? collar : 130;
    };
    const std::string photo =
        writeRaster(folder / fmt::format("{}.jpg", collar),
                    {.width = 200, .height = 200, .bands = 3, .type = "Byte", .value = value});
    const World world = open({(collar == 0 ? "collar=black:" : "collar=white:") + photo});
    for (int i = 0; i < 200 * 200; i += 7) {
      const int x = i % 200, y = i / 200;
      if (std::abs(distance(x, y) - 90) <= 2) continue;
      ASSERT_EQ(colourAt(world, cell(x, y)).a, distance(x, y) > 90 ? 0 : 255) << x << ' ' << y;
    }
    EXPECT_EQ(colourAt(open({photo}), cell(0, 0)).a, 255);
  }
  EXPECT_EQ(colourAt(open({"imagery:nodata=500:" + writeRaster(folder / "a.tif")}), cell(0, 0)).a,
            0);
}

class Raw : public InputTest {
 protected:
  template <class Number>
  std::string heightmap(const char* name, int width, int height, bool bigEndian, int first = 500) {
    Bytes bytes;
    for (int i = 0; i < width * height; ++i) {
      const int row = i / width;
      const auto value = static_cast<Number>(first + i % width + 2 * row);
      auto parts = std::bit_cast<std::array<std::uint8_t, sizeof(Number)>>(value);
      if (bigEndian) std::ranges::reverse(parts);
      bytes.insert(bytes.end(), parts.begin(), parts.end());
    }
    return write(name, bytes);
  }

  const std::string square = "raw-bounds=11,48.15,11.05,48.2:";
  const std::string oblong = "raw-size=64x48:raw-bounds=11,48.152,11.064,48.2:";
};

TEST_F(Raw, SizeTypeOrderAndScaleComeFromOptionsOrTheLength) {
  const auto corner = [&](const std::string& input) { return heightAt(open({input}), cell(7, 5)); };
  EXPECT_NEAR(corner(square + heightmap<std::uint16_t>("a.r16", 50, 50, false)), 517, 1e-3);
  EXPECT_NEAR(corner(square + heightmap<float>("a&b.raw", 50, 50, false)), 517, 1e-3);
  EXPECT_NEAR(corner(oblong + "raw:byte-order=big:" + heightmap<float>("b.dat", 64, 48, true)), 517,
              1e-3);
  EXPECT_NEAR(
      corner(oblong + "raw-type=i16:" + heightmap<std::int16_t>("c.raw", 64, 48, false, -90)), -73,
      1e-3);
  EXPECT_NEAR(corner(square + "raw-scale=0.01:raw-offset=9:" +
                     heightmap<std::uint16_t>("d.raw", 50, 50, false, 50'000)),
              509.17, 1e-3);
}

TEST_F(Raw, RefusalsNameTheOption) {
  const std::string file = heightmap<std::uint16_t>("a.raw", 64, 48, false);
  EXPECT_THAT(refusal(file), testing::AllOf(HasSubstr("--raw-size"), HasSubstr("--raw-bounds")));
  EXPECT_THAT(refusal(square + "raw-size=64x47:" + file), HasSubstr("Check --raw-size"));
  EXPECT_THAT(refusal(oblong + "raw-bounds=0,0,9000,9000:" + file), HasSubstr("--crs"));
  EXPECT_THAT(refusal(square + heightmap<std::uint16_t>("b.raw", 50, 50, true)),
              HasSubstr("--byte-order big"));
  EXPECT_THAT(refusal(square + heightmap<float>("c.raw", 50, 50, true)),
              HasSubstr("--byte-order big"));
  EXPECT_THAT(refusal(square + heightmap<std::int16_t>("d.raw", 50, 50, false, -90)),
              HasSubstr("--raw-type i16"));
}

TEST_F(Raw, EqualsItsGeoTiffTwin) {
  SKIP_WITHOUT_TEST_DATA();
  const World twin =
      open({"crs=EPSG:4326:" + testData("dem/sba_elev32_wgs84_512x512.tif").string()});
  const Bounds box = twin.inputs[0].bounds;
  const World raw = open({fmt::format("raw-bounds={},{},{},{}:{}", box.west, box.south, box.east,
                                      box.north, testData("dem/elev32_sba_512x512.bil").string())});
  for (int i = 1; i < 50; ++i) {
    const LatLon place = latLon(std::lerp(box.south, box.north, i * 7 % 50 / 50.0),
                                std::lerp(box.west, box.east, i / 50.0));
    EXPECT_NEAR(heightAt(raw, place), heightAt(twin, place), 1e-3);
  }
}

TEST_F(Stores, TmsFoldersCountRowsFromTheSouth) {
  write("tiles/1/1/1.png", plainTile(kRed));
  write("tiles/1/1/0.png", plainTile(kBlue));
  const std::string tiles = folder / "tiles";
  EXPECT_EQ(colourAt(open({tiles}), latLon(40, 90)), kBlue);
  EXPECT_EQ(colourAt(open({"tms:" + tiles}), latLon(40, 90)), kRed);
  write("tiles/tilemapresource.xml", bytesOf(R"(<TileSets profile="mercator"/>)"));
  write("tiles/metadata.json", bytesOf(R"({"attribution": "Survey"})"));
  EXPECT_EQ(colourAt(open({tiles}), latLon(40, 90)), kRed);
  EXPECT_EQ(open({tiles}).inputs[0].credit, "Survey");
  EXPECT_EQ(colourAt(open({"xyz:" + tiles}), latLon(40, 90)), kBlue);
  write("tiles/tilemapresource.xml", bytesOf(R"(<TileSets profile="geodetic"/>)"));
  EXPECT_THAT(refusal(tiles), HasSubstr("not in Web Mercator"));
}

TEST_F(Stores, MetadataStatesTheEncodingOfHeights) {
  const TestTiles tiles{{{0, 0, 0}, plainTile({1, 150, 77, 255})}};
  const auto archive = [&](const char* metadata) {
    return open({write("a.pmtiles", pmtilesOf(tiles, {.metadata = metadata}))});
  };
  EXPECT_EQ(archive("{}").inputs[0].kind, "imagery");
  EXPECT_NEAR(heightAt(archive(R"({"encoding": "mapbox"})"), latLon(1, 1)), 401.3, 1e-3);
}

TEST_F(Stores, MbtilesThatGdalWroteShowWhatItRead) {
  const auto value = [](int x, int y, int band) {
    return band == 0 ? x / 16 * 60 : band == 1 ? y / 16 * 90 : 7;
  };
  const World world =
      open({writeRaster(folder / "a.mbtiles", {.bands = 3, .type = "Byte", .value = value})});
  EXPECT_EQ(world.inputs[0].format, "MBTiles");
  EXPECT_EQ(colourAt(world, cell(8, 8)), (Rgba{0, 0, 7, 255}));
  EXPECT_EQ(colourAt(world, cell(56, 40)), (Rgba{180, 180, 7, 255}));
  EXPECT_NEAR(world.inputs[0].bounds.north, 48.2, 0.002);
}

TEST_F(Stores, PublicMbtilesAgreeWithGdal) {
  SKIP_WITHOUT_TEST_DATA();
  const std::string file = testData("tiles/world_countries.mbtiles");
  const World world = open({file});
  // Through a VRT, the file goes to GDAL's own reader.
  const World peer = open({writeText(folder / "peer.vrt", fmt::format(R"(
    <VRTDataset rasterXSize="8192" rasterYSize="8192"><SRS>EPSG:3857</SRS>
      <GeoTransform>-20037508.342789, 4891.96981025, 0, 20037508.342789, 0, -4891.96981025</GeoTransform>
      <VRTRasterBand dataType="Byte" band="1"><SimpleSource>
        <SourceFilename>{}</SourceFilename><SourceBand>1</SourceBand>
      </SimpleSource></VRTRasterBand></VRTDataset>)",
                                                                      file)
                                                              .substr(5))});
  for (std::uint32_t i = 0; i < 60; ++i) {
    const LatLon place = placeInTile({13, 130 * i + 99, 2000 + i * 997 % 3000}, {0.5, 0.5});
    EXPECT_EQ(colourAt(world, place).r, colourAt(peer, place).r) << i;
  }
}

TEST_F(Stores, AVrtOverAShortAsciiGridIsRefused) {
  const std::string grid = writeRaster(folder / "a.asc", {.height = 400});
  writeText(grid, readText(grid).substr(0, 9000));
  EXPECT_THAT(refusal(writeText(folder / "a.vrt",
                                fmt::format(R"(<VRTDataset rasterXSize="64" rasterYSize="400">
      <SRS>EPSG:4326</SRS><GeoTransform>11, 0.001, 0, 48.2, 0, -0.001</GeoTransform>
      <VRTRasterBand dataType="Float32" band="1"><SimpleSource><SourceFilename>{}</SourceFilename>
      </SimpleSource></VRTRasterBand></VRTDataset>)",
                                            grid))),
              HasSubstr("damaged"));
}

// The row of drawn heights that leads east from the middle of the usual TestRaster.
std::vector<float> profileOf(const World& world, std::uint32_t level) {
  std::vector<float> heights;
  TileKey key = tileAt(cell(32, 24), level);
  for (; boundsOf(key).west < 11.3; ++key.x) {
    const auto tile = world.layers->elevation(key, Fidelity::kExact, {});
    const int y = static_cast<int>(uvInTile(key, cell(32, 24)).y * kTileSize) + kTileBorder;
    for (int x = kTileBorder; x < kTileBorder + kTileSize; ++x) {
      if (placeOfTexel(key, x, y).lon.degrees > 11.032) heights.push_back(tile->heights.at(x, y));
    }
  }
  return heights;
}

std::string plainDem(const std::filesystem::path& path, double value, bool coarse) {
  TestRaster raster{.crs = "", .value = [=](int, int, int) { return value; }};
  if (coarse) {
    raster.width = raster.height = 100;
    raster.transform = {{10.6, 0.01, 0, 48.7, 0, -0.01}};
  }
  return "crs=EPSG:4326:" + writeRaster(path, raster);
}

TEST_F(Layering, AFineDemIsFeatheredIntoACoarseOneWithinAFewOfItsCells) {
  const World world =
      open({plainDem(folder / "fine.tif", 540, false), plainDem(folder / "coarse.tif", 500, true)});
  for (const std::uint32_t level : {11, 13}) {
    const std::vector<float> heights = profileOf(world, level);
    EXPECT_NEAR(heights.front(), 540, 1e-3);
    for (std::size_t i = 1; i < heights.size(); ++i) {
      ASSERT_NEAR(heights[i], heights[i - 1], level == 11 ? 4 : 1) << level << ' ' << i;
    }
    // Ten coarse cells past the edge.
    EXPECT_NEAR(heights[heights.size() / 2], 500, 0.1);
  }
  EXPECT_NEAR(heightAt(world, cell(66, 24)), 500, 1e-3);
}

TEST_F(Layering, EachInputHasItsOwnDatumAndUnit) {
  const double sea = valueOf(Geoid::egm96()).seaLevel(cell(32, 24)).metres;
  ASSERT_NEAR(sea, 46, 2);
  const World world =
      open({"datum=hae:" + plainDem(folder / "fine.tif", 500 + sea, false),
            "vertical-unit=ft:" + plainDem(folder / "coarse.tif", 500 / 0.3048, true)});
  EXPECT_THAT(profileOf(world, 11), testing::Each(testing::FloatNear(500, 0.1F)));
}

}  // namespace
}  // namespace tellurion
