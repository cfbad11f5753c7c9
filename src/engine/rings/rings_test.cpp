#include <atomic>
#include <latch>
#include <semaphore>

#include "engine/analysis/site_view.h"
#include "engine/globe.h"
#include "engine/rings/ring_watcher.h"
#include "engine/rings/sight_mapping.h"
#include "engine/test_inputs.h"
#include "geo/geodesic.h"
#include "geo/map_grids.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

using scene::Item;
using scene::Ring;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using State = RingCoverage::State;

constexpr LatLon kSite = latLon(48.1, 11.1);
constexpr Rgba kRed{255, 0, 0, 255}, kBlue{0, 0, 255, 255};

LatLon away(double metres, double bearing, LatLon from = kSite) {
  return destination(from, {metres, Degrees(bearing)});
}

Item ringAt(LatLon place, Ring ring = {.outerMetres = 3000}) {
  if (!ring.sensor) ring.sensor.emplace();
  return {.id = scene::newId(),
          .position = {place},
          .style = {.stroke = {}, .fill = kRed},
          .shape = scene::Shape(ring)};
}

Picture pictureOf(const std::vector<Item>& items, scene::Images images = {}) {
  auto list = std::make_shared<std::vector<scene::ItemPtr>>();
  for (const Item& item : items) list->push_back(std::make_shared<Item>(item));
  return {.light = Light::kFlat,
          .credits = false,
          .scene = std::make_shared<scene::Scene>(scene::Scene{
              .layers = {{.id = scene::Id{1}, .items = list}}, .images = std::move(images)})};
}

// The surveyor gives a site's latitude for its visible area, and a test may hold it up.
class Watching : public testing::Test {
 protected:
  Surveyor surveyor() {
    return [this](const SurveyRequest& request, const std::stop_token& stop) {
      ++(request.coarse ? coarse : exact);
      if (hold) hold(request, stop);
      return Survey{{.ring = request.ring,
                     .state = request.coarse ? State::kCoarse : State::kExact,
                     .visibleSquareMetres = request.lookout.centre.place.lat.degrees},
                    std::make_shared<SightMap>(),
                    kCells,
                    halvingsToFit(kCells, request.mostTexels)};
    };
  }

  // Once all that can be done at this time has been.
  WatchedRings settled(const Picture& picture) {
    for (int round = 0; round < 2; ++round) {
      watcher.update(picture);
      watcher.waitForWork();
    }
    return watcher.update(picture);
  }

  Picture movedTo(double latitude) {
    ring.position.place = latLon(latitude, 11);
    return pictureOf({ring});
  }

  static constexpr glm::ivec2 kCells{4000, 4000};
  Item ring = ringAt(kSite);
  Instant now;
  std::atomic<int> coarse = 0, exact = 0;
  std::function<void(const SurveyRequest&, const std::stop_token&)> hold;
  std::counting_semaphore<> wakes{0};
  RingWatcher watcher{surveyor(),
                      {.onChange = [this] { wakes.release(); }, .clock = [this] { return now; }}};
};

TEST_F(Watching, ARingIsCoarseWhileItMovesAndExactOnceItHasRested) {
  ASSERT_TRUE(settled(movedTo(40)).complete);
  exact = 0;
  for (const double latitude : {41, 42, 43}) {
    now += RingWatcher::kRest / 2;
    const WatchedRings moving = settled(movedTo(latitude));
    EXPECT_FALSE(moving.complete);
    EXPECT_EQ(moving.coverages.at(0).state, State::kCoarse);
    EXPECT_EQ(moving.coverages[0].visibleSquareMetres, latitude);
    EXPECT_TRUE(moving.sights->byRing.at(ring.id).provisional);
  }
  now += RingWatcher::kRest - std::chrono::milliseconds(1);
  EXPECT_FALSE(settled(movedTo(43)).complete);
  EXPECT_EQ(exact, 0);

  now += std::chrono::milliseconds(1);
  const WatchedRings rested = settled(movedTo(43));
  EXPECT_TRUE(rested.complete);
  EXPECT_EQ(rested.coverages.at(0).state, State::kExact);
  EXPECT_FALSE(rested.sights->byRing.at(ring.id).provisional);
  EXPECT_EQ(exact, 1);
}

TEST_F(Watching, AWindowThatDrawsOnlyWhenWokenGetsTheExactCoverage) {
  watcher.complete(movedTo(40));
  wakes.acquire();
  const Picture picture = movedTo(41);
  watcher.update(picture);
  wakes.acquire();  // The coarse survey.
  wakes.acquire();  // The end of the rest.
  now += RingWatcher::kRest;
  while (!watcher.update(picture).complete) wakes.acquire();
  EXPECT_EQ(exact, 2);
}

