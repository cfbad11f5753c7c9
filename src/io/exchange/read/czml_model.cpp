#include "io/exchange/read/czml_model.h"

#include <glm/gtc/quaternion.hpp>

#include "geo/ellipsoid.h"
#include "io/models/model_file.h"
#include "terrain/camera.h"

namespace tellurion {
namespace {

// From an entity's axes (x ahead, y to its left, z up) to the Earth's. Of samples, the first.
std::optional<glm::dmat3> orientationOf(const CzmlEntity& entity) {
  const JsonValue numbers = czmlValue(entity.find("orientation"), "unitQuaternion");
  const std::size_t first = numbers.at(4).error() == simdjson::SUCCESS ? 1 : 0;
  const auto part = [&](std::size_t i) { return as<double>(numbers.at(first + i)).value_or(0); };
  const glm::dquat turn(part(3), part(0), part(1), part(2));
  if (!std::isnormal(glm::length(turn))) return std::nullopt;
  return glm::mat3_cast(glm::normalize(turn));
}

}  // namespace

void addCzmlModel(const CzmlEntity& entity, Feature& feature) {
  const auto link = as<std::string_view>(czmlValue(entity.find("model", "gltf"), "uri"));
  if (!link || as<bool>(entity.find("model", "show")) == false) return;
  const auto add = [&](std::string_view key, double number) {
    if (std::ranges::count(feature.keys, key) == 0)
      feature.add(key, feature.keep(fmt::format("{}", number)), PropertyKind::kJson);
  };
  // It outranks a property of the entity's own, such as the make of an aircraft.
  for (std::string_view& key : feature.keys) {
    if (key == "model") key = "model_2";
  }
  feature.add("model", *link);
  if (const auto scale = czmlNumber(entity.find("model", "scale"))) add("scale", *scale);
  // What moves faces along its course.
  if (!feature.isPoint() || !(isModelFile(*link) || link->starts_with("data:"))) return;
  const LatLon place = feature.figure.points[0].place;
  const glm::dmat3 axes = orientationOf(entity).value_or(ecefFromLocal(place));
  const Camera facing = withPose({}, kWgs84.toEcef({place}), {-axes[1], axes[2], axes[0]});
  const auto rounded = [](Degrees angle) { return std::round(angle.degrees * 1e4) / 1e4 + 0.0; };
  add("heading", rounded(facing.heading));
  add("pitch", rounded(facing.pitch));
  add("roll", rounded(facing.roll));
}

}  // namespace tellurion
