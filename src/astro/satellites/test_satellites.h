// Made-up satellites, for tests and benchmarks.
#pragma once

#include <random>

#include "astro/satellites/elements.h"

namespace tellurion::astro {

inline constexpr Utc kTestEpoch = std::chrono::sys_days(std::chrono::year(2025) / 6 / 1);

// These two, as two-line elements.
inline constexpr std::string_view kTestTle =
    "LOW ONE\n"
    "1 90001U 25001A   25152.00000000  .00000000  00000-0  20000-3 0  9998\n"
    "2 90001  51.6000 120.0000 0005000  80.0000 200.0000 15.50000000    14\n"
    "HIGH ONE\n"
    "1 90002U 25002B   25152.00000000  .00000000  00000-0  00000-0 0  9995\n"
    "2 90002   0.0500  90.0000 0002000  30.0000 140.0000  1.00270000    18\n";

inline Elements lowOrbit() {
  return {90001,        kTestEpoch,  15.5,         0.0005, Degrees(51.6),
          Degrees(120), Degrees(80), Degrees(200), 2e-4};
}

inline Elements geostationary() {
  return {90002,       kTestEpoch,  1.0027,       0.0002, Degrees(0.05),
          Degrees(90), Degrees(30), Degrees(140), 0};
}

// Of each hundred, 85 are low, 5 geosynchronous, 2 like Molniya, 3 like GPS and 5 in transfer.
// Their epochs lie in the three days before kTestEpoch.
inline std::vector<Elements> madeUpCatalogue(std::uint32_t count) {
  std::mt19937 random(11);
  const auto between = [&](double least, double most) {
    return least + (most - least) * static_cast<double>(random()) / 0x1p32;
  };
  std::vector<Elements> all;
  for (std::uint32_t i = 0; i < count; ++i) {
    Elements one{.number = i + 1,
                 .epoch = kTestEpoch - between(0, 3) * std::chrono::days(1),
                 .node = Degrees(between(0, 360)),
                 .perigee = Degrees(between(0, 360)),
                 .meanAnomaly = Degrees(between(0, 360)),
                 .drag = between(0, 5e-4)};
    const auto shape = [&](double revolutions, double eccentricity, double inclination) {
      one.revolutionsPerDay = revolutions;
      one.eccentricity = eccentricity;
      one.inclination = Degrees(inclination);
    };
    const double kind = between(0, 100), a = between(0, 1), b = between(0, 1), c = between(0, 1);
    if (kind < 65) shape(14 + 1.6 * a, 0.003 * b, 40 + 60 * c);
    if (kind >= 65 && kind < 85) shape(12 + 2 * a, 0.07 * b, 20 + 80 * c);
    if (kind >= 85 && kind < 90) shape(0.99 + 0.02 * a, 0.002 * b, 15 * c * c);
    if (kind >= 90 && kind < 92) shape(2 + 0.01 * a, 0.6 + 0.13 * b, 62 + 3 * c);
    if (kind >= 92 && kind < 95) shape(1.7 + 0.45 * a, 0.01 * b, 54 + 11 * c);
    if (kind >= 95) shape(2.2 + 0.1 * a, 0.69 + 0.03 * b, 5 + 25 * c);
    all.push_back(one);
  }
  return all;
}

}  // namespace tellurion::astro
