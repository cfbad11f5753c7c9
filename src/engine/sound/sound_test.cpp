#include <gmock/gmock.h>

#include <numbers>
#include <numeric>

#include "base/child_process.h"
#include "engine/sound/soundtrack.h"
#include "scene/animation.h"
#include "scene/environment.h"
#include "scene/lightning.h"
#include "scene/test_stage.h"
#include "testing/support.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using audio::kSampleRate;
using audio::kSpeedOfSound;
using scene::Seconds;
using scene::TestStage;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr double kTurn = 2 * std::numbers::pi;

struct Track {
  std::vector<float> samples;

  std::vector<double> part(double from, double to, int channel = 0) const {
    std::vector<double> values;
    for (auto i = std::lround(from * kSampleRate); i < std::lround(to * kSampleRate); ++i)
      values.push_back(samples.at(2 * i + channel));
    return values;
  }
  double level(double from, double to, int channel = 0) const {
    const std::vector<double> values = part(from, to, channel);
    return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) /
                     static_cast<double>(values.size()));
  }
  // By its rising zero crossings.
  double hertz(double from, double to) const {
    const std::vector<double> values = part(from, to);
    std::vector<double> crossings;
    for (std::size_t i = 1; i < values.size(); ++i) {
      if (values[i - 1] < 0 && values[i] >= 0)
        crossings.push_back(static_cast<double>(i) - values[i] / (values[i] - values[i - 1]));
    }
    if (crossings.size() < 2) return 0;
    return static_cast<double>(crossings.size() - 1) * kSampleRate /
           (crossings.back() - crossings.front());
  }
  // The largest second difference: a × (2π f / rate)² in a tone, and far more at a click.
  double roughness() const {
    double most = 0;
    for (std::size_t i = 4; i < samples.size(); ++i)
      most = std::max<double>(most, std::abs(samples[i] - 2 * samples[i - 2] + samples[i - 4]));
    return most;
  }
};

// The camera stands 100 m over the test stage's place, and looks north.
class Sounds : public testing::Test {
 protected:
  Sounds() {
    audio::forgoSpeakers();
    stage.settings.epoch = scene::timeIn("2025-06-21T12:00Z").value();
    request.film.shots = {stillAt({0, 0, 100})};
  }

  static scene::Shot stillAt(const glm::dvec3& local, Seconds length = Seconds(2)) {
    return {.kind = scene::Shot::Kind::kStill,
            .length = length,
            .keys = {{.camera = {kWgs84.toGeodetic(TestStage::ecefOf(local))}}}};
  }
  std::string recorded(const std::function<double(double)>& wave, double seconds = 1) {
    const fs::path path = folder / fmt::format("{}.wav", ++files_);
    std::vector<audio::Stereo> frames;
    frames.reserve(static_cast<std::size_t>(seconds * kSampleRate));
    for (int i = 0; i < seconds * kSampleRate; ++i)
      frames.emplace_back(static_cast<float>(wave(static_cast<double>(i) / kSampleRate)));
    const auto wav = valueOf(audio::WavFile::create(path, path));
    EXPECT_TRUE(wav->write(frames) && wav->close());
    return path;
  }
  std::string tone(double hertz = 200) {
    return recorded([=](double time) { return 0.5 * std::sin(kTurn * hertz * time); });
  }
  void add(scene::Sound sound, const glm::dvec3& offset,
           std::vector<scene::Channel> channels = {}) {
    stage.add({.offset = offset + glm::dvec3(0, 0, 100), .sound = std::move(sound)},
              {.position = {TestStage::kPlace, {0, Datum::kSeaLevel}},
               .animation = scene::Animation{std::move(channels)}});
  }

  Track mix(std::int64_t firstFrame = 0) {
    Picture picture = request.picture;
    picture.scene = stage.scene();
    const FilmSet set{{}, picture.scene, 1, [this](LatLon) { return EllipsoidHeight(ground); }};
    FilmCamera camera = valueOf(FilmCamera::create(set, request.film, stage.settings.epoch));
    Soundtrack soundtrack(set, camera, request, firstFrame, folder / "mix.wav",
                          [this](const std::string& text) { warnings.push_back(text); });
    for (std::int64_t frame = 0; frame < frameCountOf(request); ++frame) {
      const Seconds at(static_cast<double>(frame) / request.fps);
      FilmPose pose = camera.at(at);
      picture.time = pose.time;
      EXPECT_TRUE(!request.beforeFrame || request.beforeFrame(at, picture, pose.camera));
      EXPECT_TRUE(soundtrack.add(frame, picture, pose));
    }
    return {valueOf(audio::readClip(valueOf(soundtrack.finish()), true)).samples};
  }
  Track alone(scene::Sound sound, const glm::dvec3& offset) {
    stage.items.clear();
    add(std::move(sound), offset);
    return mix();
  }

  TemporaryFolder folder;
  TestStage stage;
  FilmRequest request;
  double ground = 0;
  std::vector<std::string> warnings;

 private:
  int files_ = 0;
};

