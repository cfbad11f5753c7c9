#include "engine/models/building_mesh.h"

#include <algorithm>

#include "base/text.h"
#include "io/length_units.h"
#include "render/solids/ear_clipping.h"

namespace tellurion {
namespace {

constexpr double kStorey = 3, kUsualHeight = 9, kTallest = 1000;
// The ground is drawn more coarsely with distance, and must not show beneath a wall.
constexpr double kFoundation = 8;

// As OpenStreetMap writes them: 12, 12 m, 40 ft or 40'.
std::optional<double> metresIn(std::string_view text) {
  const std::size_t end = text.find_last_of("0123456789") + 1;
  const std::string_view suffix = trimmed(text.substr(end));
  const std::optional<double> unit =
      suffix.empty() ? 1 : metresPerUnit(suffix == "'" ? "ft" : suffix);
  const auto number = numberIn(text.substr(0, end));
  if (!number || !unit || *number <= 0 || *number * *unit > kTallest) return std::nullopt;
  return *number * *unit;
}

double twiceAreaOf(std::span<const glm::dvec2> loop) {
  double area = 0;
  for (std::size_t i = 2; i < loop.size(); ++i) {
    const glm::dvec2 a = loop[i - 1] - loop[0];
    const glm::dvec2 b = loop[i] - loop[0];
    area += a.x * b.y - a.y * b.x;
  }
  return area;
}

// Neighbours differ a little in shade, so that they can be told apart.
Rgba shadeOf(const glm::dvec3& albedo, LatLon place) {
  const double draw = glm::fract(place.lat.degrees * 73'856.093 + place.lon.degrees * 19'349.663);
  const glm::u8vec3 bytes(albedo * (0.8 + 0.35 * draw) * 255.0);
  return {bytes.r, bytes.g, bytes.b, 255};
}

}  // namespace

std::optional<BuildingHeights> buildingHeightsOf(const scene::Attributes& attributes) {
  std::optional<double> height, storeys, floor, floorStoreys;
  bool called = false;
  const std::vector<scene::Attributes::Value> values = attributes.values();
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::string key = lowerCase(attributes.key(i));
    const std::string_view text = values[i].text;
    const auto take = [&](std::optional<double>& value,
                          std::initializer_list<std::string_view> keys) {
      if (!value && std::ranges::count(keys, key) > 0) value = metresIn(text);
    };
    take(height, {"height", "height_m", "render_height", "building:height", "building_height"});
    take(storeys,
         {"building:levels", "building_levels", "levels", "num_floors", "floors", "storeys"});
    take(floor, {"min_height", "render_min_height"});
    take(floorStoreys, {"building:min_level"});
    called |= key == "building" || key == "building:part"
                  ? !text.empty() && text != "no" && text != "null"
                  : lowerCase(text.substr(0, 8)) == "building";
  }
  if (!height && !storeys && !called) return std::nullopt;
  const double roof = height    ? *height
                      : storeys ? std::min(*storeys * kStorey, kTallest)
                                : kUsualHeight;
  const double bottom = floor.value_or(floorStoreys.value_or(0) * kStorey);
  return BuildingHeights{bottom < roof ? bottom : 0, roof};
}

void addBuilding(const scene::Polygon& footprint, BuildingHeights heights,
                 const GroundPoint& groundAt, assets::Mesh& mesh) {
  if (footprint.outer.size() < 3) return;
  std::vector<glm::dvec2> points;
  std::vector<std::uint32_t> loopSizes;
  double lowest = HUGE_VAL;
  double highest = -HUGE_VAL;
  const auto addLoop = [&](const scene::Path& path, bool anticlockwise) {
    if (path.size() < 3) return;
    for (const scene::Position& corner : path) {
      const glm::dvec3 ground = groundAt(corner.place);
      points.emplace_back(ground);
      lowest = std::min(lowest, ground.z);
      highest = std::max(highest, ground.z);
    }
    const std::span loop = std::span(points).last(path.size());
    if ((twiceAreaOf(loop) > 0) != anticlockwise) std::ranges::reverse(loop);
    loopSizes.push_back(static_cast<std::uint32_t>(path.size()));
  };
  addLoop(footprint.outer, /*anticlockwise=*/true);
  for (const scene::Path& hole : footprint.holes) addLoop(hole, /*anticlockwise=*/false);

  // Heights count from the lowest corner, but a hillside never buries the roof.
  const double top = std::max(lowest + heights.roof, highest + std::min(heights.roof, kStorey));
  const double bottom = lowest + (heights.floor > 0 ? heights.floor : -kFoundation);
  std::vector<std::uint32_t>& indices = mesh.levels[0].indices;
  const auto add = [&](const glm::dvec2& point, double z, const glm::vec3& normal, Rgba colour) {
    mesh.vertices.push_back({.position = glm::dvec3(point, z), .normal = normal, .colour = colour});
  };
  const Rgba wall = shadeOf({0.56, 0.52, 0.46}, footprint.outer[0].place);
  std::size_t start = 0;
  for (const std::uint32_t size : loopSizes) {
    for (std::size_t i = 0; i < size; ++i) {
      const glm::dvec2& from = points[start + i];
      const glm::dvec2& to = points[start + (i + 1) % size];
      if (from == to) continue;
      const glm::vec3 normal = glm::normalize(glm::dvec3(to.y - from.y, from.x - to.x, 0));
      const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
      add(from, bottom, normal, wall);
      add(to, bottom, normal, wall);
      add(to, top, normal, wall);
      add(from, top, normal, wall);
      indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    start += size;
  }

  const std::vector<Triangle> triangles = clipEars(points, loopSizes);
  const auto cap = [&](double z, float up) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const Rgba colour = shadeOf({0.36, 0.35, 0.34}, footprint.outer[1].place);
    for (const glm::dvec2& point : points) add(point, z, {0, 0, up}, colour);
    for (Triangle t : triangles) {
      if (twiceAreaOf(std::array{points[t[0]], points[t[1]], points[t[2]]}) * up < 0)
        std::swap(t[1], t[2]);
      for (const std::uint32_t corner : t) indices.push_back(first + corner);
    }
  };
  cap(top, 1);
  if (heights.floor > 0) cap(bottom, -1);
}

}  // namespace tellurion
