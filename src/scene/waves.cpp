#include "scene/waves.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <complex>
#include <numbers>
#include <random>

namespace tellurion::scene {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kGravity = 9.81;
constexpr int kNoiseSize = 256;

// Every sea is made of the same ladder of wavelengths, each with its own fixed speed. The wind sets
// only their heights, so a change of wind never moves a crest.
constexpr double kLongestMetres = 640, kRung = 2.15;

using Complex = std::complex<float>;
using Row = std::array<Complex, kNoiseSize>;

// The energy of the wave that has so many crests across the noise and down it.
double energyAt(int across, int down) {
  const double number = std::hypot(across, down);
  const double rungs = std::log(number / kWavesAcrossNoise) / std::log(kRung);
  if (std::abs(rungs) >= 0.75) return 0;
  const double band = std::cos(rungs / 0.75 * kTurn / 4), ahead = across / number;
  return band * band * std::pow(ahead, 3) / (number * number);
}

Image makeNoise() {
  constexpr int kMost = 2 * kWavesAcrossNoise;
  Row circle;
  for (int i = 0; i < kNoiseSize; ++i) circle[i] = std::polar(1.0, kTurn * i / kNoiseSize);
  const auto wave = [&](int crests, int texel) {
    return circle[crests * texel & (kNoiseSize - 1)];
  };

  // A Fourier sum with random phases, down the columns and then along the rows.
  std::minstd_rand random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the sea is always the same.
  std::vector<Row> columns(kMost), slopes(kMost);
  double energy = 0;
  for (int across = 1; across < kMost; ++across) {
    for (int down = -kMost; down <= kMost; ++down) {
      const double share = energyAt(across, down);
      energy += share;
      const Complex start =
          circle[random() / 7 % kNoiseSize] * static_cast<float>(std::sqrt(share));
      const Complex tilted = start * Complex(0, static_cast<float>(down) / kWavesAcrossNoise);
      for (int y = 0; share > 0 && y < kNoiseSize; ++y) {
        columns[across][y] += start * wave(down, y);
        slopes[across][y] += tilted * wave(down, y);
      }
    }
  }
  const auto scale = static_cast<float>(127.5 / kWaveNoiseRange / std::sqrt(energy / 2));
  const auto byte = [&](float value) {
    return static_cast<std::uint8_t>(std::clamp(128 + value * scale, 0.0F, 255.0F));
  };
  Image noise(kNoiseSize, kNoiseSize);
  for (int y = 0; y < kNoiseSize; ++y) {
    for (int x = 0; x < kNoiseSize; ++x) {
      Complex z, slope;
      for (int across = 1; across < kMost; ++across) {
        z += columns[across][y] * wave(across, x);
        slope += slopes[across][y] * wave(across, x);
      }
      noise.at(x, y) = {byte(z.real()), byte(z.imag()), byte(slope.real()), byte(slope.imag())};
    }
  }
  return noise;
}

// Bilinear, as a sampler reads it.
std::complex<double> noiseAt(glm::dvec2 uv) {
  const glm::dvec2 texel = uv * double{kNoiseSize} - 0.5, rest = glm::fract(texel);
  const auto at = [&](int x, int y) {
    const glm::ivec2 cell = (glm::ivec2(glm::floor(texel)) + glm::ivec2(x, y)) & (kNoiseSize - 1);
    const Rgba value = waveNoise().at(cell.x, cell.y);
    return (glm::dvec2(value.r, value.g) / 127.5 - 1.0) * kWaveNoiseRange;
  };
  const glm::dvec2 z =
      glm::mix(glm::mix(at(0, 0), at(1, 0), rest.x), glm::mix(at(0, 1), at(1, 1), rest.x), rest.y);
  return {z.x, z.y};
}

// A value on a lattice that differs for each rung. `presence` fades to 0 before the value jumps.
double snapped(double value, double step, double offset, double fade, double& presence) {
  const double steps = value / step + offset, nearest = std::round(steps);
  presence *= glm::smoothstep(0.0, fade, 0.5 - std::abs(steps - nearest));
  return (nearest - offset) * step;
}

// No one chart covers a globe, and a turning chart would sweep distant waves along. So each train
// lies on a plane that is fixed for a region and a sector of the wind. Its `metres` is left as how
// far it is from giving way to the next such plane, from 0 to 1.
WaveTrain trainOn(int rung, LatLon place, Degrees wind, double seconds) {
  const glm::dvec3 up = upAt(place);
  const glm::dvec3 east(-std::sin(place.lon.radians()), std::cos(place.lon.radians()), 0);
  const glm::dvec3 north = glm::cross(up, east);
  const glm::dvec3 downwind = -east * std::sin(wind.radians()) - north * std::cos(wind.radians());

  const double offset = glm::fract(0.13 + rung * std::numbers::phi);
  double presence = 1;
  glm::dvec3 normal;
  for (int i = 0; i < 3; ++i) normal[i] = snapped(up[i], 0.25, offset + 0.3 * i, 0.06, presence);
  normal = glm::normalize(normal);
  const glm::dvec3 first = glm::normalize(glm::cross(normal, glm::dvec3(0.31, 0.17, 1)));
  const glm::dvec3 second = glm::cross(normal, first);
  constexpr int kSectors = 6;
  const double angle = snapped(std::atan2(glm::dot(downwind, second), glm::dot(downwind, first)),
                               kTurn / kSectors, offset, 0.12, presence);
  const glm::dvec3 along = first * std::cos(angle) + second * std::sin(angle);
  const glm::dvec3 aside = glm::cross(normal, along);

  // In deep water a group of waves moves half as fast as its crests. So the noise drifts at that
  // speed, and turning z carries the crests through it.
  const double wavelength = kLongestMetres / std::pow(kRung, rung);
  const double periods = seconds * std::sqrt(kGravity / (kTurn * wavelength));
  const double side = wavelength * kWavesAcrossNoise;
  const Ecef foot = kWgs84.pointWithNormal(up);
  const glm::dvec2 metres(glm::dot(foot, along) - periods * wavelength / 2, glm::dot(foot, aside));
  const double phase = -kTurn * glm::fract(periods / 2);
  return {wavelength, presence, glm::fract(metres / side + offset),
          glm::dmat2(glm::dot(east, along), glm::dot(east, aside), glm::dot(north, along),
                     glm::dot(north, aside)) /
              side,
          glm::dvec2(std::cos(phase), std::sin(phase))};
}

}  // namespace

