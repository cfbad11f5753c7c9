#include "engine/pack_job.h"

#include <gdal.h>

#include <random>

#include "engine/test_inputs.h"
#include "io/pack/pack_sources.h"
#include "io/pack/patch_codec.h"
#include "tiles/blend.h"
#include "tiles/connection.h"
#include "tiles/footprint.h"
#include "tiles/pmtiles_format.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Words = std::vector<std::string>;

TestRaster hills(int width = 700, int height = 500) {
  return {.width = width, .height = height, .value = [](int x, int y, int) {
            return 600 + 90 * std::sin(x / 17.0) * std::cos(y / 11.0);
          }};
}

TestRaster photo() {
  return {
      .width = 600, .height = 500, .bands = 3, .type = "Byte", .value = [](int x, int y, int band) {
        return 128 + 100 * std::sin((x + 9 * band) / 13.0) * std::cos(y / 15.0);
      }};
}

class Pack : public InputTest {
 protected:
  Result<PackReport> tryPack(Words inputs, const std::string& name,
                             const ProgressSink& progress = {}, const std::stop_token& stop = {}) {
    request.inputs = std::move(inputs);
    request.output = folder / name;
    return runPack(request, {}, progress, stop);
  }

  std::string pack(Words inputs, const std::string& name) {
    valueOf(tryPack(std::move(inputs), name));
    return request.output;
  }

  // Every tile and chunk, by a name of its own.
  static std::map<std::string, Bytes> contentsOf(const std::string& file) {
    std::map<std::string, Bytes> contents;
    const char* sql =
        file.ends_with(".mbtiles")
            ? "SELECT zoom_level || '/' || tile_column || '/' || tile_row, tile_data FROM tiles"
            : "SELECT layer || ' tile ' || id, data FROM layer_tiles UNION ALL "
              "SELECT layer || ' chunk ' || id, data FROM chunks";
    EXPECT_TRUE(Connection(file, Connection::Access::kRead, file).run(sql, {}, [&](const Row& row) {
      contents[row.text(0)] = row.blob(1);
    }));
    return contents;
  }

  static void change(const std::string& file, const std::string& sql) {
    ASSERT_OK(Connection(file, Connection::Access::kWrite, file).script(sql));
  }

  // Between the tiles as they are drawn, borders included. Both must be unknown in the same places.
  static float worstDifference(const World& a, const World& b, const TileKey& key) {
    const auto first = a.layers->elevation(key, Fidelity::kExact, {});
    const auto second = b.layers->elevation(key, Fidelity::kExact, {});
    float worst = 0;
    int unlike = 0, known = 0;
    for (std::size_t i = 0; i < first->flags.pixels.size(); ++i) {
      unlike += first->flags.pixels[i] != second->flags.pixels[i] ? 1 : 0;
      if (((first->flags.pixels[i] | second->flags.pixels[i]) & kUnknownGround) != 0) continue;
      worst = std::max(worst, std::abs(first->heights.pixels[i] - second->heights.pixels[i]));
      ++known;
    }
    EXPECT_LT(unlike, 2 * kTileSpan) << toString(key);
    EXPECT_GT(known, 0) << toString(key);
    return worst;
  }

  PackRequest request;
};

