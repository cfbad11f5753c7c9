#include "io/exchange/read/czml_positions.h"

#include <glm/geometric.hpp>

#include <algorithm>

#include "geo/ellipsoid.h"
#include "io/exchange/read/inertial_frame.h"

namespace tellurion {
namespace {

using scene::Position;
using scene::Time;

constexpr int kHighestDegree = 15;
constexpr int kMostHalvings = 6;
constexpr double kStrayMetres = 2;
constexpr double kStrayOfHeight = 2e-4;  // 80 m for the space station.

// The numbers of one value, in whichever way it has them.
struct Numbers {
  explicit Numbers(const JsonValue& value, std::string_view bareForm = {}) {
    for (const std::string_view name :
         {"cartesian", "cartographicDegrees", "cartographicRadians", "cartesianVelocity"}) {
      forEachIn(name == bareForm ? value : value[name], [&](const JsonValue& number) {
        form = name;
        list.push_back(number);
      });
      if (!list.empty()) return;
    }
  }

  std::size_t width() const { return form == "cartesianVelocity" ? 6 : 3; }
  glm::dvec3 triple(std::size_t at) const {
    const auto number = [&](std::size_t i) { return as<double>(list[at + i]).value_or(NAN); };
    return {number(0), number(1), number(2)};
  }
  Geodetic geodetic(std::size_t at) const {
    const glm::dvec3 read = triple(at);
    if (form.starts_with("cartesian")) return kWgs84.toGeodetic(read);
    const double scale = form == "cartographicRadians" ? 1 / kRadiansPerDegree : 1;
    return {latLon(read.y * scale, read.x * scale), EllipsoidHeight(read.z)};
  }
  glm::dvec3 cartesian(std::size_t at) const {
    return form.starts_with("cartesian") ? triple(at) : kWgs84.toEcef(geodetic(at));
  }

  std::string_view form;
  std::vector<JsonValue> list;
};

// What is written as zero comes back from cartesian coordinates as nanometres.
Position positionOf(const Geodetic& at) {
  return {at.place, {std::round(at.height.metres * 1e4) / 1e4, Datum::kEllipsoid}};
}

struct Sample {
  Time time;
  glm::dvec3 position;
  std::optional<glm::dvec3> velocity;
};

class Curve {
 public:
  void add(const JsonValue& value, const Numbers& numbers) {
    inertial_ |= textOf(value["referenceFrame"]) == "INERTIAL";
    if (const std::string_view algorithm = textOf(value["interpolationAlgorithm"]);
        !algorithm.empty()) {
      const double degree =
          algorithm == "LINEAR" ? 1 : as<double>(value["interpolationDegree"]).value_or(1);
      degree_ = static_cast<std::size_t>(std::clamp<double>(degree, 1, kHighestDegree));
      hermite_ = algorithm == "HERMITE";
    }
    const auto epoch = scene::timeIn(textOf(value["epoch"]));
    for (std::size_t at = 0; at + numbers.width() < numbers.list.size();
         at += numbers.width() + 1) {
      const auto seconds = as<double>(numbers.list[at]);
      const auto time = seconds && epoch ? *epoch + scene::Seconds(*seconds)
                                         : scene::timeIn(textOf(numbers.list[at]));
      if (!time) continue;
      samples_.push_back({*time, numbers.cartesian(at + 1)});
      if (numbers.width() == 6) samples_.back().velocity = numbers.triple(at + 4);
    }
  }

  // Leaves the curve empty.
  void moveTo(Geometry& geometry) {
    std::ranges::stable_sort(samples_, {}, &Sample::time);
    const auto coincide = [](const Sample& a, const Sample& b) { return a.time == b.time; };
    samples_.erase(std::unique(samples_.begin(), samples_.end(), coincide), samples_.end());
    if (samples_.empty()) return;
    geometry.figure.lines.emplace_back();
    scene::Fix last;
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      const scene::Fix fix = fixAt(samples_[i].time, samples_[i].position);
      if (i > 0) refine(i - 1, last, fix, kMostHalvings, geometry);
      append(last = fix, geometry);
    }
    samples_.clear();
  }