const Image& waveNoise() {
  static const Image kNoise = makeNoise();
  return kNoise;
}

double significantWaveMetres(const Environment& environment) {
  // Pierson and Moskowitz's fully developed sea, which no storm lasts long enough to pass 14 m.
  const double wind = environment.wind.metresPerSecond;
  return environment.sea.waveMetres.value_or(std::min(0.21 * wind * wind / kGravity, 14.0));
}

Waves wavesAround(LatLon place, const Environment& environment, Seconds elapsed) {
  Waves waves{.significantMetres = significantWaveMetres(environment)};
  // Cox and Munk's slopes (1954), going to a mirror in a flat calm.
  const double wind = environment.wind.metresPerSecond;
  waves.meanSquareSlope = 0.003 * std::min(wind, 1.0) + 0.00512 * wind;

  const Degrees across(environment.wind.from.degrees + 90);  // So that they streak downwind.
  waves.gusts = {trainOn(2, place, across, elapsed.count() / 4),
                 trainOn(-1, place, across, elapsed.count() / 8)};
  waves.froth = trainOn(8, place, across, elapsed.count() / 12);

  const double peak = std::clamp(22 * waves.significantMetres, 1.0, kLongestMetres / kRung);
  const auto firstRung = static_cast<int>(std::log(kLongestMetres / peak) / std::log(kRung));
  // The waves near the peak make up the height. The shorter ones share the wind's slopes.
  std::array<double, Waves::kTrains> swell{}, chop{};
  double swellSum = 0, chopSum = 0;
  for (int i = 0; i < Waves::kTrains; ++i) {
    WaveTrain& train = waves.trains[i];
    train = trainOn(firstRung + i, place, environment.wind.from, elapsed.count());
    const double ratio = train.wavelength / peak;
    const double variance = train.metres * train.metres * std::pow(train.wavelength / kTurn, 2) *
                            std::exp(-1.25 * ratio * ratio) *
                            (1 - glm::smoothstep(1.5, kRung, ratio));
    const double nearPeak = std::exp(-0.3 / ratio);
    swellSum += swell[i] = variance * nearPeak;
    chopSum += chop[i] = variance * (1 - nearPeak) * waves.meanSquareSlope / 9;
  }
  const double wanted = std::pow(waves.significantMetres / 4, 2);
  const double chopScale = chopSum > wanted ? wanted / chopSum : 1;
  const double swellScale = std::max(wanted - chopSum, 0.0) / std::max(swellSum, 1e-12);
  for (int i = 0; i < Waves::kTrains; ++i) {
    waves.trains[i].metres = std::sqrt(swell[i] * swellScale + chop[i] * chopScale);
  }
  return waves;
}

double Waves::heightAt(glm::dvec2 metres, double depthMetres) const {
  double height = 0;
  for (const WaveTrain& train : std::span(trains).first(kRaisedTrains)) {
    const std::complex<double> z = noiseAt(train.uv + train.uvFromMetres * metres) *
                                   std::complex(train.turn.x, train.turn.y) * train.metres;
    // Stokes's second order sharpens the crests, on which the shorter waves then crowd.
    height += z.real() + 0.75 * kTurn / train.wavelength * (z * z).real();
    metres +=
        glm::transpose(train.uvFromMetres)[0] * (train.wavelength * kWavesAcrossNoise * z.imag());
  }
  const double room = std::clamp(depthMetres / (2 * significantMetres + 1e-3), 0.0, 1.0);
  return height * room * (2 - room);
}

WavePoint seaSurfaceAt(const Settings& settings, LatLon place, Time time, double spanMetres,
                       double depthMetres) {
  const Environment environment = environmentAt(settings, time);
  const Waves waves = wavesAround(place, environment, time - settings.epoch);
  const auto rise = [&](glm::dvec2 towards) {
    const glm::dvec2 half = towards * spanMetres / 2.0;
    return (waves.heightAt(half, depthMetres) - waves.heightAt(-half, depthMetres)) / spanMetres;
  };
  return {MslHeight(environment.sea.levelMetres + waves.heightAt({0, 0}, depthMetres)),
          {rise({1, 0}), rise({0, 1})}};
}

}  // namespace tellurion::scene