TEST_F(Watching, AStillRingIsSurveyedAgainOnlyWhenTheWorldChanges) {
  const auto sights = watcher.complete(pictureOf({ring})).sights;
  ring.name = "Renamed";
  ring.style.fill = kBlue;
  Picture later = pictureOf({Item{.id = scene::newId()}, ring});
  later.time += scene::Seconds(60);
  now += std::chrono::minutes(1);
  EXPECT_EQ(settled(later).sights, sights);
  EXPECT_EQ(std::pair(coarse.load(), exact.load()), std::pair(0, 1));

  watcher.setSurveyor(surveyor());
  EXPECT_NE(watcher.complete(later).sights, sights);
  EXPECT_EQ(exact, 2);

  ring.visible = false;
  EXPECT_EQ(watcher.update(pictureOf({ring})).sights, nullptr);
}

TEST_F(Watching, AMoveStopsTheExactSurveyAndItsAnswerIsNeverShown) {
  std::latch begun(1);
  hold = [&](const SurveyRequest& request, const std::stop_token& stop) {
    if (request.coarse || request.lookout.centre.place.lat.degrees != 40) return;
    std::latch stopped(1);
    const std::stop_callback onStop(stop, [&] { stopped.count_down(); });
    begun.count_down();
    stopped.wait();
  };
  watcher.update(movedTo(40));
  wakes.acquire();
  watcher.update(movedTo(40));
  begun.wait();

  const WatchedRings moved = settled(movedTo(41));
  EXPECT_EQ(moved.coverages.at(0).state, State::kCoarse);
  EXPECT_EQ(moved.coverages[0].visibleSquareMetres, 41);
  EXPECT_EQ(watcher.complete(movedTo(41)).coverages.at(0).visibleSquareMetres, 41);
}

TEST_F(Watching, TheLastAnswerShowsMeanwhileButNotAsCurrentAndPassedPlacesAreSkipped) {
  const auto last = watcher.complete(movedTo(40)).sights->byRing.at(ring.id).map;
  std::latch free(1);
  hold = [&](const SurveyRequest&, const std::stop_token&) { free.wait(); };
  for (const double latitude : {41, 42, 43, 44}) {
    const WatchedRings waiting = watcher.update(movedTo(latitude));
    EXPECT_EQ(waiting.sights->byRing.at(ring.id), (RingSight{last, true}));
    EXPECT_THAT(waiting.coverages, ElementsAre(RingCoverage{ring.id, State::kPending}));
  }
  free.count_down();
  EXPECT_EQ(settled(movedTo(44)).coverages.at(0).visibleSquareMetres, 44);
  EXPECT_LE(coarse, 2);
}

TEST_F(Watching, ARingFollowsItsEntity) {
  const Item walker{
      .id = scene::newId(), .position = {kSite}, .motion = scene::Motion{10, Degrees(0)}};
  Picture picture = pictureOf({walker, ringAt({}, {.follows = walker.id})});
  picture.time += scene::Seconds(100);
  EXPECT_NEAR(watcher.complete(picture).coverages.at(0).visibleSquareMetres,
              away(1000, 0).lat.degrees, 1e-9);
}

TEST_F(Watching, ManyRingsShareTheTexels) {
  std::atomic<std::size_t> allowed = 0;
  watcher.complete(pictureOf({ring}));
  hold = [&](const SurveyRequest& request, const std::stop_token&) {
    allowed += request.mostTexels;
  };
  std::vector<Item> rings{ring};
  while (rings.size() < 50) rings.push_back(ringAt(kSite));
  watcher.complete(pictureOf(rings));
  EXPECT_EQ(exact, 51);
  EXPECT_LE(allowed, RingWatcher::kMostTexels);
  EXPECT_EQ(halvingsToFit({4096, 4096}, RingWatcher::kMostTexels), 0);
  EXPECT_EQ(halvingsToFit({8193, 10}, RingWatcher::kMostTexels), 2);
  EXPECT_EQ(halvingsToFit({4000, 4000}, 1'000'000), 2);
}

constexpr int kSide = 301;
using Heights = std::function<double(int x, int y, int band)>;

