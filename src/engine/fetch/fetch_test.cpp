#include <gmock/gmock.h>

#include <atomic>
#include <cmath>
#include <mutex>
#include <random>
#include <thread>

#include "engine/area.h"
#include "engine/check/check_job.h"
#include "engine/fetch/fetch_job.h"
#include "engine/fetch/geonames.h"
#include "engine/fetch/ledger.h"
#include "engine/fetch/test_sources.h"
#include "geo/geodesic.h"
#include "geo/tiling.h"
#include "io/pack/pack_file.h"
#include "io/test_rasters.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using Reply = TestServer::Reply;
using Request = TestServer::Request;

constexpr Bounds kSion{7.3, 46.2, 7.5, 46.35};
constexpr Bounds kValais{7.3, 46.2, 7.95, 46.35};
constexpr std::string_view kLogIn = "<html><body>Please log in to use this network.</body></html>";

void noWarning(const std::string& message) {
  ADD_FAILURE() << message;
}

class Fetch : public testing::Test {
 protected:
  Result<FetchPlan> plan(std::vector<std::string> sources, const Bounds& area,
                         std::optional<std::uint32_t> level = {},
                         const std::stop_token& stop = {}) {
    mirror.guard(catalogue);
    return planFetch({.catalogue = catalogue,
                      .sources = std::move(sources),
                      .area = area,
                      .maxLevel = level,
                      .output = pack,
                      .policy = {.firstBackOff = Milliseconds(1)}},
                     stop);
  }
  Result<> fetch(std::vector<std::string> sources, const Bounds& area,
                 std::optional<std::uint32_t> level = {}) {
    return plan(std::move(sources), area, level).and_then([](const FetchPlan& planned) {
      return runFetch(planned, noWarning);
    });
  }

  Source& source(std::string_view id) {
    return *std::ranges::find(catalogue.sources, id, &Source::id);
  }
  World world() const {
    return valueOf(openWorld({{pack.string()}}, {.builtInEarth = false}, noWarning));
  }
  void expectHeights(const Bounds& area, double tolerance, double lift = 0) const {
    const World opened = world();
    for (int i = 0; i <= 40; ++i) {
      const LatLon place = latLon(std::lerp(area.south, area.north, i / 40.0),
                                  std::lerp(area.west, area.east, i / 40.0));
      const auto ground = valueOf(opened.layers->ground(place));
      ASSERT_TRUE(ground) << i;
      EXPECT_NEAR(ground->height.metres, mirroredHeight(place) + lift, tolerance) << i;
    }
  }
  Rgba colourAt(LatLon place) const {
    return valueOf(world().opened.at(0).imagery->sample(place)).value;
  }
  std::vector<std::string> placeNames() const {
    std::vector<std::string> names;
    const auto file = valueOf(PackFile::open(pack));
    for (const PackLayer& layer : file->layers()) {
      for (const Place& place : valueOf(file->places(layer))) names.push_back(place.name);
    }
    return names;
  }
  bool covers(const Bounds& area) const {
    return valueOf(checkPack({pack, area}, noWarning)).passed();
  }

  TestMirror mirror;
  Catalogue catalogue = valueOf(loadCatalogue());
  TemporaryFolder folder;
  fs::path pack = folder / "area.pack";
};