TEST_F(Pack, HeightsEqualTheSourcesExactly) {
  TestRaster utm = hills(300, 300);
  utm.crs = "EPSG:32632";
  utm.transform = {{660000, 30, 0, 5330000, 0, -30}};
  TestRaster holed = hills();
  holed.value = [whole = holed.value](int x, int y, int) {
    return x / 30 == 3 ? NAN : whole(x, y, 0);
  };
  const Words inputs{writeRaster(folder / "a.tif", holed), writeRaster(folder / "b.tif", utm)};
  const World source = open(inputs), packed = open({pack(inputs, "a.pack")});
  std::mt19937 random(5);
  std::uniform_real_distribution<double> spread(-0.03, 0.73);
  int unknown = 0;
  for (int i = 0; i < 2000; ++i) {
    const LatLon place = latLon(48.2 - spread(random), 11 + spread(random));
    const auto expected = valueOf(source.layers->ground(place));
    const auto found = valueOf(packed.layers->ground(place));
    ASSERT_EQ(found.has_value(), expected.has_value()) << i;
    unknown += found ? 0 : 1;
    if (!found || !expected) continue;
    ASSERT_EQ(found->height.metres, expected->height.metres) << i;
    ASSERT_EQ(found->source, fs::path(expected->source).filename());
  }
  EXPECT_THAT(unknown, testing::AllOf(testing::Gt(100), testing::Lt(1200)));
}

TEST_F(Pack, DrawsTheResampledSourceWithinATenthOfAMetre) {
  const std::string dem = writeRaster(folder / "a.tif", hills());
  const auto report = valueOf(tryPack({dem}, "a.pack"));
  EXPECT_EQ(report.layers[0].zooms, (LevelRange{0, 11}));  // Cells of 93 m, texels of 51 m.
  EXPECT_EQ(valueOf(estimatePack(request, {})).tiles, report.tiles);
  const World source = open({dem}), packed = open({request.output});
  for (const LatLon place : {cell(1, 1), cell(350, 250), cell(698, 498)}) {
    EXPECT_LT(worstDifference(source, packed, tileAt(place, 11)), 0.1);
  }
  EXPECT_LT(worstDifference(source, packed, tileAt(cell(350, 250), 14)), 0.3);
}

TEST_F(Pack, ARampStaysTrueAtEveryLevel) {
  // 3,000 to 3,200 m, across Terrarium's carries.
  const auto ramp = [](double lon) { return 3000 + 100 * (lon - 10); };
  const std::string dem = writeRaster(
      folder / "a.tif", {.width = 1000,
                         .height = 500,
                         .transform = {{10, 0.002, 0, 48, 0, -0.002}},
                         .value = [&](int x, int, int) { return ramp(10 + (x + 0.5) * 0.002); }});
  for (const char* name : {"a.pack", "a.mbtiles", "a.pmtiles"}) {
    const World packed = open({pack({dem}, name)});
    const LatLon place = latLon(47.5, 11.03);
    for (std::uint32_t level = 3; level <= 10; ++level) {
      const TileKey key = tileAt(place, level);
      const glm::ivec2 texel(uvInTile(key, place) * 256.0);
      const auto patch = packed.opened[0].elevation->read(key, tileArea(0), Fidelity::kExact, {});
      const double lon = placeInTile(key, (glm::dvec2(texel) + 0.5) / 256.0).lon.degrees;
      EXPECT_NEAR(patch.texels.at(texel.x, texel.y), ramp(lon), 0.1) << name << " " << level;
    }
  }
}

TEST_F(Pack, BordersEqualTheNeighboursAtEveryLevel) {
  const auto file =
      valueOf(PackFile::open(pack({writeRaster(folder / "a.tif", hills(2400, 100))}, "a.pack")));
  const PackLayer& layer = file->layers()[0];
  const auto texelsOf = [&](const TileKey& key) {
    return decodePatch<float>(valueOf(file->tile(layer, key)), tileArea(kTileBorder))
        .value_or(Patch<float>())
        .texels;
  };
  int compared = 0;
  ASSERT_OK(file->forEachTile(layer, [&](const TileKey& key) {
    EXPECT_GE(valueOf(verifyTile(*file, layer, key)), 0);
    const TileKey right = neighbour(key, Side::kRight);
    if (key.level < 2 || !file->holds(layer, right)) return true;
    const Raster<float> own = texelsOf(key), other = texelsOf(right);
    for (int i = 0; i < 2 * kTileBorder * kTileSpan; ++i) {
      const float a = own.at(kTileSize + i / kTileSpan, i % kTileSpan),
                  b = other.at(i / kTileSpan, i % kTileSpan);
      if (!isKnown(a) || !isKnown(b)) continue;
      EXPECT_NEAR(a, b, 0.19) << toString(key);
      ++compared;
    }
    return !HasFailure();
  }));
  EXPECT_GT(compared, 10000);
}

