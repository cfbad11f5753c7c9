// Made-up grounds, and a sight line that shares no code with the module.
#pragma once

#include <GeographicLib/Geocentric.hpp>
#include <GeographicLib/Geodesic.hpp>
#include <GeographicLib/GeodesicLine.hpp>
#include <GeographicLib/TransverseMercator.hpp>
#include <glm/glm.hpp>

#include <functional>
#include <random>

#include "analysis/ground.h"

namespace tellurion {

// A square grid around `middle`: in degrees, or in a transverse Mercator 3° off its meridian.
class MadeUpGround : public Ground {
 public:
  enum class Kind : std::uint8_t { kDegrees, kProjected };

  MadeUpGround(Kind kind, LatLon middle, int side, double metres,
               const std::function<float(int, int)>& height)
      : heights(side, side), kind_(kind), middle_(middle), metres_(metres), origin_(mapOf(middle)) {
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) heights.at(x, y) = height(x, y);
    }
  }

  Window extent() const override { return {0, 0, heights.width, heights.height}; }
  double cellMetres() const override { return metres_; }
  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const override {
    std::ranges::transform(places, cells.begin(), [&](LatLon place) { return cellOf(place); });
  }
  Result<> read(Window window, std::span<float> out, const std::stop_token&) const override {
    for (int y = 0; y < window.height; ++y) {
      std::copy_n(&heights.at(window.x, window.y + y), window.width,
                  &out[static_cast<std::size_t>(y) * window.width]);
    }
    return {};
  }

  glm::dvec2 cellOf(LatLon place) const {
    return (mapOf(place) - origin_) * glm::dvec2(1, -1) / metres_ + heights.width / 2.0;
  }
  LatLon placeOf(glm::dvec2 cell) const {
    const glm::dvec2 map = (cell - heights.width / 2.0) * metres_ * glm::dvec2(1, -1) + origin_;
    LatLon place = latLon(map.y / kMetresInADegree, map.x / kMetresInADegree);
    if (kind_ == Kind::kProjected) {
      GeographicLib::TransverseMercator::UTM().Reverse(middle_.lon.degrees - 3, map.x, map.y,
                                                       place.lat.degrees, place.lon.degrees);
    }
    return place;
  }

  // NaN where it is unknown.
  double heightAt(glm::dvec2 cell) const {
    const glm::dvec2 point = cell - 0.5;
    const double last = heights.width - 1;
    if (std::min(point.x, point.y) < -1e-6 || std::max(point.x, point.y) > last + 1e-6)
      return std::nan("");
    const glm::ivec2 at = glm::min(glm::ivec2(point), heights.width - 2);
    const glm::dvec2 t = point - glm::dvec2(at);
    const auto along = [&](int y) {
      return (1 - t.x) * heights.at(at.x, y) + t.x * heights.at(at.x + 1, y);
    };
    return (1 - t.y) * along(at.y) + t.y * along(at.y + 1);
  }

  struct Sampled {
    double clearance = 1e9;  // Over known ground, without the ends.
    bool crossesVoid = false;
  };
  // A chord in space, lifted by refraction's arc, against the ground at many points.
  Sampled sample(Geodetic from, Geodetic to, double refraction, int steps) const {
    const auto& earth = GeographicLib::Geocentric::WGS84();
    std::array<glm::dvec3, 2> ends{};
    for (int i = 0; i < 2; ++i) {
      const Geodetic& end = i == 0 ? from : to;
      earth.Forward(end.place.lat.degrees, end.place.lon.degrees, end.height.metres, ends[i].x,
                    ends[i].y, ends[i].z);
    }
    const double length = glm::distance(ends[0], ends[1]);
    Sampled sampled;
    for (int step = 1; step < steps; ++step) {
      const double t = 1.0 * step / steps;
      const glm::dvec3 point = glm::mix(ends[0], ends[1], t);
      LatLon place;
      double height = 0;
      earth.Reverse(point.x, point.y, point.z, place.lat.degrees, place.lon.degrees, height);
      const double ground = heightAt(cellOf(place));
      sampled.crossesVoid = sampled.crossesVoid || std::isnan(ground);
      sampled.clearance =
          std::fmin(sampled.clearance,
                    height + refraction * t * (1 - t) * length * length / (2 * 6378e3) - ground);
    }
    return sampled;
  }

  Raster<float> heights;

 private:
  static constexpr double kMetresInADegree = 111e3;

  glm::dvec2 mapOf(LatLon place) const {
    glm::dvec2 map = glm::dvec2(place.lon.degrees, place.lat.degrees) * kMetresInADegree;
    if (kind_ == Kind::kProjected) {
      GeographicLib::TransverseMercator::UTM().Forward(middle_.lon.degrees - 3, place.lat.degrees,
                                                       place.lon.degrees, map.x, map.y);
    }
    return map;
  }

  Kind kind_;
  LatLon middle_;
  double metres_;
  glm::dvec2 origin_;
};

// Hills of several sizes, roughened by up to `noise` metres in each cell.
inline std::function<float(int, int)> hills(double relief, double noise, unsigned seed = 1) {
  return [=, random = std::make_shared<std::mt19937>(seed)](int x, int y) {
    const double shape = std::sin(x / 37.0 + seed) * std::cos(y / 29.0) +
                         0.4 * std::sin((x + 2 * y) / 23.0) + 0.15 * std::cos((3 * x - y) / 17.0);
    return static_cast<float>(relief * (2 + shape) +
                              std::uniform_real_distribution<double>(0, noise)(*random));
  };
}

}  // namespace tellurion
