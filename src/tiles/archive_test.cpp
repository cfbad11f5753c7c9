// MBTiles and PMTiles.
#include <brotli/encode.h>
#include <gmock/gmock.h>
#include <zstd.h>

#include <random>
#include <set>

#include "geo/tiling.h"
#include "testing/support.h"
#include "tiles/folder_store.h"
#include "tiles/mbtiles_store.h"
#include "tiles/pmtiles_store.h"
#include "tiles/sqlite.h"
#include "tiles/store_metadata.h"
#include "tiles/test_archives.h"

namespace tellurion {
namespace {

using testing::HasSubstr;
namespace fs = std::filesystem;

// Scattered over zooms 2, 3 and 5, many without their ancestors, and some alike.
TestTiles scatteredTiles() {
  std::mt19937 random(7);
  TestTiles tiles;
  for (const std::uint32_t zoom : {2, 3, 5}) {
    for (std::uint32_t i = 0; i < zoom * zoom * zoom / 2; ++i) {
      const auto any = [&] { return static_cast<std::uint32_t>(random() % (1U << zoom)); };
      const TileKey key{zoom, any(), any()};
      tiles[key] = bytesOf(zoom == 3 ? std::string(9000, 's') : toString(key));
    }
  }
  return tiles;
}

void expectExactly(const TileStore& store, const TestTiles& tiles) {
  EXPECT_THAT(store.zooms(), testing::FieldsAre(2, 5));
  std::set<TileKey> listed;
  for (std::uint32_t zoom = 0; zoom <= 6; ++zoom) {
    store.forEachTile(zoom, [&](const TileKey& key) { return listed.insert(key).second; });
    for (std::uint32_t i = 0; i < 1U << (2 * zoom); ++i) {
      const TileKey key{zoom, i >> zoom, i % (1U << zoom)};
      const auto below = [&](const auto& tile) { return key.contains(tile.first); };
      ASSERT_EQ(store.holds(key), tiles.contains(key)) << toString(key);
      ASSERT_EQ(store.holdsAtOrBelow(key), std::ranges::any_of(tiles, below)) << toString(key);
    }
  }
  EXPECT_EQ(listed.size(), tiles.size());
  for (const TileKey& key : listed) EXPECT_EQ(valueOf(store.read(key)), tiles.at(key));
  EXPECT_EQ(store.samples().at(0).level, 5);
  for (const TileKey& key : store.samples()) EXPECT_TRUE(tiles.contains(key));
}

class Archives : public testing::Test {
 protected:
  Result<std::shared_ptr<const PmtilesStore>> openAsPmtiles(ByteSpan bytes) {
    EXPECT_TRUE(writeFileAtomically(folder / "a.pmtiles", bytes));
    return openByteSource(folder / "a.pmtiles").and_then(openPmtiles);
  }

  fs::path database(const std::string& sql) {
    fs::path file = folder / fmt::format("{}.mbtiles", ++databases);
    EXPECT_EQ(
        sqlite3_exec(openDatabase(file, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE).get(),
                     fmt::format("BEGIN; {}; COMMIT", sql).c_str(), nullptr, nullptr, nullptr),
        SQLITE_OK);
    return file;
  }