TEST_F(Pack, CoversTheCapsAndTheAntimeridian) {
  const std::string dem = writeRaster(
      folder / "a.tif", {.width = 720,
                         .height = 360,
                         .transform = {{0, 0.5, 0, 90, 0, -0.5}},
                         .value = [](int x, int y, int) {
                           return 500 + 100 * std::sin((y + 0.5) * std::numbers::pi / 360) *
                                            std::sin(x * std::numbers::pi / 360);
                         }});
  const World source = open({"elevation:" + dem}),
              packed = open({pack({"elevation:" + dem}, "a.pack")});
  for (const TileKey key : {kRootTiles[1], kRootTiles[2], TileKey{2, 0, 1}, TileKey{2, 3, 1}}) {
    EXPECT_LT(worstDifference(source, packed, key), 0.1);
  }
  EXPECT_LT(worstDifference(source, packed, {1, 1, 0}), 0.5);

  request.bounds = Bounds::between(170, -20, -170, 20);
  const World clipped = open({pack({"elevation:" + dem}, "b.pack")});
  for (const double lon : {175.0, 180.0, -175.0}) {
    EXPECT_EQ(heightAt(clipped, latLon(3, lon)), heightAt(source, latLon(3, lon)));
  }
  EXPECT_FALSE(valueOf(clipped.layers->ground(latLon(3, 160))));
}

TEST_F(Pack, ImageryLooksLikeItsSource) {
  const std::string image = writeRaster(folder / "a.tif", photo());
  const World source = open({image});
  for (const char* name : {"a.pack", "a.mbtiles", "a.pmtiles"}) {
    const World packed = open({pack({image}, name)});
    for (const std::uint32_t level : {9, 11, 13}) {
      for (int i = 20; i < 480; i += 37) {
        EXPECT_NEAR(drawnAt(packed, cell(i, i), level).g, drawnAt(source, cell(i, i), level).g, 5)
            << name << " " << level << " " << i;
      }
    }
    EXPECT_EQ(colourAt(packed, cell(-5, 20)).a, 0) << name;
  }
}

TEST_F(Pack, StandardFilesPutRowsWhereOtherReadersLook) {
  // Within the tile 3/4/2, which is 0° to 45° E and 41° to 66.5° N.
  TestRaster raster = photo();
  raster.transform = {{5, 0.05, 0, 65, 0, -0.04}};
  raster.value = [](int, int y, int band) { return band == (y < 250 ? 1 : 3) - 1 ? 220 : 10; };
  const std::string image = writeRaster(folder / "a.tif", raster);
  request.maxLevel = 3;
  const auto tiles = contentsOf(pack({image}, "a.mbtiles"));
  ASSERT_TRUE(tiles.contains("3/4/5"));
  EXPECT_EQ(tiles.size(), 4);

  GDALAllRegister();
  GDALDatasetH dataset = GDALOpen(request.output.c_str(), GA_ReadOnly);
  ASSERT_NE(dataset, nullptr);
  const auto redAt = [&](int row) {
    std::uint8_t red = 0;
    EXPECT_EQ(GDALRasterIO(GDALGetRasterBand(dataset, 1), GF_Read, 50, row, 1, 1, &red, 1, 1,
                           GDT_Byte, 0, 0),
              CE_None);
    return red;
  };
  EXPECT_NE(redAt(10), redAt(GDALGetRasterYSize(dataset) - 10));
  EXPECT_EQ(redAt(10), raster.value(0, 0, 0));
  GDALClose(dataset);

  // By the specification's Hilbert curve, 3/4/2 is the 21 + 54th tile.
  const Bytes file = valueOf(readFile(pack({image}, "a.pmtiles")));
  const auto header = valueOf(pmtiles::decodeHeader(file));
  const auto part = [&](std::uint64_t offset, std::uint64_t length) {
    const ByteSpan bytes = ByteSpan(file).subspan(offset, length);
    return Bytes(bytes.begin(), bytes.end());
  };
  const auto entries = valueOf(pmtiles::decodeDirectory(
      valueOf(decompress(part(header.root.offset, header.root.length), Compression::kGzip))));
  EXPECT_EQ(entries.back().id, 75);
  EXPECT_EQ(part(header.tiles.offset + entries.back().offset, entries.back().length),
            tiles.at("3/4/5"));
}