 private:
  static void append(const scene::Fix& fix, Geometry& geometry) {
    geometry.figure.lines.back().push_back(fix.position);
    geometry.times.push_back(fix.time);
  }

  scene::Fix fixAt(Time time, const glm::dvec3& position) const {
    return {time,
            positionOf(kWgs84.toGeodetic(inertial_ ? ecefFromInertial(position, time) : position))};
  }

  // `time` lies after the sample `before`.
  glm::dvec3 interpolated(std::size_t before, Time time) const {
    const Sample& from = samples_[before];
    const Sample& to = samples_[before + 1];
    if (hermite_ && from.velocity && to.velocity) {
      const double span = (to.time - from.time).count();
      const double s = (time - from.time).count() / span;
      return from.position + (to.position - from.position) * (s * s * (3 - 2 * s)) +
             (*from.velocity * (1 - s) - *to.velocity * s) * (span * s * (1 - s));
    }
    const std::size_t count = std::min(degree_ + 1, samples_.size());
    const std::size_t first =
        std::min(before - std::min(before, (count - 1) / 2), samples_.size() - count);
    glm::dvec3 sum(0);
    for (std::size_t i = first; i < first + count; ++i) {
      double weight = 1;
      for (std::size_t j = first; j < first + count; ++j) {
        if (j != i) weight *= (time - samples_[j].time) / (samples_[i].time - samples_[j].time);
      }
      sum += samples_[i].position * weight;
    }
    return sum;
  }

  void refine(std::size_t before, const scene::Fix& from, const scene::Fix& to, int halvings,
              Geometry& geometry) const {
    const Time time = from.time + (to.time - from.time) / 2;
    const scene::Fix middle = fixAt(time, interpolated(before, time));
    const auto ecefOf = [](const Position& at) {
      return kWgs84.toEcef({at.place, EllipsoidHeight(at.height.metres)});
    };
    const double stray = glm::distance(ecefOf(middle.position),
                                       ecefOf(scene::between(from.position, to.position, 0.5)));
    if (halvings == 0 ||
        !(stray > std::max(kStrayMetres, kStrayOfHeight * middle.position.height.metres)))
      return;
    refine(before, from, middle, halvings - 1, geometry);
    append(middle, geometry);
    refine(before, middle, to, halvings - 1, geometry);
  }

  std::vector<Sample> samples_;
  std::size_t degree_ = 1;
  bool inertial_ = false, hermite_ = false;
};

}  // namespace

scene::Path czmlPath(const JsonValue& value, std::string_view form) {
  const Numbers numbers(value.at(0).is_object() ? value.at(0) : value, form);
  scene::Path path;
  for (std::size_t at = 0; at + 3 <= numbers.list.size(); at += 3)
    path.push_back(positionOf(numbers.geodetic(at)));
  return path;
}

void readCzmlPosition(const std::vector<JsonValue>& values, Time now, Geometry& geometry) {
  Curve curve;
  std::optional<Position> constant;
  const auto read = [&](const JsonValue& value) {
    const Numbers numbers(value);
    if (numbers.list.size() != numbers.width()) {
      // Each interval is a segment, while later packets carry on the one before.
      if (value["interval"].is_string()) curve.moveTo(geometry);
      curve.add(value, numbers);
    } else if (textOf(value["referenceFrame"]) == "INERTIAL") {
      constant = positionOf(kWgs84.toGeodetic(ecefFromInertial(numbers.cartesian(0), now)));
    } else {
      constant = positionOf(numbers.geodetic(0));
    }
  };
  for (const JsonValue& value : values) {
    if (value.is_object()) read(value);
    forEachIn(value, read);
  }
  curve.moveTo(geometry);
  if (constant && geometry.empty()) geometry.figure.points.push_back(*constant);
}

}  // namespace tellurion