TEST(Area, HoldsItsCircleTightly) {
  for (const LatLon centre :
       {latLon(54.6, -3.13), latLon(-17, 179.95), latLon(0, 0), latLon(80, 20)}) {
    const Bounds area = areaAround(centre, 25000);
    Bounds reached = Bounds::between(centre.lon.degrees, centre.lat.degrees, centre.lon.degrees,
                                     centre.lat.degrees);
    for (int bearing = 0; bearing < 360; ++bearing) {
      EXPECT_TRUE(area.contains(destination(centre, {24999, Degrees(bearing)})));
      const LatLon at = destination(centre, {25000, Degrees(bearing)});
      reached = united(
          reached, Bounds::between(at.lon.degrees, at.lat.degrees, at.lon.degrees, at.lat.degrees));
    }
    EXPECT_NEAR((area.east - area.west) / (reached.east - reached.west), 1, 1e-3);
    EXPECT_EQ(sidesText(area), "50 × 50 km");
  }
  EXPECT_EQ(boundsText(areaAround(latLon(89.9, 0), 25000)).substr(0, 5), "-180,");
  EXPECT_EQ(boundsText({179.5, -17.3, 180.25, 0}), "179.5,-17.3,-179.75,0");
  EXPECT_THAT(TileBlock({170, 10, 190, 20}, 3).keys(),
              testing::ElementsAre(TileKey{3, 7, 3}, TileKey{3, 0, 3}));
  EXPECT_EQ(TileBlock({}, 2).count(), 16U);
}

