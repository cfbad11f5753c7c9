#include "astro/satellites/passes.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "astro/earth_sky.h"
#include "astro/satellites/lanes.h"
#include "astro/satellites/teme.h"
#include "astro/satellites/wgs72.h"
#include "geo/ellipsoid.h"

namespace tellurion::astro {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr std::chrono::hours kSunStep{6};
constexpr Seconds kPrecision{0.01}, kFaultStep{120}, kLightStep{30};
constexpr Degrees kLeastStep{0.05};
constexpr double kEarthRadiansPerSecond = wgs72::kEarthRate / 60;

// Over the turning Earth, with room for what drag and the Moon add.
double greatestSpeed(const Elements& elements) {
  const double e = elements.eccentricity, apogee = wgs72::kRadiusMetres + elements.apogeeMetres();
  const double atPerigee =
      wgs72::kTurn / elements.period().count() * apogee / std::sqrt((1 - e) * (1 + e));
  return 1.1 * (std::min(atPerigee, 11'200.0) + kEarthRadiansPerSecond * apogee);
}

// The time at which `holds` changes, on the side where it holds.
template <class Test>
Utc edgeBetween(Utc holding, Utc failing, const Test& holds) {
  while (abs(holding - failing) > kPrecision) {
    const Utc middle = holding + (failing - holding) / 2;
    (holds(middle) ? holding : failing) = middle;
  }
  return holding;
}

}  // namespace

class PassFinder::Search {
 public:
  Search(const PassFinder& finder, const Elements& elements)
      : site_(finder), sgp4_(elements), speed_(greatestSpeed(elements)) {}

  // Each step is too short for the satellite to reach the mask's edge.
  FoundPasses run() {
    Sample last{};
    for (Utc time = site_.start_;;) {
      const Sample now = sampleAt(time);
      if (now.fault != OrbitFault::kNone && found_.fault == OrbitFault::kNone)
        std::tie(found_.fault, found_.faultTime) = std::pair(now.fault, time);
      if (now.inSight != last.inSight && time > site_.start_) {
        const Sample& hidden = now.inSight ? last : now;
        const Utc edge = edgeBetween(now.inSight ? time : last.time, hidden.time,
                                     [&](Utc then) { return sampleAt(then).inSight; });
        spell_.push_back(sampleAt(edge));
        spell_.back().cut = hidden.fault != OrbitFault::kNone;
      }
      if (now.inSight) {
        spell_.push_back(now);
        spell_.back().cut = time == site_.start_ || time == site_.end_;
      }
      if (!spell_.empty() && (!now.inSight || time == site_.end_)) endSpell();
      if (now.elevation < site_.floor_ || time == site_.end_) endPass();
      if (time == site_.end_) return std::move(found_);
      last = now;
      time = std::min(time + stepAfter(now), site_.end_);
    }
  }

 private:
  struct Sample {
    Utc time;
    OrbitFault fault;
    glm::dvec3 position;  // In TEME.
    SinCos<double> sidereal;
    Degrees azimuth, elevation{-90};  // The azimuth is left out where the mask cannot matter.
    double range;
    bool inSight, cut;
  };

  glm::dvec3 localOf(const glm::dvec3& teme, SinCos<double> sidereal) const {
    const Ecef fixed(sidereal.cos * teme.x + sidereal.sin * teme.y,
                     sidereal.cos * teme.y - sidereal.sin * teme.x, teme.z);
    return (fixed - site_.eye_) * site_.ecefFromLocal_;
  }

  Sample sampleAt(Utc time) {
    const Propagated now = sgp4_.at(time);
    Sample sample{time, now.fault, now.state.position.xyz};
    if (!now) return sample;
    sample.sidereal =
        sinCos(site_.siderealAtStart_ + kEarthRadiansPerSecond * (time - site_.start_).count());
    const glm::dvec3 local = localOf(sample.position, sample.sidereal);
    sample.range = glm::length(local);
    sample.elevation =
        Degrees::fromRadians(std::asin(std::clamp(local.z / sample.range, -1.0, 1.0)));
    if (sample.elevation < site_.floor_) return sample;
    const double azimuth = Degrees::fromRadians(std::atan2(local.x, local.y)).degrees;
    sample.azimuth = Degrees(azimuth < 0 ? azimuth + 360 : azimuth);
    sample.inSight = sample.elevation >= site_.mask_.at(sample.azimuth);
    return sample;
  }

  Seconds stepAfter(const Sample& now) const {
    if (now.fault != OrbitFault::kNone) return kFaultStep;
    const double leeway = now.elevation < site_.floor_
                              ? site_.mask_.lowest().degrees - now.elevation.degrees
                              : site_.mask_.leeway(now.azimuth, now.elevation).degrees;
    const Degrees turn(std::clamp(leeway, kLeastStep.degrees, 90.0));
    return std::max(Seconds(now.range * sinCos(turn.radians()).sin / speed_), kPrecision);
  }

  Look lookOf(const Sample& sample) const {
    const double place = (sample.time - site_.start_) / kSunStep;
    const auto before = static_cast<std::size_t>(place);
    const glm::dvec3 sun = glm::mix(site_.suns_.at(before), site_.suns_.at(before + 1),
                                    place - static_cast<double>(before));
    const glm::dvec3 toSun = glm::normalize(sun - sample.position);
    const bool shaded = glm::dot(sample.position, toSun) < 0 &&
                        glm::length(glm::cross(sample.position, toSun)) < kWgs84.equatorialRadius;
    return {sample.time,
            sample.azimuth,
            sample.elevation,
            sample.range,
            !shaded,
            Degrees::fromRadians(std::asin(glm::normalize(localOf(sun, sample.sidereal)).z)),
            sample.cut};
  }

  // By golden sections, between the neighbours of the highest sample.
  Sample summitOfSpell() {
    constexpr double kGolden = 0.3819660112501051;
    const auto highest = std::ranges::max_element(spell_, {}, &Sample::elevation);
    Utc low = (highest == spell_.begin() ? highest : highest - 1)->time;
    Utc high = (highest + 1 == spell_.end() ? highest : highest + 1)->time;
    Sample best = *highest;
    while (high - low > 2 * kPrecision) {
      const bool later = high - best.time > best.time - low;
      const Sample tried = sampleAt(best.time + kGolden * ((later ? high : low) - best.time));
      if (tried.inSight && tried.elevation > best.elevation) {
        (later ? low : high) = std::exchange(best, tried).time;
      } else {
        (later ? high : low) = tried.time;
      }
    }
    return best;
  }

  void addLight(const Pass::Spell& spell) {
    const auto lookAt = [&](Utc time) { return lookOf(sampleAt(time)); };
    const auto shows = [](const Look& look) {
      return look.sunlit && look.sunElevation < kDarkSunElevation;
    };
    const auto edgeOf = [&](const Look& a, const Look& b, const auto& holds) {
      return edgeBetween(holds(a) ? a.time : b.time, holds(a) ? b.time : a.time,
                         [&](Utc time) { return holds(lookAt(time)); });
    };
    for (Look last = spell.rise; last.time < spell.set.time;) {
      const Look now = lookAt(std::min(last.time + kLightStep, spell.set.time));
      const auto partWhere = [&](const auto& holds) {
        const Utc edge = holds(last) != holds(now) ? edgeOf(last, now, holds) : now.time;
        return std::pair(holds(last) ? last.time : edge, holds(now) ? now.time : edge);
      };
      const auto [litFrom, litUntil] = partWhere([](const Look& look) { return look.sunlit; });
      sunlit_ += litUntil - litFrom;
      inSight_ += now.time - last.time;
      if (shows(last) || shows(now)) {
        const auto [from, until] = partWhere(shows);
        pass_.visible = {pass_.visible ? pass_.visible->first : from, until};
      }
      last = now;
    }
  }

  void endSpell() {
    const Look summit = lookOf(summitOfSpell());
    if (pass_.spells.empty() || summit.elevation > pass_.culmination.elevation)
      pass_.culmination = summit;
    pass_.spells.push_back({lookOf(spell_.front()), lookOf(spell_.back())});
    addLight(pass_.spells.back());
    spell_.clear();
  }

  void endPass() {
    if (pass_.spells.empty()) return;
    pass_.sunlitShare = inSight_.count() > 0       ? sunlit_ / inSight_
                        : pass_.culmination.sunlit ? 1
                                                   : 0;
    found_.passes.push_back(std::exchange(pass_, {}));
    sunlit_ = inSight_ = {};
  }

  const PassFinder& site_;
  Sgp4 sgp4_;
  double speed_;
  FoundPasses found_;
  Pass pass_;
  Seconds sunlit_{}, inSight_{};  // In that pass.
  std::vector<Sample> spell_;
};

PassFinder::PassFinder(const Geodetic& site, SkyMask mask, Degrees floor, Utc start, Utc end)
    : eye_(kWgs84.toEcef(site)),
      ecefFromLocal_(ecefFromLocal(site.place)),
      mask_(std::move(mask)),
      floor_(std::min(floor, mask_.lowest())),
      start_(start),
      end_(std::max(start, end)),
      siderealAtStart_(meanSiderealRadians(start)) {
  for (Utc time = start; time <= end_ + 2 * kSunStep; time += kSunStep)
    suns_.push_back((fixedFromTeme(time).inverse() * Vector<Fixed>{earthSkyAt(time).sun}).xyz);
}

FoundPasses PassFinder::passesOf(const Elements& elements) const {
  return Search(*this, elements).run();
}

}  // namespace tellurion::astro
