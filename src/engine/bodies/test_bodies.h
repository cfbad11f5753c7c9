// Generated maps of other bodies.
#pragma once

#include "engine/test_inputs.h"
#include "geo/geodesic.h"

namespace tellurion {

inline constexpr double kMoonRadius = 1'737'400, kLunarDegree = kMoonRadius * kRadiansPerDegree;
inline constexpr Ellipsoid kMoon{kMoonRadius, 0};
inline constexpr LatLon kSite{Latitude(20), Longitude(30)};

class BodyTest : public InputTest {
 protected:
  // Of 401 × 401 cells in degrees, with the middle one on kSite. `height` takes metres east and
  // north of there, on the Moon.
  std::string lunarDem(const char* name, double cellMetres,
                       const std::function<double(double east, double north)>& height) {
    const double step = cellMetres / kLunarDegree;
    return writeRaster(folder / name,
                       {.width = 401,
                        .height = 401,
                        .crs = "IAU_2015:30100",
                        .transform = {{30 - 200.5 * step, step, 0, 20 + 200.5 * step, 0, -step}},
                        .value = [=](int x, int y, int) {
                          return height((x - 200) * cellMetres * std::cos(kSite.lat.radians()),
                                        (200 - y) * cellMetres);
                        }});
  }

  // Far below any sea level, where the Earth has the Red Sea's hinterland.
  std::string smoothMoon(double cellMetres) {
    return lunarDem("smooth.tif", cellMetres, [](double, double) { return -2000; });
  }

  static LatLon onMoon(double metres, double bearing) {
    return destination(kSite, {metres, Degrees(bearing)}, kMoon);
  }

  WarningSink warn = [this](const std::string& text) { warnings.push_back(text); };
};

}  // namespace tellurion