// The site is in its middle cell. It is turned, so that it lines up with no tile.
TestRaster demOf(Heights heights, double turnDegrees = 0, LatLon site = kSite) {
  const UtmZone zone = utmZoneAt(site);
  const GridPoint middle = toUtm(site, zone);
  const double c = 30 * std::cos(Degrees(turnDegrees).radians());
  const double s = 30 * std::sin(Degrees(turnDegrees).radians());
  return {.width = kSide,
          .height = kSide,
          .crs = fmt::format("EPSG:{}", zone.number == 0 ? 32661 : 32600 + zone.number),
          .transform = {{middle.easting - kSide * (c + s) / 2, c, s,
                         middle.northing - kSide * (s - c) / 2, s, -c}},
          .value = std::move(heights),
          .options = {"-a_nodata", "-9999"}};
}

double hills(int x, int y, int /*band*/) {
  return 600 + 40 * std::sin(x * 0.21) * std::cos(y * 0.17) + 15 * std::sin(x * 0.5 + y * 0.4);
}

// 900 m east of the site is a wall 10 m high, and 900 m west is a void.
double walled(int x, int y, int /*band*/) {
  if (std::abs(x - 120) < 3 && std::abs(y - 150) < 20) return -9999;
  return x == 180 && std::abs(y - 150) < 20 ? 510 : 500;
}

class CoverageRings : public InputTest {
 protected:
  static constexpr glm::ivec2 kSize{400, 400};
  enum class Shown { kFilled, kClear, kHatched };

  void use(const TestRaster& dem) {
    world = open({writeRaster(folder / fmt::format("{}.tif", ++made), dem)});
    if (globe) return globe->setWorld(world);
    globe = valueOf(Globe::create(
        world, {.warn = [this](const std::string& text) { warnings.push_back(text); }}));
  }

  void draw(const std::vector<Item>& items, double range = 9000, double pitch = -90,
            Projection projection = Projection::kMap, LatLon target = kSite) {
    Camera camera =
        cameraLookingAt({target, EllipsoidHeight(550)}, range, Degrees(0), Degrees(pitch));
    camera.projection = projection;
    bare = valueOf(globe->capture(camera, pictureOf({}), kSize)).image;
    shot = valueOf(globe->capture(camera, pictureOf(items), kSize));
  }

  glm::ivec2 pixelOf(LatLon place) const {
    const Surface& surface = *shot.report.surface;
    return glm::floor(
        surface.view().project(kWgs84.toEcef({place, surface.groundAt(place)})).value());
  }

  // By a row of pixels as long as the period of the hatching.
  Shown shownAt(LatLon place) const {
    const glm::ivec2 at = pixelOf(place);
    int red = 0, clear = 0;
    for (int x = at.x - 4; x < at.x + 4; ++x) {
      red += shot.image.at(x, at.y) == kRed;
      clear += shot.image.at(x, at.y) == bare.at(x, at.y);
    }
    EXPECT_EQ(red % 8, 0);
    return red > 0 ? Shown::kFilled : clear == 8 ? Shown::kClear : Shown::kHatched;
  }

  // At the centre of each cell that is in the picture and within `metres` of the site.
  void expectCellsAsViewshed(const SiteView& view, double metres) const {
    const Window window = view.viewshed.window;
    std::vector<glm::dvec2> centres;
    for (int y = 0; y < window.height; ++y) {
      for (int x = 0; x < window.width; ++x)
        centres.emplace_back(window.x + x + 0.5, window.y + y + 0.5);
    }
    const std::vector<LatLon> places = view.ground->placesOf(centres);
    std::array<int, 2> checked{};
    for (std::size_t i = 0; i < places.size(); ++i) {
      const glm::ivec2 at = pixelOf(places[i]);
      if (at != glm::clamp(at, {0, 0}, kSize - 1) ||
          courseBetween(view.site.place, places[i]).metres > metres)
        continue;
      const bool visible = view.viewshed.cells.pixels[i] == Verdict::kVisible;
      ASSERT_EQ(shot.image.at(at.x, at.y), visible ? kRed : bare.at(at.x, at.y))
          << centres[i].x << ", " << centres[i].y;
      ++checked[visible ? 1 : 0];
    }
    EXPECT_GT(std::min(checked[0], checked[1]), 100);
  }

  World world;
  std::unique_ptr<Globe> globe;
  Image bare;
  Globe::Capture shot;
  int made = 0;
};

