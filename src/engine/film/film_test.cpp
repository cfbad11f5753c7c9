#include <glm/glm.hpp>

#include <numeric>
#include <random>
#include <thread>

#include "base/child_process.h"
#include "engine/film/film_job.h"
#include "engine/film/frame_sink.h"
#include "engine/film/shots.h"
#include "engine/test_inputs.h"
#include "geo/geodesic.h"
#include "scene/animation.h"
#include "scene/environment.h"
#include "scene/motion.h"
#include "scene/node.h"
#include "scene/scene_file.h"
#include "testing/steps.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

using namespace std::chrono_literals;
using scene::Seconds;
using scene::Shot;
using testing::HasSubstr;
using Kind = Shot::Kind;

Camera cameraAt(double lat, double lon, double height, double heading = 0, double pitch = -20) {
  return {{latLon(lat, lon), EllipsoidHeight(height)}, Degrees(heading), Degrees(pitch)};
}

scene::Scene sceneOf(const std::vector<scene::Item>& items) {
  std::vector<scene::ItemPtr> list;
  list.reserve(items.size());
  for (const scene::Item& item : items) list.push_back(std::make_shared<const scene::Item>(item));
  return {
      {{.id = scene::newId(), .items = std::make_shared<const std::vector<scene::ItemPtr>>(list)}}};
}

FilmSet flatSet(const std::vector<scene::Item>& items = {}) {
  return {.scene = std::make_shared<const scene::Scene>(sceneOf(items)),
          .groundAt = [](LatLon) { return EllipsoidHeight(0); }};
}

FilmCamera play(const Shot& shot, FilmSet set = flatSet()) {
  return valueOf(FilmCamera::create(std::move(set), {{shot}}, {}));
}

Ecef eyeAt(FilmCamera& film, double time) {
  return kWgs84.toEcef(film.at(Seconds(time)).camera.position);
}

// By how much the picture turns between two cameras.
double degreesBetween(const Camera& a, const Camera& b) {
  const glm::dmat3 turn = glm::transpose(ecefFromView(a)) * ecefFromView(b);
  return glm::degrees(
      std::acos(std::clamp((turn[0][0] + turn[1][1] + turn[2][2] - 1) / 2, -1.0, 1.0)));
}

double degreesOffCentre(const Camera& camera, const Geodetic& point) {
  const glm::dvec3 way = glm::normalize(kWgs84.toEcef(point) - kWgs84.toEcef(camera.position));
  return glm::degrees(2 * std::asin(glm::distance(way, ecefFromView(camera)[2]) / 2));
}

