// Flies at random over unreliable sources with tiny pools. It checks every frame for holes, however
// much is still loading, and the whole flight for growth of memory.
#include <algorithm>
#include <random>

#include "base/resident_memory.h"
#include "base/system.h"
#include "base/text.h"
#include "engine/picture_notes.h"
#include "engine/place_search.h"
#include "render/renderer.h"
#include "soak/unreliable_tiles.h"
#include "terrain/terrain.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

constexpr Rgba kBackground{255, 0, 255, 255};
constexpr PoolLimits kPools{24, 20, 40};
constexpr int kFramesInLeg = 12;
// The caches take about a quarter of this many legs to fill.
constexpr std::size_t kLegsToJudgeBy = 100;
constexpr double kMostGrowthMebibytes = 8;
// A sanitizer holds on to freed memory. AddressSanitizer reports leaks itself.
constexpr bool kSanitized = TELLURION_SANITIZED != 0;

struct Leg {
  TerrainRequest request;
  Picture picture;
  glm::dvec2 stride;  // Degrees north and east in a frame.
  double climb, turn;
  bool lands;  // It waits at its end until all is loaded.

  void advance() {
    Geodetic& eye = request.camera.position;
    eye.place = latLon(std::clamp(eye.place.lat.degrees + stride.x, -90.0, 90.0),
                       std::remainder(eye.place.lon.degrees + stride.y, 360));
    eye.height.metres *= climb;
    request.camera.heading.degrees += turn;
  }
};

Leg randomLeg(std::mt19937_64& random) {
  const auto between = [&](double least, double most) {
    return std::uniform_real_distribution(least, most)(random);
  };
  const auto oneIn = [&](unsigned count) { return random() % count == 0; };
  const double metres = std::pow(10, between(2.5, 7.3)), degrees = metres / 4e5;
  Leg leg{.stride = {between(-degrees, degrees), between(-degrees, degrees)},
          .climb = between(0.8, 1.1),
          .turn = between(-15, 15),
          .lands = oneIn(3)};
  leg.request.camera = {
      {latLon(between(-90, 90), oneIn(8) ? 180 : between(-180, 180)), EllipsoidHeight(metres)},
      Degrees(between(0, 360)),
      Degrees(between(-90, metres > 1e6 ? -70 : -5))};
  leg.request.size = oneIn(4) ? glm::ivec2(200, 260) : glm::ivec2(320, 200);
  leg.request.margin = 0.08;
  leg.request.exaggeration = leg.picture.exaggeration = oneIn(6) ? 3 : 1;
  leg.picture.light = oneIn(4) ? Light::kFlat : Light::kHillshade;
  leg.picture.background = kBackground;
  leg.picture.aids = {.contours = oneIn(5), .placeNames = oneIn(2)};
  return leg;
}

// Background where the eye looks at the planet, well below its deepest sea floor.
std::optional<glm::ivec2> holeIn(const Image& image, const Snapshot& snapshot) {
  const EllipsoidHeight core(-20'000 * snapshot.exaggeration());
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y) == kBackground &&
          kWgs84.intersect(snapshot.view().rayThrough({x + 0.5, y + 0.5}), core))
        return glm::ivec2(x, y);
    }
  }
  return std::nullopt;
}

Result<> judgeMemory(std::vector<double> afterLegs) {
  if (afterLegs.size() < kLegsToJudgeBy || kSanitized) {
    fmt::print("Memory: {:.0f} MiB. Its growth is judged from {} legs on, without sanitizers.\n",
               afterLegs.back(), kLegsToJudgeBy);
    return {};
  }
  const auto length = std::ssize(afterLegs) / 4;
  std::array<double, 4> medians{};
  for (int quarter = 0; quarter < 4; ++quarter) {
    const auto first = afterLegs.begin() + quarter * length;
    std::nth_element(first, first + length / 2, first + length);
    medians[quarter] = first[length / 2];
  }
  fmt::print("Memory, as the median of each quarter: {:.1f}, {:.1f}, {:.1f} and {:.1f} MiB.\n",
             medians[0], medians[1], medians[2], medians[3]);
  if (medians[3] - medians[1] <= kMostGrowthMebibytes) return {};
  return fail(ErrorKind::kInvalid, "It grew by over {} MiB after the second.",
              kMostGrowthMebibytes);
}

Result<> soak(std::chrono::duration<double> length, std::uint64_t seed) {
  TileFaults faults;
  const auto layers = unreliableEarth(seed, faults).value();
  const SharedGazetteer places = builtInGazetteer().value();
  const auto renderer = Renderer::create(gpu::Instance::create().value(), nullptr).value();
  Terrain terrain(layers, {kWgs84, Geoid::egm96().value()}, renderer->uploader(),
                  {.pools = kPools});
  PictureNotes notes;
  const auto submit = [&] { renderer->submitUploads(); };

  std::mt19937_64 random(seed);
  std::vector<double> memory;
  int loading = 0, limited = 0;
  for (const Instant start = steadyNow(); memory.size() < 3 || steadyNow() - start < length;) {
    Leg leg = randomLeg(random);
    leg.picture.places = places;
    // There is no ground to draw until the first tiles have come.
    if (memory.empty()) terrain.complete(leg.request, submit);
    for (int step = 1; step <= kFramesInLeg; ++step, leg.advance()) {
      const TerrainFrame frame = leg.lands && step == kFramesInLeg
                                     ? terrain.complete(leg.request, submit)
                                     : terrain.update(leg.request);
      loading += frame.complete ? 0 : 1;
      limited += frame.limited ? 1 : 0;
      renderer->drawOffScreen(*frame.snapshot,
                              notes.addTo(leg.picture, *frame.snapshot, layers).value());
      const Image image = renderer->readBack();
      if (const auto hole = holeIn(image, *frame.snapshot)) {
        const auto file =
            std::filesystem::temp_directory_path() / fmt::format("tellurion-hole-{}.png", seed);
        if (auto saved = writeFileAtomically(file, encodePng(image).value()); !saved) return saved;
        return fail(ErrorKind::kInvalid, "Frame {} of leg {} has a hole at {},{}: see {}.", step,
                    memory.size() + 1, hole->x, hole->y, file.string());
      }
      if (step % 2 == 0) terrain.waitForTiles();
    }
    releaseFreeMemory();
    memory.push_back(residentMebibytes());
  }
  fmt::print("{} legs, {} frames: {} still loading, {} short of slots, and none with a hole.\n",
             memory.size(), memory.size() * kFramesInLeg, loading, limited);
  fmt::print("{} tiles read: {} slowly, {} in an outage and {} cut short.\n", faults.reads.load(),
             faults.slow.load(), faults.outages.load(), faults.damaged.load());
  return judgeMemory(std::move(memory));
}

}  // namespace
}  // namespace tellurion

int main(int count, char** words) try {
  using namespace tellurion;
  const auto seconds = count == 3 ? numberIn(words[1]) : std::nullopt;
  const auto seed = count == 3 ? numberIn<std::uint64_t>(words[2]) : std::nullopt;
  if (!seconds || !seed) {
    fmt::print(stderr, "Usage: soak SECONDS SEED\n");
    return 2;
  }
  fmt::print("Flying for {} s with the seed {}.\n", *seconds, *seed);
  std::fflush(stdout);
  const Result<> flown = soak(std::chrono::duration<double>(*seconds), *seed);
  if (!flown) fmt::print(stderr, "{}\n", flown.error().message);
  return flown ? 0 : 1;
} catch (const tl::bad_expected_access<tellurion::Error>& fault) {
  fmt::print(stderr, "{}\n", fault.error().message);
  return 1;
}