TEST_F(CoverageRings, EachCellIsDrawnAsTheViewshedHasIt) {
  TestRaster inDegrees{.width = kSide, .height = kSide, .value = hills};
  inDegrees.transform = {{11.1 - kSide * 0.0002, 0.0004, 0, 48.1 + kSide * 0.00015, 0, -0.0003}};
  const LatLon polar = latLon(89.99, 40), dateLine = latLon(60, 179.995);
  for (const auto& [dem, site] : {std::pair(demOf(hills, 25), kSite),
                                  {inDegrees, kSite},
                                  {demOf(hills, 0, polar), polar},
                                  {demOf(hills, 0, dateLine), dateLine}}) {
    use(dem);
    const scene::Sensor sensor{.eyeMetres = 60, .target = {5, Datum::kGround}};
    draw({ringAt(site, {.outerMetres = 1500, .sensor = sensor})}, 2000, -90, Projection::kMap,
         away(600, 50, site));
    const SiteView view = valueOf(viewFrom(world, {site, {60, Datum::kGround}},
                                           {.outerMetres = 1500, .target = sensor.target}));
    expectCellsAsViewshed(view, 1480);
    ASSERT_TRUE(shot.report.complete);
    EXPECT_THAT(shot.report.coverages,
                ElementsAre(testing::FieldsAre(
                    testing::_, State::kExact, "", view.viewshed.visibleSquareMetres,
                    view.viewshed.hiddenSquareMetres, 0, view.ground->cellMetres())));
  }
}

TEST_F(CoverageRings, AWallHidesWhatIsBehindItAndUnknownGroundIsHatched) {
  use(demOf(walled));
  // From 20 m up, the line over the wall is down to 2 m at 1,620 m, and 14 m on for the curve.
  Ring ring{.innerMetres = 300, .outerMetres = 5500, .sensor = scene::Sensor{.eyeMetres = 20}};
  for (const auto& [pitch, projection, form] :
       {std::tuple(-90.0, Projection::kMap, Ring::Form::kDraped),
        {-90, Projection::kMap, Ring::Form::kDome},
        {-60, Projection::kPerspective, Ring::Form::kDraped}}) {
    ring.form = form;
    draw({ringAt(kSite, ring)}, 6000, pitch, projection);
    for (const auto& [metres, shown] : {std::pair(150, Shown::kClear),
                                        {700, Shown::kFilled},
                                        {1050, Shown::kClear},
                                        {1500, Shown::kClear},
                                        {1760, Shown::kFilled},
                                        {-600, Shown::kFilled},
                                        {-1000, Shown::kHatched},
                                        {-1800, Shown::kHatched}}) {
      EXPECT_EQ(shownAt(away(metres, 91.6)), shown) << metres << " m, pitch " << pitch;
    }
  }
  draw({ringAt(kSite, ring)}, 3000, -90, Projection::kMap, away(5000, 0));
  EXPECT_EQ(shownAt(away(4300, 0)), Shown::kFilled);
  EXPECT_EQ(shownAt(away(5000, 0)), Shown::kHatched);  // Past the data.
  EXPECT_EQ(shownAt(away(5600, 0)), Shown::kClear);
  const RingCoverage& coverage = shot.report.coverages.at(0);
  EXPECT_NEAR(
      coverage.visibleSquareMetres + coverage.hiddenSquareMetres + coverage.unknownSquareMetres,
      std::numbers::pi * (5500 * 5500 - 300 * 300), 1e3);
}

TEST_F(CoverageRings, OpenGroundIsFilledJustAsAPlainRingIsAndInTheSameOrder) {
  use(demOf([](int, int, int) { return 500; }, 25));
  const Ring sector{
      .innerMetres = 200, .outerMetres = 700, .bearing = Degrees(40), .sweep = Degrees(250)};
  std::vector<Item> items{ringAt(away(500, 0), {.outerMetres = 300}), ringAt(kSite, sector),
                          ringAt(away(500, 90), {.outerMetres = 300})};
  items[1].style = {.stroke = {0, 255, 0, 255}, .fill = kBlue, .dash = scene::Dash::kDashed};
  draw(items, 2500);
  const Image sighted = shot.image;
  for (Item& item : items) {
    Ring plain = *item.as<Ring>();
    plain.sensor.reset();
    item.shape = scene::Shape(plain);
  }
  draw(items, 2500);
  int differing = 0;
  for (std::size_t i = 0; i < sighted.pixels.size(); ++i) {
    const Rgba a = sighted.pixels[i], b = shot.image.pixels[i];
    differing += int{std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > 2};
  }
  // A pixel that the rim only touches may lie between centres that are all outside the ring.
  EXPECT_LE(differing, 4);
}