  TemporaryFolder folder;
  int databases = 0;
  const TestTiles tiles = scatteredTiles();
};

TEST(Pmtiles, IdsAreThoseOfTheSpecification) {
  const std::map<TileKey, std::uint64_t> known{{{0, 0, 0}, 0},
                                               {{1, 0, 0}, 1},
                                               {{1, 0, 1}, 2},
                                               {{1, 1, 1}, 3},
                                               {{1, 1, 0}, 4},
                                               {{2, 0, 0}, 5},
                                               {{12, 3423, 1763}, 19078479}};
  for (const auto& [key, id] : known) EXPECT_EQ(pmtiles::idOf(key), id);
  std::mt19937_64 random(7);
  for (int i = 0; i < 2000; ++i) {
    const std::uint64_t id = random() >> (16 + i % 44);
    EXPECT_EQ(pmtiles::idOf(pmtiles::keyOf(id)), id);
  }
}

TEST(Pmtiles, ADirectoryIsColumnsOfVarints) {
  const std::vector<pmtiles::Entry> entries{{5, 0, 300, 1}, {6, 300, 2, 3}, {20, 7, 1, 0}};
  const Bytes bytes{3, 5, 1, 14, 1, 3, 0, 0xac, 2, 2, 1, 1, 0, 8};
  EXPECT_EQ(pmtiles::encodeDirectory(entries), bytes);
  EXPECT_EQ(valueOf(pmtiles::decodeDirectory(bytes)), entries);
  EXPECT_FALSE(pmtiles::decodeDirectory(ByteSpan(bytes).first(13)));
}

TEST_F(Archives, PmtilesHaveNestedLeavesAndRunsInEachCompression) {
  const auto none = [](ByteSpan plain) { return Bytes(plain.begin(), plain.end()); };
  const auto zstd = [](ByteSpan plain) {
    Bytes packed(plain.size() + 99);
    packed.resize(ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), 1));
    return packed;
  };
  const auto brotli = [](ByteSpan plain) {
    Bytes packed(plain.size() + 99);
    std::size_t size = packed.size();
    BrotliEncoderCompress(2, 16, BROTLI_MODE_GENERIC, plain.size(), plain.data(), &size,
                          packed.data());
    packed.resize(size);
    return packed;
  };
  for (ArchiveStyle style : {ArchiveStyle{999, Compression::kNone, none}, ArchiveStyle{5},
                             ArchiveStyle{12, Compression::kZstd, zstd},
                             ArchiveStyle{5, Compression::kBrotli, brotli}}) {
    style.metadata = R"({"attribution": "<a href='x'>&copy; A &amp; B</a>\n", "list": [1]})";
    const auto store = valueOf(openAsPmtiles(pmtilesOf(tiles, style)));
    expectExactly(*store, tiles);
    EXPECT_EQ(creditOf(store->info().metadata), "© A & B");
    EXPECT_EQ(store->info().metadata.at("list"), "[1]");
  }
}

TEST_F(Archives, DamagedPmtilesGiveErrorsThatNameThem) {
  const auto none = [](ByteSpan plain) { return Bytes(plain.begin(), plain.end()); };
  const Bytes whole = pmtilesOf(tiles, {5, Compression::kNone, none});
  for (const std::size_t size : {std::size_t{0}, std::size_t{126}, whole.size() - 1}) {
    EXPECT_THAT(errorOf(openAsPmtiles(ByteSpan(whole).first(size))).message,
                HasSubstr("a.pmtiles"));
  }
  std::mt19937 random(7);
  for (int i = 0; i < 60; ++i) {
    Bytes damaged = whole;
    damaged[random() % 600] = static_cast<std::uint8_t>(random());
    const auto store = openAsPmtiles(damaged);
    for (const auto& tile : tiles) {
      const auto read = store.and_then([&](const auto& open) { return open->read(tile.first); });
      if (read) continue;
      ASSERT_THAT(read.error().message, HasSubstr("a.pmtiles"));
    }
  }
}

TEST_F(Archives, MbtilesMayBeAViewWithNoMetadata) {
  std::string sql = R"(
    CREATE TABLE map (zoom_level INTEGER, tile_column INTEGER, tile_row INTEGER, tile_id TEXT);
    CREATE UNIQUE INDEX map_index ON map (zoom_level, tile_column, tile_row);
    CREATE TABLE images (tile_id TEXT PRIMARY KEY, tile_data BLOB);
    CREATE VIEW tiles AS SELECT * FROM map JOIN images USING (tile_id);
    INSERT INTO map VALUES (3, 1, 99, '5/0/0'))";
  for (const auto& [key, bytes] : tiles) {
    sql += fmt::format(
        "; INSERT INTO map VALUES ({0}, {1}, {2}, '{3}'); REPLACE INTO images VALUES ('{3}', "
        "'{4}')",
        key.level, key.x, (1U << key.level) - 1 - key.y, toString(key),
        std::string(bytes.begin(), bytes.end()));
  }
  expectExactly(
      *valueOf(openMbtiles(database(sql + "; REPLACE INTO images VALUES ('5/0/0', '5/0/0')"))),
      tiles);
}