TEST_F(Pack, EachAreaGoesOnlyAsDeepAsItsData) {
  TestRaster fine{.transform = {{11.3, 0.00002, 0, 48, 0, -0.00002}},
                  .value = [](int, int, int) { return 700; }};
  const Words inputs{writeRaster(folder / "a.tif", hills()), writeRaster(folder / "b.tif", fine)};
  const auto alone = valueOf(tryPack({inputs[0]}, "a.mbtiles"));
  const auto both = valueOf(tryPack(inputs, "b.mbtiles"));
  EXPECT_EQ(both.layers[0].zooms.last, 16);
  EXPECT_LT(both.tiles, alone.tiles + 20);
  const World packed = open({request.output}), source = open(inputs);
  EXPECT_EQ(heightAt(packed, latLon(47.9995, 11.3006)), 700);
  for (int i = 5; i < 500; i += 31)
    EXPECT_NEAR(heightAt(packed, cell(i, i)), heightAt(source, cell(i, i)), 1);
}

TEST_F(Pack, TilesPassThroughWithoutLoss) {
  const std::string dem = pack({writeRaster(folder / "a.tif", hills())}, "a.mbtiles");
  const std::string image = pack({writeRaster(folder / "b.tif", photo())}, "b.mbtiles");
  const std::string both = pack({dem, image}, "a.pack");
  const World source = open({dem}), packed = open({both});
  EXPECT_EQ(worstDifference(source, packed, tileAt(cell(300, 300), 10)), 0);
  EXPECT_EQ(heightAt(packed, cell(33, 44)), heightAt(source, cell(33, 44)));
  EXPECT_TRUE(contentsOf(pack({"imagery:" + both}, "c.mbtiles")) == contentsOf(image));
  EXPECT_TRUE(contentsOf(pack({"elevation:" + both}, "d.mbtiles")) == contentsOf(dem));
}

TEST_F(Pack, KeepsVectorsPlacesAndCreditsWhenAddedTo) {
  const std::string hut =
      writeText(folder / "a.geojson", R"({"type": "FeatureCollection", "features": [
    {"type": "Feature", "properties": {"name": "Hütte"}, "geometry": {"type": "Point", "coordinates": [11.02, 48.18]}},
    {"type": "Feature", "properties": {}, "geometry": {"type": "LineString", "coordinates": [[11.01, 48.17], [11.03, 48.19]]}}]})");
  const std::string dem = writeRaster(folder / "a.tif");
  request.addToOutput = true;
  pack({"credit=Survey:" + dem}, "a.pack");
  request.places = {
      {"towns", "Gazetteer", {{"Town", {"Ville", "Stadt"}, "town", cell(1, 1), 0.6}}}};
  pack({hut}, "a.pack");
  const auto file = valueOf(PackFile::open(pack({hut}, "a.pack")));
  const std::vector<PackLayer>& layers = file->layers();
  ASSERT_EQ(layers.size(), 3);
  EXPECT_EQ(layers[0].credit, "Survey");
  EXPECT_THAT(valueOf(file->places(layers[1])),
              testing::ElementsAre(testing::Field(&Place::name, "Hütte")));
  EXPECT_EQ(valueOf(file->places(layers[2])), request.places[0].places);
  EXPECT_EQ(open({request.output}).inputs.back().kind, "vector");

  request = {};
  GDALDatasetH dataset =
      GDALOpenEx(pack({hut}, "a.mbtiles").c_str(), GDAL_OF_VECTOR, nullptr, nullptr, nullptr);
  ASSERT_NE(dataset, nullptr);
  EXPECT_GT(GDALDatasetGetLayerCount(dataset), 0);
  GDALClose(dataset);
}