TEST(FilmPath, PassesThroughItsKeysWithNoJumpInSpeedOrTurning) {
  std::mt19937 random(5);
  const auto any = [&](double least, double most) {
    return std::uniform_real_distribution(least, most)(random);
  };
  for (const LatLon middle : {latLon(47, 11), latLon(-17, 180), latLon(89.99, 0), latLon(-90, 0)}) {
    Shot shot;
    for (int i = 0; i < 6; ++i) {
      const LatLon place = destination(middle, {any(0, 8000), Degrees(any(0, 360))});
      shot.keys.push_back({Seconds(i * 4 + any(0, 2)),
                           {{place, EllipsoidHeight(any(500, 5000))},
                            Degrees(any(-180, 180)),
                            Degrees(any(-80, 10)),
                            Degrees(any(-9, 9)),
                            Degrees(any(20, 90))}});
    }
    FilmCamera film = play(shot);
    constexpr double kStep = 1e-4;
    for (const scene::CameraKey& key : shot.keys) {
      const double t = key.at.count();
      SCOPED_TRACE(fmt::format("{} at {} s", middle.lat.degrees, t));
      EXPECT_LT(glm::distance(eyeAt(film, t), kWgs84.toEcef(key.camera.position)), 1e-3);
      EXPECT_LT(degreesBetween(film.at(key.at).camera, key.camera), 1e-4);
      const auto jumpIn = [&](const auto& value) {
        return glm::length(value(t + kStep) - 2.0 * value(t) + value(t - kStep)) / kStep;
      };
      EXPECT_LT(jumpIn([&](double at) { return eyeAt(film, at); }), 2);  // Of some 2,000 m/s.
      for (const int axis : {0, 2}) {
        EXPECT_LT(
            jumpIn([&](double at) { return ecefFromView(film.at(Seconds(at)).camera)[axis]; }),
            2e-3);
      }
      EXPECT_LT(jumpIn([&](double at) { return film.at(Seconds(at)).camera.fov.degrees; }), 0.02);
    }
    for (const double t : steps(0, 22 - 0.04, 0.04)) {
      EXPECT_LT(degreesBetween(film.at(Seconds(t)).camera, film.at(Seconds(t + 0.04)).camera), 8);
      EXPECT_LT(courseBetween(middle, film.at(Seconds(t)).camera.position.place).metres, 10'000);
    }
  }
}

TEST(FilmPath, CrossesAPoleWithoutTurning) {
  FilmCamera film =
      play({.keys = {{0s, cameraAt(89.9, 20, 3000, 0)}, {9s, cameraAt(89.9, -160, 3000, 180)}}});
  for (const double t : steps(0, 9, 0.125))
    EXPECT_LT(degreesBetween(film.at(0s).camera, film.at(Seconds(t)).camera), 0.21) << t;
}

TEST(FilmPath, DescendsFromOrbitEvenlyAndWithoutOvershoot) {
  const Camera end = cameraAt(47, 11, 2, 0, -90);
  FilmCamera film = play({.keys = {{0s, cameraAt(20, -20, 2e7, 0, -90)}, {10s, end}, {12s, end}}});
  Geodetic last = film.at(0s).camera.position;
  for (const double t : steps(0.125, 12, 0.125)) {
    const Geodetic now = film.at(Seconds(t)).camera.position;
    EXPECT_LE(now.height, last.height) << t;
    EXPECT_GE(now.height.metres, 2) << t;
    EXPECT_LT(courseBetween(last.place, now.place).metres, 0.05 * (now.height.metres + 100)) << t;
    last = now;
  }
  EXPECT_EQ(film.at(11s).camera, end);
}

TEST(FilmPath, KeepsItsGoalInViewAsItDescendsAndTiltsUp) {
  for (const double heading : {0.0, 100.0, 180.0}) {
    const Camera end = cameraAt(47, 11, 2000, heading, -8);
    FilmCamera film = play({.keys = {{0s, cameraAt(40, 5, 8e6, 0, -90)}, {9s, end}}});
    for (const double t : steps(0, 7 - 0.125, 0.125))
      EXPECT_LT(degreesOffCentre(film.at(Seconds(t)).camera, end.position), 18)
          << heading << " " << t;
  }
}

TEST(FilmPath, RisesToReachTheAntipode) {
  FilmCamera film = play({.keys = {{0s, cameraAt(40, -4, 900)}, {8s, cameraAt(-40, 176, 900)}}});
  const Camera top = film.at(4s).camera;
  EXPECT_GT(top.position.height.metres, 3e6);
  EXPECT_NEAR(top.pitch.degrees, -90, 1);
  for (const double t : steps(0, 8 - 0.01, 0.01)) {
    const Camera now = film.at(Seconds(t)).camera, next = film.at(Seconds(t + 0.01)).camera;
    EXPECT_LT(courseBetween(now.position.place, next.position.place).metres,
              0.03 * now.position.height.metres)
        << t;
    EXPECT_LT(degreesBetween(now, next), 3) << t;
  }
}

TEST(FilmPath, ClearsARidgeSmoothlyInWhateverOrderItIsAsked) {
  FilmSet set = flatSet();
  set.groundAt = [](LatLon place) {
    return EllipsoidHeight(std::max(0.0, 1500 - 1e5 * std::abs(place.lat.degrees - 47.02)));
  };
  const Shot shot{.keys = {{0s, cameraAt(47, 11, 300)}, {10s, cameraAt(47.04, 11, 300)}}};
  FilmCamera film = play(shot, set), backwards = play(shot, set);
  std::vector<Camera> cameras;
  for (int frame = 0; frame <= 240; ++frame)
    cameras.push_back(film.at(Seconds(frame / 24.0)).camera);
  EXPECT_EQ(cameras.front(), shot.keys[0].camera);
  EXPECT_EQ(cameras.back(), shot.keys[1].camera);
  for (std::size_t i = 239; i > 0; --i) {
    const auto height = [&](std::size_t frame) { return cameras[frame].position.height.metres; };
    EXPECT_GT(height(i) - set.groundAt(cameras[i].position.place).metres, 90) << i;
    EXPECT_LT(std::abs(height(i + 1) - 2 * height(i) + height(i - 1)), 2) << i;
    EXPECT_EQ(backwards.at(Seconds(static_cast<double>(i) / 24)).camera, cameras[i]);
  }
}

TEST(FilmPath, KeepsLookingAtItsSubject) {
  const LatLon place = latLon(47.01, 11.02);
  FilmCamera film = play({.keys = {{0s, cameraAt(47, 11, 900)}, {5s, cameraAt(47.03, 11, 400)}},
                          .place = scene::Position{place, {50, Datum::kGround}}});
  for (const double t : steps(0, 5, 0.25))
    EXPECT_LT(degreesOffCentre(film.at(Seconds(t)).camera, {place, EllipsoidHeight(50)}), 1e-6);
}

TEST(FilmOrbit, StartsFromTheViewGoesClockwiseAndLoops) {
  const Geodetic summit{latLon(-16.8, 179.999), {}};
  const Camera view = cameraLookingAt(summit, 4000, Degrees(0), Degrees(-30));
  FilmCamera film = play(orbitShot(flatSet(), view).value());
  for (const double t : {0.0, 20.0})
    EXPECT_LT(glm::distance(eyeAt(film, t), kWgs84.toEcef(view.position)), 0.01);
  const Camera quarter = film.at(5s).camera;
  EXPECT_NEAR(
      std::remainder(courseBetween(summit.place, quarter.position.place).bearing.degrees, 360), -90,
      0.01);
  EXPECT_NEAR(glm::distance(eyeAt(film, 5), kWgs84.toEcef(summit)), 4000, 0.01);
  EXPECT_LT(degreesOffCentre(quarter, summit), 1e-3);
  EXPECT_FALSE(orbitShot(flatSet(), cameraAt(47, 11, 900, 0, 5)));
}

TEST(FilmChase, FollowsAJitteryTrackRoundACornerAndWaitsWithIt) {
  std::mt19937 random(3);
  std::uniform_real_distribution<double> bearing(0, 360);
  std::vector<scene::Fix> fixes;
  for (int tenth = 0; tenth <= 200; ++tenth) {
    const LatLon corner = destination(latLon(47, 11), {3.0 * std::min(tenth, 100), Degrees(0)});
    const LatLon place = destination(corner, {3.0 * std::max(tenth - 100, 0), Degrees(90)});
    fixes.push_back(
        {scene::Time(Seconds(tenth / 10.0)), {destination(place, {1, Degrees(bearing(random))})}});
  }
  const scene::Item car{.id = scene::newId(), .track = scene::Track{{fixes}}};
  const FilmSet set = flatSet({car});
  FilmCamera film =
      play({.kind = Kind::kChase, .length = 26s, .item = car.id, .rangeMetres = 200}, set);
  for (const double t : steps(0, 26 - 1.0 / 24, 1.0 / 24)) {
    const Camera now = film.at(Seconds(t)).camera;
    EXPECT_LT(
        degreesOffCentre(now, {positionAt(*set.scene, car, scene::Time(Seconds(t))).place, {}}),
        2.5);
    EXPECT_LT(degreesBetween(now, film.at(Seconds(t + 1.0 / 24)).camera), 3.5) << t;
  }
  EXPECT_NEAR(film.at(5s).camera.heading.degrees, 0, 1);
  EXPECT_NEAR(film.at(10s).camera.heading.degrees, 45, 2);
  EXPECT_NEAR(film.at(15s).camera.heading.degrees, 90, 1);
  EXPECT_NEAR(film.at(25s).camera.heading.degrees, 90, 15);

  const Shot lost{.kind = Kind::kChase, .item = scene::newId()};
  EXPECT_THAT(errorOf(FilmCamera::create(set, {{lost}}, {})).message, HasSubstr("Shot 1"));
}

TEST(FilmPath, FliesBetweenKeysOnDifferentBodies) {
  Shot shot{.rate = 1000,
            .keys = {{0s, cameraAt(46, 8, 3000)},
                     {10s, cameraAt(18, -134, 9e4)},
                     {12s, cameraAt(19, -134, 5e4)}}};
  shot.keys[1].camera.body = "mars";
  shot.keys[2].camera.body = "Mars";
  FilmCamera film = play(shot);
  const auto expectAt = [&](Seconds time, const char* body, double metres) {
    EXPECT_EQ(film.at(time).camera.body, body);
    EXPECT_NEAR(film.at(time).camera.position.height.metres, metres, metres / 50) << time.count();
  };
  expectAt(0.01s, "Earth", 3000);
  EXPECT_GT(film.at(5s).camera.position.height.metres, 1e10);
  expectAt(9.99s, "Mars", 9e4);
  expectAt(12s, "Mars", 5e4);

  shot.keys[2].camera.body = "Vulcan";
  EXPECT_THAT(errorOf(FilmCamera::create(flatSet(), {{shot}}, {})).message, HasSubstr("Vulcan"));
}

TEST(FilmChase, FindsANodeOnItsMovingParent) {
  const scene::Item ship{.id = scene::newId(),
                         .position = {latLon(0, 0)},
                         .motion = scene::Motion{10, Degrees(90)},
                         .node = scene::Node()};
  const scene::Item mast{.id = scene::newId(),
                         .node = scene::Node{.parent = ship.id, .offset = {0, 30, 20}}};
  FilmCamera film =
      play({.kind = Kind::kChase, .item = mast.id, .rangeMetres = 50}, flatSet({ship, mast}));
  const Camera camera = film.at(5s).camera;
  EXPECT_LT(
      degreesOffCentre(camera, {destination(latLon(0, 0), {80, Degrees(90)}), EllipsoidHeight(20)}),
      0.01);
  EXPECT_NEAR(camera.heading.degrees, 90, 0.01);
}

TEST(FilmChase, FollowsKeyframes) {
  const scene::Channel rising{"node.offset_m", {{0s, glm::dvec3(0)}, {10s, glm::dvec3(0, 0, 100)}}};
  const scene::Item lift{
      .id = scene::newId(), .node = scene::Node(), .animation = scene::Animation{{rising}}};
  FilmCamera film =
      play({.kind = Kind::kChase, .item = lift.id, .rangeMetres = 50}, flatSet({lift}));
  EXPECT_LT(degreesOffCentre(film.at(4s).camera, {{}, EllipsoidHeight(40)}), 0.01);
}

TEST(FilmFile, CutsBetweenShotsEachWithItsClock) {
  const auto parsed = [](const std::string& shots) {
    return scene::parseScene(R"({"tellurion_scene":1,"settings":{"film":[)" + shots + "]}}",
                             "a.tellurion");
  };
  const scene::Scene scene = valueOf(parsed(R"(
      {"kind":"still","length_s":0.1,"start":"2025-06-21T04:00Z","rate":600,"keys":[{"camera":{"hae_m":9}}]},
      {"keys":[{"camera":{"hae_m":20}},{"at_s":0.2,"name":"Top","camera":{"hae_m":30}}]},
      {"kind":"orbit","place":[1,2],"start":"2030-01-01","rate":0,"range_m":50,"sweep_deg":-90})"));
  EXPECT_EQ(valueOf(scene::parseScene(sceneText(scene, "."), "a.tellurion")).settings,
            scene.settings);
  FilmCamera film = valueOf(FilmCamera::create(flatSet(), *scene.settings.film, {}));
  const auto moment = [&](double at) {
    const FilmPose pose = film.at(Seconds(at));
    return std::pair(pose.shot, scene::timeText(pose.time));
  };
  EXPECT_THAT(moment(0.05), testing::Pair(0, "2025-06-21T04:00:30Z"));
  EXPECT_THAT(moment(0.1), testing::Pair(1, "2025-06-21T04:01:00Z"));
  EXPECT_THAT(moment(0.3), testing::Pair(2, "2030-01-01T00:00:00Z"));
  EXPECT_THAT(moment(99), testing::Pair(2, "2030-01-01T00:00:00Z"));

  EXPECT_THAT(errorOf(parsed("{}")).message, HasSubstr("no keys"));
  EXPECT_THAT(errorOf(parsed(R"({"keys":[{"at_s":2},{"at_s":2}]})")).message,
              HasSubstr("do not rise"));
  EXPECT_THAT(errorOf(parsed(R"({"kind":"chase"})")).message, HasSubstr("no item or place"));
}

TEST(FilmFrames, AreNumberedInTheirNames) {
  EXPECT_EQ(framePath("a%d/f%03d.png", 6), "a%d/f007.png");
  EXPECT_EQ(framePath("%d.jpg", 11), "12.jpg");
  EXPECT_EQ(framePath("take #2 ####.png", 0), "take #2 0001.png");
  EXPECT_EQ(framePath("100%.png", 0), "100%-00001.png");
}

// Answers after a delay that differs from one read to the next.
class Slow : public TileSource<float> {
 public:
  explicit Slow(std::shared_ptr<const TileSource<float>> source) : source_(std::move(source)) {}
  Bounds bounds() const override { return source_->bounds(); }
  double resolutionMetres() const override { return source_->resolutionMetres(); }
  bool refines(const TileKey& key) const override { return source_->refines(key); }
  Result<PointSample<float>> sample(LatLon place) const override { return source_->sample(place); }
  Patch<float> read(const TileKey& key, Window area, Fidelity fidelity,
                    const std::stop_token& stop) const override {
    std::this_thread::sleep_for(std::chrono::microseconds(++reads_ * 7919 % 6000));
    return source_->read(key, area, fidelity, stop);
  }

 private:
  std::shared_ptr<const TileSource<float>> source_;
  mutable std::atomic<unsigned> reads_ = 0;
};

class FilmJob : public InputTest {
 protected:
  FilmJob() {
    const auto hills = [](int x, int y, int) {
      return 900 + 300 * std::sin(x / 9.0) * std::cos(y / 7.0);
    };
    world = open({writeRaster(folder / "hills.tif", {.width = 128, .height = 96, .value = hills})});
    std::vector<scene::Item> teams(24);
    for (int i = 0; i < 24; ++i) {
      teams[static_cast<std::size_t>(i)] = {.id = scene::newId(),
                                            .name = fmt::format("Team {}", i),
                                            .position = {cell(40 + i * 17 % 48, 30 + i * 11 % 36)}};
    }
    request.picture.scene = std::make_shared<const scene::Scene>(sceneOf(teams));
    request.film.shots = {{.kind = Kind::kOrbit,
                           .length = 1s,
                           .eased = false,
                           .place = scene::Position{cell(64, 48)},
                           .rangeMetres = 6000,
                           .pitch = Degrees(-45),
                           .sweep = Degrees(50)}};
  }

  std::vector<Image> frames(const World& of, const std::string& name, int shards = 1) {
    request.output = folder / (name + ".png");
    for (int index = shards; index > 0; --index) {
      request.shard = {index, shards};
      valueOf(renderFilm(of, request, {}));
    }
    std::vector<Image> images;
    while (exists(framePath(request.output, std::ssize(images))))
      images.push_back(
          valueOf(decodeImage(valueOf(readFile(framePath(request.output, std::ssize(images)))))));
    return images;
  }

  World world;
  FilmRequest request{.size = {256, 144}, .fps = 9};
};

TEST_F(FilmJob, ShardsWithSlowTilesGiveTheFramesOfOneRun) {
  request.picture.aids.contours = true;
  const std::vector<Image> whole = frames(world, "whole");
  ASSERT_EQ(whole.size(), 9);
  EXPECT_FALSE(whole[0] == whole[1]);

  World slow = open({folder / "hills.tif"});
  slow.opened[0].elevation = std::make_shared<Slow>(slow.opened[0].elevation);
  StackContents contents = stackOf(slow.opened);
  contents.builtInEarth = false;
  slow.layers = valueOf(LayerStack::create(contents));
  EXPECT_TRUE(frames(slow, "parts", 3) == whole);

  // Labels keep their places, so a frame is not what its view alone would give.
  Shot& shot = request.film.shots[0];
  request.fps = 1;
  shot.heading = Degrees(50 * (8.0 / 9));
  const Image alone = frames(world, "alone").at(0);
  EXPECT_GT(std::inner_product(alone.pixels.begin(), alone.pixels.end(), whole[8].pixels.begin(), 0,
                               std::plus(), std::not_equal_to()),
            100);
}

TEST_F(FilmJob, SunlitShardsGiveTheFramesOfOneRun) {
  request.picture.light = Light::kSun;
  request.picture.time = scene::timeIn("2025-06-21T17:00Z").value();
  request.film.shots[0].rate = 3600;
  request.size = {128, 72};
  request.fps = 4;
  EXPECT_TRUE(frames(world, "whole") == frames(world, "parts", 2));
}

TEST_F(FilmJob, AJoinedFilmHasTheWholeSoundtrack) {
  const auto output = [](const std::string& program, const std::vector<std::string>& words) {
    return valueOf(ChildProcess::start(program, words))->finish().output;
  };
  output("ffmpeg", {"-f", "lavfi", "-i", "sine=duration=1", folder / "clap.wav"});
  scene::Scene stormy;
  stormy.settings.environment = scene::Environment{.thunder = folder / "clap.wav"};
  request.picture.scene = std::make_shared<const scene::Scene>(stormy);
  request.size = {32, 32};
  request.fps = 2;
  const std::vector<std::string> parts{folder / "1.mp4", folder / "2.mp4"};
  for (const int index : {1, 2}) {
    request.shard = {index, 2};
    request.output = parts[static_cast<std::size_t>(index - 1)];
    ASSERT_OK(renderFilm(world, request, {}));
  }
  ASSERT_OK(joinFilmShards(parts, folder / "all.mp4"));
  EXPECT_EQ(output("ffprobe", {"-show_entries", "stream=codec_name,duration", "-of", "csv=p=0",
                               folder / "all.mp4"}),
            "h264,1.000000\naac,1.000000\n");
}

TEST_F(FilmJob, ACallerDirectsEachFrameAndAStopLeavesNothing) {
  for (const char* name : {"film.mp4", "frame.png"}) {
    std::stop_source stop;
    std::vector<double> times;
    request.output = folder / name;
    request.shard = {2, 3};
    request.beforeFrame = [&](Seconds at, Picture&, Camera&) -> Result<> {
      times.push_back(at.count() * request.fps);
      if (times.size() == 5) stop.request_stop();
      return {};
    };
    EXPECT_EQ(errorOf(renderFilm(world, request, {}, {}, stop.get_token())).kind,
              ErrorKind::kCancelled);
    EXPECT_THAT(times, testing::Pointwise(testing::DoubleNear(1e-9), {0.0, 1.0, 2.0, 3.0, 4.0}));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  }
}

}  // namespace
}  // namespace tellurion
