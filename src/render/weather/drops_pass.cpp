#include "render/weather/drops_pass.h"

#include "render/weather/drops_params.h"
#include "shaders/drops.vert.h"
#include "shaders/streak.frag.h"

namespace tellurion {
namespace {

constexpr int kLattices = 4;
constexpr double kCoarser = 2.6;  // Each lattice's size over the last one's.
constexpr int kCubesInReach = 3;
constexpr double kShutter = 1. / 48;  // Seconds.
constexpr double kFlutterSeconds = 40;

struct Fall {
  double scene::Environment::*amount;
  double metresPerSecond;
  double radius;    // In the nearest lattice. Further ones stand for several, and are larger.
  double inCube;    // At the heaviest.
  double exposure;  // As a share of kShutter.
  float opacity, flakiness;
};
constexpr std::array<Fall, 2> kFalls{{{&scene::Environment::rain, 8, 0.0011, 420, 1, 26, 0},
                                      {&scene::Environment::snow, 1.1, 0.0036, 560, 0.1, 2.2F, 1}}};

// East, north and up at one of a set of places 50 km apart. The air has moved so far since the
// epoch that axes which turned with the eye would sweep the drops along.
glm::dmat3 steadyAxes(const Ecef& eye) {
  return ecefFromLocal(placeWithNormal(glm::normalize(glm::round(glm::normalize(eye) * 128.0))));
}

bool isInView(const View& view, const glm::dvec3& fromEye, double radius) {
  const glm::dvec3 centre = fromEye * view.ecefFromView;
  const auto within = [&](double side, double low, double high) {
    return side - high * centre.z < radius * std::hypot(1, high) &&
           low * centre.z - side < radius * std::hypot(1, low);
  };
  return within(centre.x, view.low.x, view.high.x) && within(centre.y, view.low.y, view.high.y);
}

int seedOf(const glm::dvec3& cube, int lattice) {
  auto seed = static_cast<std::uint64_t>(lattice) + 1;
  for (int axis = 0; axis < 3; ++axis) {
    seed = (seed + static_cast<std::uint64_t>(std::llround(cube[axis]))) * 0x9e3779b97f4a7c15;
    seed ^= seed >> 29;
  }
  return static_cast<int>(seed >> 33);
}

// The cubes of one lattice that are in view.
std::vector<glsl::DropsParams> cubesOf(const SunFrame& frame, const Fall& fall, int lattice) {
  const View& view = frame.view();
  const scene::Wind& wind = frame.environment.wind;
  const glm::dmat3 axes = steadyAxes(view.eye);
  const double reach = kDropsReach / std::pow(kCoarser, kLattices - 1 - lattice);
  const double side = reach / kCubesInReach;
  const double falls = fall.metresPerSecond * (1 + 0.07 * (lattice - 1));
  const glm::dvec3 velocity(-wind.metresPerSecond * std::sin(wind.from.radians()),
                            -wind.metresPerSecond * std::cos(wind.from.radians()), -falls);
  const glm::dvec3 eye =
      (view.eye * axes - glm::dvec3(frame.windRun, -falls * frame.elapsed.count())) / side;

  // Fewer drops are each stronger, so that the quality does not change how heavy they look.
  const double share = std::array{0.5, 1.0, 1.6}[static_cast<std::size_t>(frame.scene.quality)];
  const double amount = frame.environment.*fall.amount;
  glsl::DropsParams params{
      .eyeFromCube = glm::mat3(axes * side),
      .blur = axes * velocity * kShutter * fall.exposure * std::pow(1.45, lattice),
      .radius = static_cast<float>(fall.radius * std::pow(1.62, lattice) * (0.7 + 0.3 * amount) /
                                   std::pow(share, 0.25)),
      .reach = static_cast<float>(reach),
      .count = static_cast<float>(fall.inCube * amount * share * (0.3 + 0.35 * lattice)),
      .opacity = fall.opacity,
      .flakiness = fall.flakiness,
      .flutter = static_cast<float>(glm::fract(frame.elapsed.count() / kFlutterSeconds))};
  const double spread = side * std::sqrt(0.75) + 0.25 * fall.flakiness;

  std::vector<glsl::DropsParams> cubes;
  constexpr int kAcross = 2 * kCubesInReach + 1;
  for (int i = 0; i < kAcross * kAcross * kAcross; ++i) {
    const glm::ivec3 step(i % kAcross, i / kAcross % kAcross, i / (kAcross * kAcross));
    const glm::dvec3 cube = glm::floor(eye) + glm::dvec3(step - kCubesInReach);
    const glm::dvec3 centre = axes * (cube + 0.5 - eye) * side;
    if (glm::length(centre) > reach + spread ||
        !isInView(view, centre, spread + 1.3 * glm::length(params.blur))) {
      continue;
    }
    params.eyeFromCube[3] = glm::vec4(axes * (cube - eye) * side, 1);
    params.seed = seedOf(cube, 2 * lattice + (fall.flakiness > 0));
    cubes.push_back(params);
  }
  return cubes;
}

}  // namespace

DropsPass::DropsPass(const gpu::Device& device)
    : pipeline_(device, {.vertex = kDropsVert,
                         .fragment = kStreakFrag,
                         .blocks = {glsl::FrameParams::layout(), glsl::DropsParams::layout()},
                         .depth = gpu::Depth::kTest,
                         .blend = gpu::Blend::kPremultiplied}) {}

void DropsPass::record(const SunFrame& frame) {
  gpu::CommandList& commands = frame.commands;
  pipeline_.bind(commands);
  pipeline_.use(commands, pipeline_.describe(commands, {{"frame", frame.scene.uniforms}}));
  for (int lattice = kLattices - 1; lattice >= 0; --lattice) {
    for (const Fall& fall : kFalls) {
      if (frame.environment.*fall.amount <= 0) continue;
      for (const glsl::DropsParams& cube : cubesOf(frame, fall, lattice)) {
        pipeline_.push(commands, cube);
        commands->draw(3 * static_cast<std::uint32_t>(std::ceil(cube.count)), 1, 0, 0);
      }
    }
  }
}

}  // namespace tellurion