TEST_F(Pack, ShardsJoinToTheSameTilesAsOneRun) {
  const std::string dem = writeRaster(folder / "a.tif", hills(1500, 600));
  const std::string image = writeRaster(folder / "b.tif", photo());
  for (const auto& [inputs, shardType, outputType] :
       std::vector<std::tuple<Words, std::string, std::string>>{{{dem, image}, ".pack", ".pack"},
                                                                {{image}, ".mbtiles", ".mbtiles"},
                                                                {{dem}, ".pack", ".mbtiles"}}) {
    Words shards;
    for (const int index : {2, 3, 1}) {
      request.shard = {index, 3};
      shards.push_back(pack(inputs, std::to_string(index) + shardType));
    }
    request.shard.reset();
    EXPECT_TRUE(contentsOf(pack(shards, "joined" + outputType)) ==
                contentsOf(pack(inputs, "one" + outputType)));
    EXPECT_THAT(refusal(shards[0]), HasSubstr("shard 2/3"));
    shards.pop_back();
    EXPECT_THAT(errorOf(tryPack(shards, "x.pack")).message,
                HasSubstr("shard 1/3 of its job is missing"));
  }
  EXPECT_THAT(
      errorOf(tryPack({folder / "1.pack", folder / "2.mbtiles", folder / "3.pack"}, "x.pack"))
          .message,
      HasSubstr("another job"));
}

TEST_F(Pack, ResumesOnlyTheSameJob) {
  const std::string dem = writeRaster(folder / "a.tif", hills(1500, 600));
  const auto whole = contentsOf(pack({dem}, "whole.pack"));
  request.threads = 1;
  const auto stopHalfWay = [&] {
    std::stop_source source;
    const auto watch = [&](const Progress& progress) {
      progress.share() > 0.5 && source.request_stop();
    };
    EXPECT_EQ(errorOf(tryPack({dem}, "a.pack", watch, source.get_token())).kind,
              ErrorKind::kCancelled);
  };
  stopHalfWay();
  EXPECT_FALSE(fs::exists(request.output));
  EXPECT_THAT(refusal(folder / "a.pack.part"), HasSubstr("unfinished"));
  EXPECT_TRUE(valueOf(tryPack({dem}, "a.pack")).resumed);
  EXPECT_TRUE(contentsOf(request.output) == whole);
  EXPECT_FALSE(fs::exists(folder / "a.pack.part"));

  stopHalfWay();
  fs::last_write_time(dem, fs::last_write_time(dem) + std::chrono::seconds(5));
  EXPECT_FALSE(valueOf(tryPack({dem}, "a.pack")).resumed);
  stopHalfWay();
  request.maxLevel = 10;
  EXPECT_FALSE(valueOf(tryPack({dem}, "a.pack")).resumed);
}