TEST_F(Archives, MbtilesCountRowsFromTheSouth) {
  const auto store = valueOf(openMbtiles(database(R"(
    CREATE TABLE tiles (zoom_level, tile_column, tile_row, tile_data);
    CREATE TABLE metadata (name, value);
    INSERT INTO metadata VALUES ('bounds', '-180,-85,180,85'), ('json', '{"vector_layers": []}');
    INSERT INTO tiles VALUES (11, 327, 1256, 'here'))")));
  EXPECT_EQ(valueOf(store->read({11, 327, 791})), bytesOf("here"));
  EXPECT_NEAR(store->bounds().north, boundsOf({11, 327, 791}).north, 1e-9);
  EXPECT_NEAR(store->bounds().west, boundsOf({11, 327, 791}).west, 1e-9);
  EXPECT_EQ(store->info().format, TileFormat::kVector);
}

TEST_F(Archives, NothingIsWrittenBesideMbtiles) {
  const fs::path file = folder / "a?b%20.mbtiles";
  fs::rename(database(R"(
    COMMIT; PRAGMA journal_mode = WAL; BEGIN;
    CREATE TABLE tiles (zoom_level, tile_column, tile_row, tile_data);
    INSERT INTO tiles VALUES (0, 0, 0, x'1a00'))"),
             file);
  const auto store = valueOf(openMbtiles(file));
  EXPECT_EQ(store->info().format, TileFormat::kVector);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST_F(Archives, UnusableMbtilesAreRefused) {
  const auto refusal = [](const fs::path& file) { return errorOf(openMbtiles(file)).message; };
  EXPECT_THAT(refusal(database("CREATE TABLE other (a)")), HasSubstr("not an MBTiles"));
  EXPECT_THAT(
      refusal(database("CREATE TABLE tiles (zoom_level, tile_column, tile_row, tile_data)")),
      HasSubstr("no tiles"));
  EXPECT_THAT(refusal(database(R"(
    CREATE VIEW tiles AS WITH RECURSIVE endless(n) AS (SELECT 30 UNION ALL SELECT n FROM endless)
    SELECT n AS zoom_level, n AS tile_column, n AS tile_row, n AS tile_data FROM endless)")),
              HasSubstr("cannot be looked up"));
  EXPECT_THAT(refusal(folder / "absent.mbtiles"), HasSubstr("no such file"));
}

TEST(PublicArchives, PmtilesHoldTheSameTilesAsTheirUnpackedCopy) {
  SKIP_WITHOUT_TEST_DATA();
  const auto archive = valueOf(
      openByteSource(testData("tiles/badschandau_terrarium.pmtiles")).and_then(openPmtiles));
  const FolderStore unpacked(testData("tiles/badschandau-terrarium"));
  EXPECT_EQ(archive->zooms(), unpacked.zooms());
  for (const TileKey& key : unpacked.samples()) {
    EXPECT_EQ(valueOf(archive->read(key)), valueOf(unpacked.read(key)));
  }
  const auto world =
      valueOf(openByteSource(testData("tiles/stamen_toner_z3.pmtiles")).and_then(openPmtiles));
  int count = 0;
  world->forEachTile(3, [&](const TileKey& key) {
    count += world->read(key).and_then(decodeImage) ? 1 : 0;
    return true;
  });
  EXPECT_EQ(count, 64);
}

}  // namespace
}  // namespace tellurion
