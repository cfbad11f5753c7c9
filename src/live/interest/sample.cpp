#include "live/interest/sample.h"

#include <glm/geometric.hpp>

#include "geo/geodesic.h"
#include "scene/animation.h"
#include "scene/json/values.h"
#include "scene/shareable.h"

namespace tellurion::live {
namespace {

constexpr double kCourseSteps = 0x1p24;
constexpr double kFastest = 1e9;
constexpr double kLongestParabolaMetres = 2000;

}  // namespace

scene::Position Sample::at(scene::Time then, const Ellipsoid& on) const {
  const double metres = metresPerSecond * (then - time).count();
  if (metres == 0) return position;
  return {destination(position.place, {metres, course}, on), position.height};
}

void Sample::write(WireWriter& out) const {
  writePosition(out, position);
  const bool directed = metresPerSecond != 0 || course.degrees != 0;
  out.fixed(directed, 1);
  if (!directed) return;
  out.single(std::clamp(metresPerSecond, -kFastest, kFastest));
  out.fixed(
      static_cast<std::uint64_t>(std::llround(std::fmod(course.degrees, 360) / 360 * kCourseSteps)),
      3);
}

Sample Sample::read(WireReader& in, scene::Time time) {
  Sample sample{time, readPosition(in)};
  if (in.fixed(1) == 0) return sample;
  sample.metresPerSecond = std::clamp(in.single(), -kFastest, kFastest);
  sample.course = Degrees(static_cast<double>(in.fixed(3)) * 360 / kCourseSteps);
  return sample;
}

Prediction Prediction::of(const Sample& sample, scene::Time now, const Ellipsoid& on) {
  const EllipsoidHeight height(sample.position.height.metres);
  Prediction path{sample.time, on.toEcef({sample.position.place, height})};
  if (sample.metresPerSecond == 0) return path;

  if (std::abs(sample.metresPerSecond * (now - sample.time).count()) > kLongestParabolaMetres) {
    const auto pointAt = [&](double seconds) {
      return on.toEcef({sample.at(now + scene::Seconds(seconds), on).place, height});
    };
    path = {now, pointAt(0), (pointAt(0.5) - pointAt(-0.5))};
  } else {
    const glm::dmat3 axes = ecefFromLocal(sample.position.place);
    // The speed is over the ellipsoid, so aloft it is a little greater.
    path.velocity = (axes[0] * std::sin(sample.course.radians()) +
                     axes[1] * std::cos(sample.course.radians())) *
                    (sample.metresPerSecond * (1 + height.metres / on.equatorialRadius));
  }
  path.halfAcceleration = path.position * (-0.5 * glm::dot(path.velocity, path.velocity) /
                                           (glm::dot(path.position, path.position) + 1));
  return path;
}

std::string descriptionOf(const scene::Item& item) {
  scene::Item bare = shareable(item);
  bare.position = {};
  bare.motion = {};
  bare.track = {};
  bare.orbit = {};
  if (bare.animation) bare.animation = scene::withoutChannel(bare.animation, "position");
  scene::JsonWriter out;
  write(out, std::make_shared<const scene::Item>(std::move(bare)));
  return std::move(out).finish();
}

scene::ItemPtr itemOfDescription(std::string_view text) try {
  scene::Reading in;
  in.start(std::string(text));
  scene::ItemPtr item;
  read(in, item);
  in.finish();
  return in.madeIds ? nullptr : std::make_shared<const scene::Item>(shareable(*item));
} catch (const scene::JsonFault&) {
  return nullptr;
}

}  // namespace tellurion::live