TEST_F(Fetch, UsersChangeAddAndRemoveSources) {
  const std::string file = writeText(folder / "mine.json", R"({"sources": {"geonames-all": null,
      "copernicus": {"connections": 2}, "mine": {"kind": "imagery", "type": "tiles", "max_zoom": 3,
      "licence": "Mine", "credit": "Me", "url": ")" + mirror.server.url("/{z}/{x}/{-y}.png") +
                                                               "\"}}}");
  catalogue = valueOf(loadCatalogue({{file}}));
  EXPECT_EQ(catalogue.find("geonames-all"), nullptr);
  EXPECT_EQ(source("copernicus").connections, 2U);
  EXPECT_EQ(source("copernicus").fallback, "copernicus-90");
  ASSERT_OK(plan({"mine"}, kSion));
  EXPECT_EQ(mirror.requestsFor("/3/4/5.png"), 1U);  // XYZ row 2.
  EXPECT_THAT(errorOf(plan({"nowhere"}, kSion)).message,
              AllOf(HasSubstr("nowhere"), HasSubstr("mine")));
}

TEST_F(Fetch, ABadCatalogueNamesItsFileAndEntry) {
  for (const auto& [entry, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"("copernicus": {"conections": 2})",
            "\"copernicus\": there is no field \"conections\""},
           {R"("copernicus": {"connections": -2})", "\"connections\" must be a whole number"},
           {R"("copernicus": {"url": "file:///a"})", "must start with https://"},
           {R"("copernicus-90": {"fallback": "copernicus"})", "circle"},
           {R"("a": {"kind": "map", "type": "ftp"})", "\"a\": \"type\" must be one of"},
           {R"("../a": {"kind": "map", "type": "tiles"})", "small letters"},
           {R"("a": 3)", "object of fields"},
           {"\n\n}", "line 3"}}) {
    const std::string file = writeText(folder / "bad.json", "{\"sources\": {" + entry + "}}");
    EXPECT_THAT(errorOf(loadCatalogue({{file}})).message, AllOf(HasSubstr(file), HasSubstr(cause)));
  }
}

TEST(FetchRules, HostsThatBanBulkDownloadsAreRefused) {
  // This only reads the address.
  const Source osm{.id = "osm", .url = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"};
  EXPECT_THAT(errorOf(checkAllowed(osm)).message, HasSubstr("forbid"));
}

TEST(GeoNames, ALineBecomesAPlace) {
  const auto place = placeInGeoNames(
      "1\tŁódź\tLodz\tLodsch,Łódź,Lodsch\t51.77\t19.47\tP\tPPLA\tPL\t\t\t\t\t\t768755\t\t\tEurope/"
      "Warsaw\t2026");
  ASSERT_TRUE(place);
  EXPECT_EQ(place->name, "Łódź");
  EXPECT_EQ(place->kind, "city");
  EXPECT_EQ(place->position, latLon(51.77, 19.47));
  EXPECT_THAT(place->otherNames, testing::ElementsAre("Lodsch"));
  EXPECT_FALSE(placeInGeoNames("1\tX\tX\t\t91\t0\tP\tPPL\t\t\t\t\t\t\t\t\t\t\t"));
  EXPECT_FALSE(placeInGeoNames(kLogIn));
}

TEST_F(Fetch, ByDefaultGetsAllFourKindsWithTheirNotices) {
  serveCopernicus(mirror, {{46, 7}});
  serveSentinel(mirror, {46, 7});
  serveProtomaps(mirror, kValais, 11);
  serveGeoNames(mirror);
  const FetchPlan planned = valueOf(plan({}, kSion));
  EXPECT_FALSE(planned.sampled());
  EXPECT_TRUE(fs::is_empty(folder.path()));
  Progress last;
  ASSERT_OK(runFetch(planned, noWarning, [&](const Progress& now) {
    last = now.stage.starts_with("Down") ? now : last;
  }));
  EXPECT_EQ(last.done, planned.bytes());

  expectHeights(kSion, 0.001);
  EXPECT_TRUE(covers(kSion));
  EXPECT_THAT(placeNames(), testing::ElementsAre("Sion"));
  std::vector<std::string> credits;
  const auto file = valueOf(PackFile::open(pack));
  for (const PackLayer& layer : file->layers()) credits.push_back(layer.credit);
  EXPECT_THAT(credits, testing::IsSupersetOf(std::vector<std::string>{
                           source("copernicus").credit, source("sentinel-2").credit,
                           "© OpenStreetMap contributors", "GeoNames"}));
  EXPECT_THAT(valueOf(readLedger(pack))["copernicus"]["licence"],
              HasSubstr("do not incur any liability"));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST_F(Fetch, ALaterFetchAddsOnlyWhatIsNew) {
  serveCopernicus(mirror, {{46, 7}});
  serveProtomaps(mirror, {7, 46, 8, 47}, 11);
  serveGeoNames(mirror);
  const std::vector<std::string> sources{"copernicus", "protomaps", "geonames"};
  // The middle block of nine, and then all of them.
  const Bounds middle{7.4, 46.4, 7.6, 46.6}, around{7.05, 46.05, 7.95, 46.95};
  ASSERT_OK(fetch(sources, middle));
  const Bytes before = valueOf(readFile(pack));
  const FetchPlan again = valueOf(plan(sources, middle));
  EXPECT_TRUE(again.addsNothing());
  ASSERT_OK(runFetch(again, noWarning));
  EXPECT_EQ(valueOf(readFile(pack)), before);
  EXPECT_FALSE(covers(around));

  const FetchPlan more = valueOf(plan(sources, around));
  EXPECT_EQ(more.sources[0].held, 1U);
  EXPECT_EQ(more.sources[0].downloads.size(), 8U);
  ASSERT_OK(runFetch(more, noWarning));
  expectHeights(around, 0.5);
  EXPECT_TRUE(covers(around));
  ASSERT_OK(fetch({"geonames"}, {7, 45.9, 8, 47}));
  EXPECT_THAT(placeNames(), testing::UnorderedElementsAre("Sion", "Visp", "Matterhorn"));
}

TEST_F(Fetch, WithheldCellsFallBackAndTheSeaIsNeverAskedFor) {
  serveCopernicus(mirror, {{46, 7}}, {{46, 7}, {46, 8}});
  const FetchPlan planned = valueOf(plan({"copernicus"}, {7.8, 46.8, 8.2, 47.1}));
  ASSERT_EQ(planned.sources.size(), 2U);
  EXPECT_THAT(planned.sources[1].source.credit, HasSubstr("WorldDEM-90"));
  ASSERT_OK(runFetch(planned, noWarning));
  expectHeights({7.8, 46.8, 7.98, 46.9}, 0.001);
  expectHeights({8.02, 46.8, 8.2, 46.9}, 0.001);
  EXPECT_EQ(mirror.requestsFor("N47"), 0U);
  EXPECT_EQ(mirror.requestsFor("30_N46_00_E007"), 0U);

  pack = folder / "sea.pack";
  EXPECT_THAT(errorOf(fetch({"copernicus"}, {-30, 40, -29, 41})).message,
              HasSubstr("nothing in the area"));
  EXPECT_FALSE(fs::exists(pack));
}

TEST_F(Fetch, LessDetailReadsAnOverview) {
  serveCopernicus(mirror, {{46, 7}});
  const FetchPlan planned = valueOf(plan({"copernicus"}, kSion, 7));
  EXPECT_EQ(planned.sources[0].detail, "cells of 428 × 618 m");
  ASSERT_OK(runFetch(planned, noWarning));
  expectHeights(kSion, 0.001);
  EXPECT_LE(valueOf(PackFile::open(pack))->layers().at(0).zooms.last, 7U);
}

TEST_F(Fetch, CellsOfTwoWidthsKeepTheirGridsAndCredit) {
  const Bounds area{7.4, 49.9, 7.6, 50.1};
  serveCopernicus(mirror, {{49, 7}, {50, 7}});
  ASSERT_OK(fetch({"copernicus"}, area));
  expectHeights(area, 0.5);
  EXPECT_TRUE(covers(area));
  const auto credited = testing::Field(&InputSummary::credit, source("copernicus").credit);
  EXPECT_THAT(world().inputs, testing::ElementsAre(credited, credited));
}

TEST_F(Fetch, CrossesTheAntimeridian) {
  const Bounds taveuni{179.9, -16.9, 180.1, -16.7};
  serveCopernicus(mirror, {{-17, 179}, {-17, -180}});
  serveProtomaps(mirror, taveuni, 10);
  ASSERT_OK(fetch({"copernicus", "protomaps"}, taveuni));
  expectHeights(taveuni, 0.5);
  EXPECT_TRUE(covers(taveuni));
}

TEST_F(Fetch, ReflectanceIsStretchedTheSameEverywhere) {
  serveSentinel(mirror, {46, 7});
  ASSERT_OK(fetch({"sentinel-2"}, kSion));
  const Rgba colour = colourAt(kSion.centre());
  EXPECT_NEAR(colour.r, 255 * std::pow(0.2, 1 / 1.8), 3);
  EXPECT_NEAR(colour.g, 255 * std::pow(0.4, 1 / 1.8), 3);
  EXPECT_NEAR(colour.b, 255 * std::pow(0.1, 1 / 1.8), 3);
  EXPECT_EQ(colour.a, 255);
}

TEST_F(Fetch, LaterCoarseImageryLiesBeneathFine) {
  serveSentinel(mirror, {46, 7});
  serveBlueMarble(mirror, kSion);
  ASSERT_OK(fetch({"sentinel-2"}, kSion));
  ASSERT_OK(fetch({"blue-marble"}, kSion));
  const World opened = world();
  ASSERT_EQ(opened.inputs.size(), 2U);
  EXPECT_EQ(opened.inputs.back().credit, source("sentinel-2").credit);
}

TEST_F(Fetch, RegionalArchivesAreReadOnlyForMoreDetail) {
  const Bounds area{7.4, 46.2, 7.45, 46.25};
  serveMapterhorn(mirror, area);
  ASSERT_OK(fetch({"mapterhorn"}, area, 10));
  EXPECT_EQ(mirror.requestsFor("/6-"), 0U);
  expectHeights(area, 0.1);
  EXPECT_THAT(valueOf(readLedger(pack))["mapterhorn"]["attribution.json"],
              HasSubstr("swissalti3d"));
  ASSERT_OK(fetch({"mapterhorn"}, area));
  expectHeights(area, 0.1, 1000);
  EXPECT_EQ(mirror.requestsFor("/6-1-1"), 0U);
}

TEST_F(Fetch, SurvivesAServerThatFailsThrottlesAndTruncates) {
  serveCopernicus(mirror, {{46, 7}});
  serveBlueMarble(mirror, kSion);
  std::mutex mutex;
  std::map<std::string, int> tries;
  mirror.server.intercept([&](const Request& request, Reply& reply) {
    const std::lock_guard lock(mutex);
    const auto range = request.headers.find("range");
    const int turn =
        tries[request.target + (range == request.headers.end() ? "" : range->second)]++;
    if (turn == 0) reply = {.status = 503};
    if (turn == 1) reply = TestServer::throttled(0);
    reply.truncated = turn == 2;
  });
  ASSERT_OK(fetch({"blue-marble"}, kSion));
  const Rgba colour = colourAt(kSion.centre()),
             expected = mirroredColour(tileAt(kSion.centre(), 8));
  EXPECT_NEAR(colour.r, expected.r, 2);
  EXPECT_NEAR(colour.g, expected.g, 2);
  EXPECT_EQ(valueOf(PackFile::open(pack))->layers().at(0).format, TileFormat::kJpeg);
  ASSERT_OK(fetch({"copernicus"}, kSion));
  expectHeights(kSion, 0.001);
}

TEST_F(Fetch, ResumesAndLeavesThePackWholeMeanwhile) {
  serveBlueMarble(mirror, kSion);
  ASSERT_OK(fetch({"blue-marble"}, kSion));
  const Bytes before = valueOf(readFile(pack));

  serveTerrainTiles(mirror, kValais, 12);
  const std::size_t tiles = TileBlock(kValais, 12).count();
  source("terrain-tiles").connections = 1;
  source("terrain-tiles").retries = false;
  std::atomic<std::size_t> left = 10;
  mirror.server.intercept(
      [&](const Request&, Reply& reply) { reply.status = left-- == 0 ? 503 : reply.status; });
  EXPECT_THAT(errorOf(fetch({"terrain-tiles"}, kValais, 12)).message,
              AllOf(HasSubstr("503"), HasSubstr("carry on")));
  EXPECT_EQ(mirror.requestsFor("terrarium"), 11U);
  EXPECT_EQ(valueOf(readFile(pack)), before);

  const FetchPlan rest = valueOf(plan({"terrain-tiles"}, kValais, 12));
  EXPECT_GE(rest.sources[0].resumed, 2U);
  ASSERT_OK(runFetch(rest, noWarning));
  EXPECT_EQ(mirror.requestsFor("terrarium"), 11 + tiles - rest.sources[0].resumed);
  expectHeights(kValais, 0.1);
  EXPECT_FALSE(fs::exists(Spool::rootFor(pack)));
}

TEST_F(Fetch, CancelsWhileAServerStalls) {
  serveCopernicus(mirror, {{46, 7}});
  serveProtomaps(mirror, kSion, 11);
  std::stop_source stop;
  const FetchPlan planned = valueOf(plan({"copernicus", "protomaps"}, kSion, {}, stop.get_token()));
  mirror.server.intercept([&](const Request&, Reply& reply) {
    reply.stalled = true;
    stop.request_stop();
  });
  EXPECT_EQ(errorOf(runFetch(planned, noWarning)).kind, ErrorKind::kCancelled);
  EXPECT_FALSE(fs::exists(pack));
}

TEST_F(Fetch, NoLogInPageOrGarbledBodyEntersThePack) {
  serveCopernicus(mirror, {{46, 7}});
  serveBlueMarble(mirror, kSion);
  serveProtomaps(mirror, kSion, 11);
  serveGeoNames(mirror);
  const auto expectRefusal = [&](const std::string& id) {
    EXPECT_THAT(errorOf(fetch({id}, kSion)).message, HasSubstr(mirror.server.url())) << id;
    EXPECT_FALSE(fs::exists(pack)) << id;
  };
  mirror.server.intercept([](const Request&, Reply& reply) {
    reply = {.body = {kLogIn.begin(), kLogIn.end()}};
  });
  for (const Source& one : catalogue.sources) expectRefusal(one.id);

  // Of the right length, with the header intact.
  mirror.server.intercept([](const Request& request, Reply& reply) {
    if (request.target.ends_with(".txt") || request.target.ends_with(".json")) return;
    const std::size_t kept = request.target.ends_with(".pmtiles") ? reply.body.size() - 20
                             : request.target.ends_with(".tif")   ? 1000
                                                                  : 100;
    for (std::size_t i = kept; i < reply.body.size(); ++i) reply.body[i] = 0;
  });
  const std::vector<std::string> sources{"copernicus", "blue-marble", "protomaps", "geonames"};
  for (const std::string& id : sources) expectRefusal(id);

  mirror.server.intercept([](const Request&, Reply&) {});
  ASSERT_OK(fetch(sources, kSion));
  expectHeights(kSion, 0.001);
}

TEST_F(Fetch, AGarbledTiffHeaderIsRefusedOrPlannedWithinReason) {
  serveCopernicus(mirror, {{46, 7}});
  std::mt19937 random(5);
  mirror.server.intercept([&](const Request& request, Reply& reply) {
    if (!request.target.ends_with(".tif")) return;
    for (int i = 0; i < 4; ++i) reply.body[random() % 1200] = static_cast<std::uint8_t>(random());
  });
  int refused = 0;
  for (int round = 0; round < 200; ++round) {
    const auto planned = plan({"copernicus"}, kSion);
    if (planned) {
      EXPECT_LE(planned->sources[0].downloads.size(), 9U) << round;
    } else {
      EXPECT_THAT(planned.error().message, HasSubstr("_DEM.tif")) << round;
      ++refused;
    }
  }
  EXPECT_GT(refused, 20);
}

TEST_F(Fetch, KeepsToTheDailyLimitAcrossRuns) {
  serveBlueMarble(mirror, kSion);
  source("blue-marble").requestsPerDay = 8;
  EXPECT_THAT(errorOf(fetch({"blue-marble"}, kSion)).message, HasSubstr("allows 8 a day"));
  EXPECT_EQ(mirror.requestsFor("/"), 0U);
  ASSERT_OK(fetch({"blue-marble"}, kSion, 3));
  EXPECT_THAT(errorOf(fetch({"blue-marble"}, kSion)).message, HasSubstr("allows 8 a day"));
  EXPECT_EQ(mirror.requestsFor("/"), 4U);
}

TEST_F(Fetch, KeepsToTheNumberOfConnections) {
  serveBlueMarble(mirror, kSion);
  source("blue-marble").connections = 2;
  std::atomic<int> active = 0, most = 0;
  mirror.server.intercept([&](const Request&, Reply&) {
    most = std::max<int>(most, ++active);
    std::this_thread::sleep_for(Milliseconds(5));
    --active;
  });
  ASSERT_OK(fetch({"blue-marble"}, kSion));
  EXPECT_LE(most, 2);
}

TEST_F(Fetch, RefusesOtherOutputsAndHugeAreasBeforeAnyRequest) {
  EXPECT_THAT(errorOf(plan({"copernicus"}, {})).message, HasSubstr("limit"));
  EXPECT_THAT(errorOf(plan({"terrain-tiles"}, {}, 15)).message, HasSubstr("limit"));
  writeText(pack, "A user's notes");
  EXPECT_THAT(errorOf(plan({}, kSion)).message, HasSubstr("area.pack"));
  pack = folder / "area.mbtiles";
  EXPECT_EQ(errorOf(plan({}, kSion)).kind, ErrorKind::kUsage);
  EXPECT_EQ(mirror.requestsFor("/"), 0U);
}

}  // namespace
}  // namespace tellurion