TEST_F(Sounds, ASourceOnTheLeftIsLouderOnTheLeft) {
  const Track west = alone({tone()}, {-10, 0, 0});
  EXPECT_EQ(west.samples.size(), 2 * 2 * kSampleRate);
  EXPECT_GT(west.level(1, 2, 0), 0.2);
  EXPECT_GT(west.level(1, 2, 0), 4 * west.level(1, 2, 1));
  request.film.shots[0].keys[0].camera.heading = Degrees(180);
  const Track turned = mix();
  EXPECT_GT(turned.level(1, 2, 1), 4 * turned.level(1, 2, 0));

  const Track ambient = alone({.file = tone(), .ambient = true}, {-5000, 0, 0});
  for (const int channel : {0, 1})
    EXPECT_NEAR(ambient.level(1, 2, channel), 0.5 / std::sqrt(2), 0.005);
}

TEST_F(Sounds, PressureFallsAsOneOverTheDistanceAndTrebleFaster) {
  const auto levelAt = [&](double hertz, double metres) {
    return alone({tone(hertz)}, {0, metres, 0}).level(1, 2);
  };
  const double full = levelAt(200, 10);
  EXPECT_NEAR(levelAt(200, 3) / full, 1, 0.01);
  EXPECT_NEAR(levelAt(200, 20) / full, 0.5, 0.005);
  EXPECT_NEAR(levelAt(200, 500) / full, 0.02, 0.0005);
  EXPECT_LT(levelAt(5000, 500) / levelAt(5000, 10), 0.004);
}

TEST_F(Sounds, PitchFollowsDopplersFormula) {
  const auto passing = scene::Channel{
      "node.offset_m",
      {{Seconds(0), glm::dvec3(0.5, 40, 100)}, {Seconds(2), glm::dvec3(0.5, -40, 100)}}};
  add({tone(1000)}, {}, {passing});
  for (const double fps : {24.0, 1.0}) {
    request.fps = fps;
    const Track track = mix();
    EXPECT_NEAR(track.hertz(0.5, 0.8), 1000 * kSpeedOfSound / (kSpeedOfSound - 40), 2);
    EXPECT_NEAR(track.hertz(1.3, 1.9), 1000 * kSpeedOfSound / (kSpeedOfSound + 40), 2);
  }

  request.fps = 24;
  request.beforeFrame = [](Seconds at, Picture&, Camera& camera) -> Result<> {
    camera.position = kWgs84.toGeodetic(TestStage::ecefOf({0, 30 * at.count(), 100}));
    return {};
  };
  EXPECT_NEAR(alone({tone(1000)}, {0, 100, 0}).hertz(0.5, 2), 1000 * (1 + 30 / kSpeedOfSound), 2);
}

TEST_F(Sounds, CutsAndJumpsNeitherWhoopNorClick) {
  request.film.shots = {stillAt({0, 0, 100}, Seconds(0.5)), stillAt({8, 5, 100}, Seconds(0.5)),
                        stillAt({-3, 0, 100}, Seconds(1))};
  request.film.shots[2].start = stage.settings.epoch + Seconds(100.0013);
  const auto step = scene::Easing::kStep;
  add({tone()}, {},
      {{"node.offset_m",
        {{Seconds(0), glm::dvec3(0, 10, 100), step}, {Seconds(100.5), glm::dvec3(0, 7, 100)}}},
       {"node.sound.gain", {{Seconds(0), 1.0, step}, {Seconds(100.7), 0.3}}}});
  const Track track = mix();
  for (const double from : {0.3, 0.45, 0.55, 1.1, 1.45, 1.55})
    EXPECT_NEAR(track.hertz(from, from + 0.1), 200, 0.5) << from;
  EXPECT_LT(track.roughness(), 0.003);
  EXPECT_NEAR(track.level(1.9, 2) / track.level(1.6, 1.7), 0.3, 0.02);
}

TEST_F(Sounds, ThePlaceInTheFileFollowsTheClock) {
  // A tone of 400 Hz in its first second, 500 in its second, and so on.
  const std::string scale = recorded(
      [](double time) { return 0.5 * std::sin(kTurn * (400 + 100 * std::floor(time)) * time); }, 6);
  const Track once = alone({.file = scale, .start = Seconds(0.51), .loops = false}, {0, 5, 0});
  EXPECT_EQ(once.level(0, 0.51), 0);
  EXPECT_NEAR(once.hertz(0.53, 1.5), 400, 1);
  EXPECT_NEAR(once.hertz(1.54, 2), 500, 1);

  request.film.shots[0].start = stage.settings.epoch + Seconds(602);
  EXPECT_EQ(mix().level(0, 2), 0);
  EXPECT_NEAR(alone({scale}, {0, 5, 0}).hertz(0.1, 0.9), 600, 1);

  // Each round of 4 s plays 5, so 602 s have played 752.5, or 125 loops and 2.5 s.
  stage.items.clear();
  add({scale}, {0, 5, 0},
      {{"node.sound.pitch",
        {{Seconds(0), 1.5, scene::Easing::kSmooth},
         {Seconds(2), 1.0},
         {Seconds(3), 1.0},
         {Seconds(4), 2.0}},
        true}});
  const Track keyed = mix();
  EXPECT_NEAR(keyed.hertz(0.1, 0.48), 600, 1);
  EXPECT_NEAR(keyed.hertz(0.53, 0.9), 700, 1);

  request.film.shots[0].rate = 0.5;
  EXPECT_NEAR(alone({tone()}, {0, 5, 0}).hertz(1, 2), 100, 1);
  request.film.shots[0].rate = 60;
  EXPECT_EQ(mix().level(0, 2), 0);
}

