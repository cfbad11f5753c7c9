#include "net/web_store.h"

#include <gmock/gmock.h>

#include <atomic>
#include <condition_variable>
#include <set>
#include <thread>

#include "geo/tiling.h"
#include "net/test_server.h"
#include "net/url_template.h"
#include "net/web_cache.h"
#include "testing/support.h"
#include "tiles/footprint.h"
#include "tiles/test_archives.h"
#include "tiles/tile_folder.h"

namespace tellurion {
namespace {

using testing::HasSubstr;

constexpr Rgba kRed{200, 0, 0, 255}, kBlue{0, 0, 200, 255};

class WebTiles : public testing::Test {
 protected:
  WebTiles() {
    server.serve("/0/0/0.png", plainTile(kRed));
    server.serve("/1/1/0.png", plainTile(kBlue));
  }

  Result<std::shared_ptr<const TileStore>> openStore(std::optional<Bounds> area = {}) {
    return openTileService({server.url("/{z}/{x}/{y}.png?key=SECRET"), {0, 19}, area}, web);
  }

  std::shared_ptr<const TileSource<Rgba>> open() {
    const auto warn = [this](const std::string& text) { warnings.insert(text); };
    return valueOf(openStoredTiles(valueOf(openStore()), TileKind::kImagery, warn)).imagery;
  }

  static Rgba middleOf(const TileSource<Rgba>& source, const TileKey& key) {
    return source.read(key, tileArea(kTileBorder), Fidelity::kExact, {}).texels.at(99, 99);
  }

  TestServer server;
  TemporaryFolder folder;
  std::atomic<Instant> now;
  WebAccess web{std::make_shared<HttpClient>(HttpPolicy{.attempts = 1, .connections = 9}),
                std::make_shared<WebCache>(folder.path()), [this] { return now.load(); }};
  std::set<std::string> warnings;
};

TEST(UrlTemplate, FillsEachPlaceholder) {
  EXPECT_EQ(valueOf(urlOfTile("//{s}{1-4}{switch:x,yy,z}/{z}/{x}/{y}/{-y}/{q}{r}", {3, 3, 5})),
            std::string("//c1z/3/3/5/2/213"));
  EXPECT_EQ(errorOf(urlOfTile("https://a.example/{apikey}", {})).kind, ErrorKind::kUsage);
}

TEST_F(WebTiles, AnAbsentTileShowsItsParentAndEndsTheDescent) {
  const auto source = open();
  EXPECT_EQ(middleOf(*source, {1, 1, 0}), kBlue);
  EXPECT_EQ(middleOf(*source, {1, 0, 1}), kRed);
  EXPECT_TRUE(source->refines({2, 2, 0}));
  EXPECT_FALSE(source->refines({2, 0, 2}));
  EXPECT_EQ(server.requests().size(), 5);
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(WebTiles, ATileAndItsNeighboursAreFetchedTogetherAndOnce) {
  const auto source = open();
  std::mutex mutex;
  std::condition_variable arrived;
  int waiting = 0;
  // No reply is sent until all nine requests are in.
  server.intercept([&](const auto&, TestServer::Reply& reply) {
    std::unique_lock lock(mutex);
    ++waiting;
    arrived.notify_all();
    EXPECT_TRUE(arrived.wait_for(lock, std::chrono::seconds(30), [&] { return waiting >= 9; }));
    reply = {.body = plainTile(kBlue)};
  });
  const auto read = [&] { EXPECT_EQ(middleOf(*source, {5, 9, 9}), kBlue); };
  {
    const std::jthread other(read);
    read();
  }
  EXPECT_EQ(server.requests().size(), 1 + 9);
}

TEST_F(WebTiles, AnOutageWarnsOnceAndIsForgotten) {
  const auto source = open();
  server.intercept([](const auto&, TestServer::Reply& reply) { reply.dropped = true; });
  EXPECT_EQ(middleOf(*source, {1, 1, 0}), kRed);
  EXPECT_EQ(errorOf(source->sample(latLon(40, 90))).kind, ErrorKind::kUnavailable);
  EXPECT_THAT(warnings, testing::ElementsAre(testing::Not(HasSubstr("SECRET"))));
  server.intercept({});
  now = now.load() + std::chrono::minutes(1);
  EXPECT_EQ(middleOf(*source, {1, 1, 0}), kBlue);
  EXPECT_EQ(valueOf(source->sample(latLon(40, 90))).value, kBlue);
}

TEST_F(WebTiles, ASignInPageIsNotKeptAsATile) {
  server.intercept([](const auto&, TestServer::Reply& reply) {
    reply = {200, bytesOf("<html>"), {{"Content-Type", "text/html"}}};
  });
  EXPECT_THAT(errorOf(openStore()).message, HasSubstr("sign in"));
  server.intercept({});
  EXPECT_EQ(valueOf(openStore())->info().format, TileFormat::kPng);
}

TEST_F(WebTiles, AStopEndsTheWaitForAStalledServer) {
  const auto source = open();
  std::stop_source stop;
  server.intercept([&, stop](const auto&, TestServer::Reply& reply) {
    reply.delay = std::chrono::hours(1);
    stop.request_stop();
  });
  EXPECT_TRUE(
      source->read({3, 1, 1}, tileArea(4), Fidelity::kExact, stop.get_token()).texels.empty());
}

TEST_F(WebTiles, ARegionalServerIsFoundByItsArea) {
  server.intercept([](const TestServer::Request& request, TestServer::Reply& reply) {
    reply = {request.target.starts_with("/8/136/89.") ? 200 : 404, plainTile(kBlue)};
  });
  EXPECT_THAT(errorOf(openStore()).message, HasSubstr("area="));
  EXPECT_EQ(valueOf(openStore(boundsOf({8, 136, 89})))->zooms().first, 8);
}

TEST_F(WebTiles, PmtilesAreReadByRangesAndThenOffline) {
  TestTiles tiles;
  for (std::uint32_t x = 0; x < 64; ++x)
    tiles[{6, x, x}] = Bytes(9000, static_cast<std::uint8_t>(x));
  const auto plain = [](ByteSpan bytes) { return Bytes(bytes.begin(), bytes.end()); };
  server.serve("/a.pmtiles", pmtilesOf(tiles, {8, Compression::kNone, plain}));
  const auto read = [&](const TileKey& key) {
    return valueOf(openWebPmtiles(server.url("/a.pmtiles"), web))->read(key);
  };
  EXPECT_EQ(valueOf(read({6, 40, 40})), tiles.at({6, 40, 40}));
  EXPECT_EQ(server.requests().size(), 2);
  server.intercept([](const auto&, TestServer::Reply& reply) { reply.dropped = true; });
  EXPECT_EQ(valueOf(read({6, 40, 40})), tiles.at({6, 40, 40}));
  EXPECT_EQ(errorOf(read({6, 50, 50})).kind, ErrorKind::kUnavailable);
}

}  // namespace
}  // namespace tellurion