TEST_F(CoverageRings, ARingThatMissesEveryCellIsUnknownAndNotHidden) {
  use(demOf(walled));
  draw({ringAt(away(21, 45), {.outerMetres = 25})}, 100);
  EXPECT_EQ(shownAt(away(21, 45)), Shown::kFilled);
  draw({ringAt(away(21, 45), {.outerMetres = 15})}, 100);
  EXPECT_EQ(shownAt(away(21, 45)), Shown::kHatched);
}

TEST_F(CoverageRings, ASiteThatCannotSeeIsHatchedAndSaysWhy) {
  use(demOf(walled));
  Item buried = ringAt(away(2000, 0), {.outerMetres = 500});
  buried.name = "Mast";
  buried.clamped = false;
  buried.position.height = {400, Datum::kSeaLevel};
  const std::vector<Item> items{buried, ringAt(away(900, 271.6), {.outerMetres = 500}),
                                ringAt(away(5500, 90), {.outerMetres = 500})};
  draw(items, 18000);
  for (std::size_t i = 0; i < items.size(); ++i) {
    EXPECT_EQ(shownAt(items[i].position.place), Shown::kHatched);
    EXPECT_EQ(shot.report.coverages.at(i).state, State::kUnknown);
  }
  EXPECT_THAT(warnings, testing::UnorderedElementsAre(
                            AllOf(HasSubstr("\"Mast\""), HasSubstr("98.00 m under the ground")),
                            AllOf(HasSubstr("on a void"), testing::Not(HasSubstr("--"))),
                            HasSubstr("outside the data")));

  use(demOf([](int, int, int) { return 300; }));
  draw(items, 18000);
  EXPECT_EQ(shownAt(buried.position.place), Shown::kFilled);
}

TEST_F(CoverageRings, CoarseAndReducedMapsLieWhereTheExactOneDoes) {
  TestRaster dem = demOf([](int x, int y, int band) { return walled(x / 4, y / 4, band); });
  dem.width = dem.height = 4 * kSide;
  for (const int term : {1, 5}) (*dem.transform)[term] /= 4;
  const Surveyor surveyor = surveyorOf(open({writeRaster(folder / "fine.tif", dem)}));
  const Lookout lookout{.centre = {kSite}, .outerMetres = 3100, .sensor = {.eyeMetres = 20}};
  const Survey coarse = surveyor({.lookout = lookout, .coarse = true}, {}).value();
  const Survey reduced = surveyor({.lookout = lookout, .mostTexels = 60'000}, {}).value();
  EXPECT_EQ(coarse.coverage.state, State::kCoarse);
  EXPECT_NEAR(coarse.coverage.cellMetres, 4 * reduced.coverage.cellMetres, 1e-9);
  EXPECT_EQ(reduced.halvings, 2);
  for (const Survey* survey : {&coarse, &reduced}) {
    for (const auto& [metres, texel] : {std::pair(850, SightMap::kVisible),
                                        {960, SightMap::kHidden},
                                        {1550, SightMap::kHidden},
                                        {1720, SightMap::kVisible},
                                        {-900, SightMap::kUnknown}}) {
      const glm::ivec2 at = survey->map->texelAt(away(metres, 91.6));
      EXPECT_EQ(survey->map->levels[0].at(at.x, at.y), texel) << metres;
    }
  }
  std::stop_source stopped;
  stopped.request_stop();
  EXPECT_FALSE(surveyor({.lookout = lookout}, stopped.get_token()));
}

TEST_F(CoverageRings, ALargeGroundImageIsReducedAndAnUnreadableOneIsReported) {
  use(demOf(walled));
  scene::Images images;
  const auto imageAt = [&](LatLon middle, Bytes file) {
    return Item{
        .id = scene::newId(),
        .name = "Scan",
        .shape = scene::Shape(scene::GroundImage{scene::addImage(images, std::move(file)),
                                                 {away(900, 225, middle), away(900, 135, middle),
                                                  away(900, 45, middle), away(900, 315, middle)}})};
  };
  const std::vector<Item> items{imageAt(kSite, valueOf(encodePng(Image(5000, 8, kRed)))),
                                imageAt(away(2000, 0), {1, 2, 3})};
  const Camera camera =
      cameraLookingAt({kSite, EllipsoidHeight(550)}, 9000, Degrees(0), Degrees(-90));
  for (int frame = 0; frame < 2; ++frame)
    shot = valueOf(globe->capture(camera, pictureOf(items, images), kSize));
  EXPECT_EQ(shot.image.at(200, 200), kRed);
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("\"Scan\""), HasSubstr("not a PNG"))));
}

}  // namespace
}  // namespace tellurion