TEST_F(Pack, ACorruptInputFailsAndSparesTheEarlierOutput) {
  const std::string earlier = readText(pack({writeRaster(folder / "good.tif")}, "a.pack"));
  TestRaster tiled = hills();
  tiled.options = {"-co", "TILED=YES",     "-co", "COMPRESS=DEFLATE",
                   "-co", "BLOCKXSIZE=16", "-co", "BLOCKYSIZE=16"};
  std::string bytes = readText(writeRaster(folder / "bad.tif", tiled));
  bytes.replace(bytes.size() / 2, 3000, 3000, 'x');
  const std::string bad = writeText(folder / "bad.tif", bytes);
  for (const std::uint32_t level : {kMaxLevel, 6U}) {
    request.maxLevel = level;
    EXPECT_THAT(errorOf(tryPack({bad}, "a.pack")).message, HasSubstr("bad.tif"));
    EXPECT_THAT(errorOf(tryPack({bad}, "a.mbtiles")).message, HasSubstr("bad.tif"));
  }
  EXPECT_TRUE(readText(folder / "a.pack") == earlier);
  EXPECT_FALSE(fs::exists(folder / "a.pack.part"));

  fs::create_directory(folder / "dems");
  fs::copy(folder / "good.tif", folder / "dems");
  writeText(folder / "dems/cut.tif", bytes.substr(0, 20));
  EXPECT_THAT(errorOf(tryPack({folder / "dems"}, "a.pack")).message, HasSubstr("cut.tif"));
}

TEST_F(Pack, RefusesWhatItCannotWrite) {
  const std::string dem = writeRaster(folder / "a.tif"), packed = pack({dem}, "a.pack");
  const std::string image = writeRaster(folder / "b.tif", photo());
  EXPECT_THAT(errorOf(tryPack({packed}, "a.pack")).message, HasSubstr("would change an input"));
  EXPECT_THAT(errorOf(tryPack({dem, image}, "a.mbtiles")).message, HasSubstr("Write a .pack"));
  EXPECT_EQ(errorOf(tryPack({dem}, "a.jpg")).kind, ErrorKind::kUsage);
  EXPECT_THAT(errorOf(tryPack({dem}, "none/a.pack")).message,
              HasSubstr("none/a.pack: cannot be written"));
  writeText(folder / "b.pack.part", "A download.");
  EXPECT_THAT(errorOf(tryPack({dem}, "b.pack")).message, HasSubstr("in the way"));
  const std::string huge =
      writeText(folder / "huge.vrt", R"(<VRTDataset rasterXSize="36000000" rasterYSize="12000000">
    <SRS>EPSG:4326</SRS><GeoTransform>-180, 1e-5, 0, 60, 0, -1e-5</GeoTransform>
    <VRTRasterBand dataType="Byte" band="1"/></VRTDataset>)");
  EXPECT_THAT(errorOf(tryPack({"imagery:" + huge}, "c.pack")).message,
              HasSubstr("the limit is one billion"));
  request.bounds = {{0, 0, 1, 1}};
  EXPECT_THAT(errorOf(tryPack({dem}, "c.pack")).message, HasSubstr("--bounds"));
}

TEST_F(Pack, DamageAndNewerVersionsAreReported) {
  const std::string dem = writeRaster(folder / "a.tif"), packed = pack({dem}, "a.pack");
  change(packed, "UPDATE chunks SET checksum = 1; UPDATE layer_tiles SET data = substr(data, 2)");
  {
    const World world = open({packed});
    EXPECT_THAT(errorOf(world.layers->ground(cell(3, 3))).message,
                HasSubstr("a.pack: the grid chunk 0,0"));
    world.layers->elevation(tileAt(cell(3, 3), 11), Fidelity::kExact, {});
    EXPECT_THAT(warnings, testing::Contains(HasSubstr("a.pack: the tile 11/")));
  }
  change(packed, "PRAGMA user_version = 2");
  const std::string newer = readText(packed);
  EXPECT_THAT(refusal(packed), HasSubstr("version 2"));
  request.addToOutput = true;
  EXPECT_THAT(errorOf(tryPack({dem}, "a.pack")).message, HasSubstr("version 2"));
  EXPECT_TRUE(readText(packed) == newer);
  EXPECT_THAT(refusal(writeText(folder / "cut.pack", newer.substr(0, 5000))),
              HasSubstr("cut.pack"));
}

}  // namespace
}  // namespace tellurion
