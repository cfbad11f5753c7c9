#include "worlds/gas_giant.h"

#include <glm/geometric.hpp>

#include <algorithm>

#include "geo/ellipsoid.h"
#include "worlds/dice.h"

namespace tellurion::worlds {
namespace {

constexpr int kFirstOctave = 2, kBeltSteps = 1024;

// How far the eddies of each octave carry the clouds, in their own widths.
constexpr std::array kStirring{0.025F, 0.09F, 0.17F, 0.19F, 0.15F,
                               0.1F,   0.07F, 0.05F, 0.04F, 0.04F};
static_assert(kStirring.size() == GasGiant::kLastOctave - kFirstOctave + 1);

struct Clouds {
  Paint zone, belt, pole, spot;
};
constexpr Clouds kAmmonia{{232, 220, 198}, {166, 116, 82}, {128, 122, 118}, {196, 108, 70}};
constexpr Clouds kHazy{{228, 210, 164}, {186, 154, 104}, {140, 138, 122}, {240, 232, 212}};
constexpr Clouds kMethane{{150, 194, 226}, {66, 112, 190}, {84, 126, 172}, {40, 68, 140}};

// Moves each point along the contours of a noise, which folds the belts without tearing them.
TELLURION_WIDEST void stir(Strip& strip, const noise::Lattice lattice, float reach, float shade) {
  for (int i = 0, count = strip.padded(); i < count; ++i) {
    const noise::SlopedValue eddy = noise::slopedSimplex(strip.skewedCell(lattice, i));
    const noise::Float3 up = strip.up(i), slope = eddy.slope;
    const float step = reach * strip.fields[kRugged][i];
    strip.fields[kTone][i] += shade * eddy.value;
    strip.place(i, up.x + step * (up.y * slope.z - up.z * slope.y),
                up.y + step * (up.z * slope.x - up.x * slope.z),
                up.z + 0.6F * step * (up.x * slope.y - up.y * slope.x));
  }
}

}  // namespace

GasGiant::GasGiant(const astro::CelestialBody& body) {
  Dice dice(body.seed.value_or(0), 2);
  const bool warm = dice.chance(0.6);
  const Clouds& clouds = body.ellipsoid.equatorialRadius < 35e6 ? kMethane
                         : warm                                 ? kAmmonia
                                                                : kHazy;
  spot_ = clouds.spot;
  std::vector<float> darkness(kBeltSteps, 0.42F);
  for (const int bands : {15, 37, 90, 230}) {
    std::vector<float> values(bands + 2);
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = bands == 15 ? dice.about(i % 2 == 0 ? 0.26F : -0.26F, 0.2F)
                              : dice.about(0, 1.3F / std::sqrt(static_cast<float>(bands)));
    }
    for (int i = 0; i < kBeltSteps; ++i) {
      const float at = static_cast<float>(i * bands) / kBeltSteps;
      const auto band = static_cast<std::size_t>(at);
      darkness[i] += mix(values[band], values[band + 1], ramp(0.25F, 0.75F, at - std::floor(at)));
    }
  }
  for (int i = 0; i < kBeltSteps; ++i) {
    const float north = std::abs(2 * static_cast<float>(i) / kBeltSteps - 1);
    belts_.push_back(mix(mix(clouds.zone, clouds.belt, std::clamp(darkness[i], -0.15F, 1.2F)),
                         clouds.pole, 0.75F * ramp(0.62F, 1, north)));
  }
  for (int octave = kFirstOctave; octave <= kLastOctave; ++octave) {
    eddies_.emplace_back(dice.bits(), kRadiusShift - octave);
  }
  for (int i = 0; i < 9; ++i) {
    const double lat = i == 0 ? dice.between(-28, -14) : dice.between(-55, 55);
    const double lon = dice.between(-180, 180);
    storms_.push_back({upAt(latLon(lat, lon)), i == 0 ? 0.2 : dice.between(0.04, 0.08),
                       dice.between(4, 7) * (lat > 0 ? 1 : -1)});
  }
}

void GasGiant::paint(Strip& strip, double octaves, Lanes<std::uint32_t>& colours) const {
  constexpr double kOval = 1.7;
  auto& fields = strip.fields;
  for (int i = 0; i < strip.padded(); ++i) {
    glm::dvec3 point(strip.upX[i], strip.upY[i], strip.upZ[i]);
    fields[kTone][i] = fields[kEjecta][i] = 0;
    for (const Storm& storm : storms_) {
      if (glm::dot(point, storm.centre) < 1 - storm.radius * storm.radius) continue;
      const glm::dvec3 east = glm::normalize(glm::dvec3(-storm.centre.y, storm.centre.x, 0));
      const glm::dvec3 north = glm::cross(storm.centre, east);
      const double x = glm::dot(point, east), y = kOval * glm::dot(point, north);
      const auto away = static_cast<float>(std::hypot(x, y) / storm.radius);
      const double turn = storm.twist * ramp(1, 0, away);
      point += east * (x * std::cos(turn) - y * std::sin(turn) - x) +
               north * ((x * std::sin(turn) + y * std::cos(turn) - y) / kOval);
      fields[kEjecta][i] += ramp(0.6F, 0.35F, away) * (&storm == storms_.data() ? 1.0F : -1.0F);
    }
    strip.place(i, point.x, point.y, point.z);
    // Jets are calm in their middles, and rough where they shear.
    fields[kRugged][i] = 0.6F + 0.4F * std::sin(23 * strip.upZ[i]) * std::cos(7 * strip.upZ[i]);
  }
  // The finest first, so that the larger eddies draw them out.
  for (int octave = std::min(static_cast<int>(octaves), kLastOctave); octave >= kFirstOctave;
       --octave) {
    const float weight = static_cast<float>(std::min(octaves - octave, 1.0));
    const float reach = std::ldexp(kStirring[octave - kFirstOctave], -octave);
    stir(strip, eddies_[octave - kFirstOctave], weight * reach, weight * 0.025F);
  }
  for (int i = 0; i < strip.count; ++i) {
    const float at = std::clamp((strip.upZ[i] + 1) / 2, 0.0F, 1.0F) * (kBeltSteps - 1.01F);
    const auto step = static_cast<std::size_t>(at);
    const float storm = fields[kEjecta][i];
    const Paint belt = mix(belts_[step], belts_[step + 1], at - std::floor(at));
    const Paint cloud =
        mix(belt, storm > 0 ? spot_ : Paint(240, 238, 230), 0.75F * atMost(std::abs(storm), 1));
    colours[i] = (cloud * (1 + fields[kTone][i])).packed();
  }
}

}  // namespace tellurion::worlds