TEST_F(Sounds, ACrowdNeverClipsAndEveryRunIsTheSame) {
  const std::string file = tone();
  for (int i = 0; i < 300; ++i)
    add({.file = file, .gain = 5, .start = Seconds(0.5)}, {i % 7, i, 0});
  request.film.shots[0].length = Seconds(1);
  const Track track = mix();
  EXPECT_NEAR(std::ranges::max(track.samples), 0.88, 0.011);
  EXPECT_NEAR(track.level(0.8, 1, 1), 0.88 / std::sqrt(2), 0.02);  // Clipped, it would be square.
  EXPECT_TRUE(mix().samples == track.samples);
  EXPECT_TRUE(std::ranges::equal(mix(18).samples, std::span(track.samples).last(kSampleRate / 2)));
}

TEST_F(Sounds, WaterMuffles) {
  request.picture.light = Light::kSun;
  stage.settings.environment = scene::Environment{.sea = {.levelMetres = 110}};
  const double bass = alone({tone(100)}, {0, 5, 0}).level(1, 2);
  EXPECT_GT(bass, 0.05);
  EXPECT_LT(alone({tone(3000)}, {0, 5, 0}).level(1, 2), bass / 20);
  ground = -50;  // A dry basin.
  const double treble = mix().level(1, 2);
  EXPECT_GT(treble, 0.7 * alone({tone(100)}, {0, 5, 0}).level(1, 2));
}

TEST_F(Sounds, ThunderComesLateByItsDistance) {
  stage.settings.environment = scene::Environment{.lightningPerMinute = 3, .thunder = tone(60)};
  request.film.shots[0].length = Seconds(30);
  std::vector<double> arrivals;
  const scene::Time epoch = stage.settings.epoch;
  for (const scene::Strike& strike : strikesNear(stage.settings, TestStage::kPlace, 12'000,
                                                 {epoch - Seconds(60), epoch + Seconds(30)})) {
    const double metres =
        length(TestStage::localOf(kWgs84.toEcef({strike.place, EllipsoidHeight(300)})));
    arrivals.push_back((strike.time - epoch).count() + metres / kSpeedOfSound);
  }
  const Track track = mix();
  int heard = 0, quiet = 0;
  for (int tenth = 0; tenth < 299; ++tenth) {
    const auto within = [&](double from, double to) {
      return std::ranges::any_of(
          arrivals, [&](double at) { return tenth / 10.0 - at > from && tenth / 10.0 - at < to; });
    };
    const double level = track.level(tenth / 10.0, tenth / 10.0 + 0.1, 0) +
                         track.level(tenth / 10.0, tenth / 10.0 + 0.1, 1);
    if (within(0, 0.7)) heard += level > 1e-3 ? 1 : 0;
    if (within(-0.12, 1.3)) continue;
    EXPECT_LT(level, 1e-4) << tenth;
    ++quiet;
  }
  EXPECT_GT(heard, 10);
  EXPECT_GT(quiet, 100);
}

TEST_F(Sounds, TheMixFollowsWhatAScriptAdds) {
  const std::string file = tone();
  request.beforeFrame = [&](Seconds at, Picture& picture, Camera&) -> Result<> {
    if (at == Seconds(1)) add({.file = file, .start = at, .loops = false}, {0, 5, 0});
    picture.scene = stage.scene();
    return {};
  };
  const Track track = mix();
  EXPECT_EQ(track.level(0, 1), 0);
  EXPECT_GT(track.level(1.01, 1.03), 0.1);
}

TEST_F(Sounds, EveryFormatPlaysAndABadFileWarnsOnce) {
  const std::string wav = tone(440);
  for (const char* name : {"a.flac", "a.ogg", "a.mp3"}) {
    valueOf(ChildProcess::start("ffmpeg", {"-i", wav, "-ar", "22050", folder / name}))->finish();
    EXPECT_NEAR(alone({folder / name}, {0, 5, 0}).hertz(0.2, 0.8), 440, 1) << name;
  }
  ASSERT_OK(writeFileAtomically(folder / "broken.mp3", Bytes(5000, 0xff)));
  for (const bool ambient : {false, true}) {
    add({.file = folder / "broken.mp3", .ambient = ambient}, {});
    add({.file = folder / "gone.wav", .ambient = ambient}, {});
  }
  testing::internal::CaptureStderr();
  EXPECT_NEAR(mix().hertz(0.2, 0.8), 440, 1);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("broken.mp3: it is damaged"), HasSubstr("gone.wav")));
}

}  // namespace
}  // namespace tellurion
