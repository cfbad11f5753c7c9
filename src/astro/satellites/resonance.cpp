// The part of terms.h that concerns the Earth's tesseral harmonics. F and G are Kaula's functions
// of the inclination and the eccentricity.
#include <cmath>

#include "astro/satellites/lanes.h"
#include "astro/satellites/teme.h"
#include "astro/satellites/terms.h"
#include "astro/satellites/wgs72.h"

namespace tellurion::astro {
namespace {

using Near = NearEarthTerms<double>;

constexpr double kStepMinutes = 720;
constexpr double kQ22 = 1.7891679e-6;  // The harmonics' sizes, by degree and order.

double scaleOf(const Near& near) {
  return 3 * std::pow(near.meanMotion / near.semiMajorAxis, 2);
}

std::vector<Resonance::Wave> dailyWaves(const Near& near) {
  constexpr double kQ31 = 2.1460748e-6, kQ33 = 2.2123015e-7;
  const double e2 = near.start.eccentricity * near.start.eccentricity;
  const double s = near.sinInclination, c = near.cosInclination;
  const double g200 = 1 + e2 * (-2.5 + 0.8125 * e2);
  const double g310 = 1 + 2 * e2;
  const double g300 = 1 + e2 * (-6 + 6.60937 * e2);
  const double f220 = 0.75 * (1 + c) * (1 + c);
  const double f311 = 0.9375 * s * s * (1 + 3 * c) - 0.75 * (1 + c);
  const double f330 = 1.875 * (1 + c) * (1 + c) * (1 + c);
  const double second = scaleOf(near), third = second / near.semiMajorAxis;
  return {{third * kQ31 * f311 * g310, 0, 1, 0.13130908},
          {2 * second * kQ22 * f220 * g200, 0, 2, 2 * 2.8843198},
          {3 * third * kQ33 * f330 * g300, 0, 3, 3 * 0.37448087}};
}

std::vector<Resonance::Wave> halfDailyWaves(const Near& near) {
  const double e = near.start.eccentricity;
  const auto fit = [e](double c0, double c1, double c2, double c3) {
    return c0 + e * (c1 + e * (c2 + e * c3));
  };
  const bool low = e <= 0.65;
  const double g201 = -0.306 - 0.440 * (e - 0.64);
  const double g211 =
      low ? fit(3.616, -13.247, 16.290, 0) : fit(-72.099, 331.819, -508.738, 266.724);
  const double g310 =
      low ? fit(-19.302, 117.390, -228.419, 156.591) : fit(-346.844, 1582.851, -2415.925, 1246.113);
  const double g322 = low ? fit(-18.9068, 109.7927, -214.6334, 146.5816)
                          : fit(-342.585, 1554.908, -2366.899, 1215.972);
  const double g410 = low ? fit(-41.122, 242.694, -471.094, 313.953)
                          : fit(-1052.797, 4758.686, -7193.992, 3651.957);
  const double g422 = low ? fit(-146.407, 841.880, -1629.014, 1083.435)
                          : fit(-3581.690, 16178.110, -24462.770, 12422.520);
  const double g520 = low          ? fit(-532.114, 3017.977, -5740.032, 3708.276)
                      : e <= 0.715 ? fit(1464.74, -4664.75, 3763.64, 0)
                                   : fit(-5149.66, 29936.92, -54087.36, 31324.56);
  const double g521 = e < 0.7 ? fit(-822.71072, 4568.6173, -8491.4146, 5337.524)
                              : fit(-51752.104, 218913.95, -309468.16, 146349.42);
  const double g532 = e < 0.7 ? fit(-853.666, 4690.25, -8624.77, 5341.4)
                              : fit(-40023.880, 170470.89, -242699.48, 115605.82);
  const double g533 = e < 0.7 ? fit(-919.2277, 4988.61, -9064.77, 5542.21)
                              : fit(-37995.780, 161616.52, -229838.20, 109377.94);

  const double s = near.sinInclination, c = near.cosInclination, s2 = s * s, c2 = c * c;
  const double f220 = 0.75 * (1 + 2 * c + c2), f221 = 1.5 * s2;
  const double f321 = 1.875 * s * (1 - 2 * c - 3 * c2), f322 = -1.875 * s * (1 + 2 * c - 3 * c2);
  const double f441 = 35 * s2 * f220, f442 = 39.375 * s2 * s2;
  const double f522 =
      9.84375 * s * (s2 * (1 - 2 * c - 5 * c2) + 0.33333333 * (-2 + 4 * c + 6 * c2));
  const double f523 =
      s * (4.92187512 * s2 * (-2 - 4 * c + 10 * c2) + 6.56250012 * (1 + 2 * c - 3 * c2));
  const double f542 = 29.53125 * s * (2 - 8 * c + c2 * (-12 + 8 * c + 10 * c2));
  const double f543 = 29.53125 * s * (-2 - 8 * c + c2 * (12 + 8 * c - 10 * c2));

  const double a = near.semiMajorAxis, scale = scaleOf(near);
  const double d22 = scale * kQ22, d32 = scale / a * 3.7393792e-7;
  const double d44 = 2 * scale / (a * a) * 7.3636953e-9;
  const double d52 = scale / (a * a * a) * 1.1428639e-7;
  const double d54 = 2 * scale / (a * a * a) * 2.1765803e-9;
  constexpr double kPhase22 = 5.7686396, kPhase32 = 0.95240898, kPhase44 = 1.8014998;
  constexpr double kPhase52 = 1.0508330, kPhase54 = 4.4108898;
  return {{d22 * f220 * g201, 2, 1, kPhase22}, {d22 * f221 * g211, 0, 1, kPhase22},
          {d32 * f321 * g310, 1, 1, kPhase32}, {d32 * f322 * g322, -1, 1, kPhase32},
          {d44 * f441 * g410, 2, 2, kPhase44}, {d44 * f442 * g422, 0, 2, kPhase44},
          {d52 * f522 * g520, 1, 1, kPhase52}, {d52 * f523 * g532, -1, 1, kPhase52},
          {d54 * f542 * g521, 1, 2, kPhase54}, {d54 * f543 * g533, -1, 2, kPhase54}};
}

// The resonant longitude less the mean anomaly, or the same of their rates.
double longitudeOffset(bool daily, double node, double perigee, double siderealTime) {
  return daily ? node + perigee - siderealTime : 2 * (node - siderealTime);
}

Resonance::Step stepAt(const Resonance& resonance, double minutes, double longitude,
                       double meanMotion) {
  Resonance::Step step{true, minutes, longitude, meanMotion, meanMotion + resonance.longitudeDrift};
  const double perigee = resonance.perigeeAtEpoch + resonance.perigeeRate * minutes;
  for (const Resonance::Wave& wave : resonance.waves) {
    const auto angle = sinCos(wave.perigees * perigee + wave.longitudes * longitude - wave.phase);
    step.motionRate += wave.size * angle.sin;
    step.motionAcceleration += wave.size * wave.longitudes * angle.cos * step.longitudeRate;
  }
  return step;
}

}  // namespace

std::optional<Resonance> resonanceOf(const Near& near, const MeanElements<double>& thirdBodyRates) {
  const double n = near.meanMotion;
  const bool daily = n > 0.0034906585 && n < 0.0052359877;
  const bool halfDaily = n >= 8.26e-3 && n <= 9.24e-3 && near.start.eccentricity >= 0.5;
  if (!daily && !halfDaily) return std::nullopt;
  const double sidereal = meanSiderealRadians(Utc(std::chrono::duration<double>(near.epoch)));
  return Resonance{.daily = daily,
                   .waves = daily ? dailyWaves(near) : halfDailyWaves(near),
                   .meanMotion = n,
                   .longitude = near.start.anomaly + longitudeOffset(daily, near.start.node,
                                                                     near.start.perigee, sidereal),
                   .longitudeDrift = near.anomalyRate + thirdBodyRates.anomaly - n +
                                     longitudeOffset(daily, near.nodeRate + thirdBodyRates.node,
                                                     near.perigeeRate + thirdBodyRates.perigee,
                                                     wgs72::kEarthRate),
                   .siderealTime = sidereal,
                   .perigeeAtEpoch = near.start.perigee,
                   .perigeeRate = near.perigeeRate};
}

Resonance::Outcome Resonance::after(double minutes, double node, double perigee, Step& step) const {
  if (!step.begun || minutes * step.minutes < 0 || std::abs(minutes) < std::abs(step.minutes))
    step = stepAt(*this, 0, longitude, meanMotion);
  const auto longitudeAfter = [&](double t) {
    return step.longitude + t * (step.longitudeRate + 0.5 * t * step.motionRate);
  };
  const auto motionAfter = [&](double t) {
    return step.meanMotion + t * (step.motionRate + 0.5 * t * step.motionAcceleration);
  };
  const double stride = std::copysign(kStepMinutes, minutes);
  while (std::abs(minutes - step.minutes) >= kStepMinutes)
    step = stepAt(*this, step.minutes + stride, longitudeAfter(stride), motionAfter(stride));
  const double rest = minutes - step.minutes;
  return {motionAfter(rest),
          longitudeAfter(rest) -
              longitudeOffset(daily, node, perigee, siderealTime + wgs72::kEarthRate * minutes)};
}

}  // namespace tellurion::astro
