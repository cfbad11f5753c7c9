#pragma once

#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>
#include <random>

#include "astro/atmosphere.h"

namespace tellurion {

// Follows light back from the eye through every order of scattering and reflection, at random. It
// shares no code and no approximation with the tables.
class PathTracer {
 public:
  // The planet's centre is the origin.
  PathTracer(const Atmosphere& air, double radius, const glm::dvec3& sun, int channel)
      : air_(air), radius_(radius), sun_(sun), channel_(channel) {}

  // As a share of the Sun's irradiance.
  double radiance(const glm::dvec3& eye, const glm::dvec3& ray, int paths) {
    const Walk first = walk(eye, ray);
    double sum = 0;
    for (int i = 0; i < paths; ++i) sum += follow(first, ray, (i + uniform()) / paths);
    return sum / paths;
  }

 private:
  static constexpr double kPi = std::numbers::pi;

  struct Walk {
    struct Stop {
      glm::dvec3 point;
      double chance;  // That light from ahead was last turned here or nearer.
    };
    std::vector<Stop> stops;
    bool grounded = false;  // Then the last stop is on the ground.
    double through = 1;
  };

  double uniform() { return std::generate_canonical<double, 32>(random_); }
  double rayleighAt(double h) const {
    return air_.rayleigh[channel_] * std::exp(-h / air_.rayleighScaleMetres);
  }
  double mieAt(double h) const { return air_.mie[channel_] * std::exp(-h / air_.mieScaleMetres); }

  Walk walk(glm::dvec3 point, const glm::dvec3& ray, bool listed = true) const {
    Walk result;
    const double top = radius_ + air_.topMetres;
    const double along = glm::dot(point, ray);
    const double missed = glm::dot(point, point) - along * along;
    if (missed > top * top) return result;
    result.grounded = along < 0 && missed < radius_ * radius_;
    const double end = result.grounded ? -along - std::sqrt(radius_ * radius_ - missed)
                                       : -along + std::sqrt(top * top - missed);
    double chance = 0;
    for (double gone = std::max(0.0, -along - std::sqrt(top * top - missed)); gone < end;) {
      const glm::dvec3 here = point + ray * gone;
      const double steepness = std::abs(glm::dot(here, ray)) / glm::length(here) + 0.03;
      const double step =
          std::min({end - gone, 20e3, (250 + 0.15 * (glm::length(here) - radius_)) / steepness});
      const glm::dvec3 middle = here + ray * (step / 2);
      const double h = glm::length(middle) - radius_;
      const double ozone =
          std::max(0.0, 1 - std::abs(h - air_.ozoneMetres) / air_.ozoneHalfWidthMetres);
      const double rayleigh = rayleighAt(h);
      const double mie = mieAt(h);
      const double extinction = rayleigh + mie / air_.mieAlbedo + air_.ozone[channel_] * ozone;
      const double left = result.through * std::exp(-extinction * step);
      chance += (result.through - left) * (rayleigh + mie) / extinction;
      result.through = left;
      if (listed) result.stops.push_back({middle, chance});
      gone += step;
    }
    if (result.grounded && listed) {
      result.stops.push_back({glm::normalize(point + ray * end) * (radius_ + 0.01),
                              chance + result.through * air_.groundAlbedo});
    }
    return result;
  }

  double sunlightAt(const glm::dvec3& point) const {
    const Walk toSun = walk(point, sun_, false);
    return toSun.grounded ? 0 : toSun.through;
  }

  glm::dvec3 turned(const glm::dvec3& axis, double cosine) {
    const glm::dvec3 first = glm::normalize(glm::cross(axis, glm::dvec3(0.48, 0.6, 0.64)));
    const double angle = 2 * kPi * uniform();
    return axis * cosine + (first * std::cos(angle) + glm::cross(axis, first) * std::sin(angle)) *
                               std::sqrt(std::max(1 - cosine * cosine, 0.0));
  }

  double follow(Walk path, glm::dvec3 ray, double pick) {
    const double g = air_.mieAsymmetry;
    const auto rayleighOverEven = [](double c) { return 0.75 * (1 + c * c); };
    const auto mieOverGreenstein = [&](double c) { return 1.5 * (1 + c * c) / (2 + g * g); };
    double light = 0;
    for (double weight = 1; !path.stops.empty() && weight > 0.002; pick = uniform()) {
      const auto stop = std::ranges::lower_bound(path.stops, pick * path.stops.back().chance, {},
                                                 &Walk::Stop::chance);
      weight *= path.stops.back().chance;
      const glm::dvec3 point = stop->point;
      const glm::dvec3 up = glm::normalize(point);
      if (path.grounded && stop + 1 == path.stops.end()) {
        light += weight * sunlightAt(point) * std::max(glm::dot(up, sun_), 0.0) / kPi;
        ray = turned(up, std::sqrt(uniform()));
      } else {
        const double h = glm::length(point) - radius_;
        const double mie = mieAt(h) / (mieAt(h) + rayleighAt(h));
        const double c = glm::dot(ray, sun_);
        const double greenstein = (1 - g * g) / std::pow(1 + g * g - 2 * g * c, 1.5);
        light += weight * sunlightAt(point) / (4 * kPi) *
                 std::lerp(rayleighOverEven(c), greenstein * mieOverGreenstein(c), mie);
        double cosine = 2 * uniform() - 1;
        if (uniform() < mie) {
          cosine = (1 + g * g - std::pow((1 - g * g) / (1 + g * cosine), 2)) / (2 * g);
          weight *= mieOverGreenstein(cosine);
        } else {
          weight *= rayleighOverEven(cosine);
        }
        ray = turned(ray, cosine);
      }
      path = walk(point, ray);
    }
    return light;
  }

  Atmosphere air_;
  double radius_;
  glm::dvec3 sun_;
  int channel_;
  std::mt19937 random_{7};
};

}  // namespace tellurion
