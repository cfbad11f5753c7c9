#include "render/lamps/shadow_atlas.h"

#include <glm/glm.hpp>
#include <glm/gtc/bitfield.hpp>

#include <algorithm>
#include <bit>

#include "scene/node.h"

namespace tellurion {
namespace {

constexpr double kWidestOnOneFaceDegrees = 60;
// So that filtering at a face's edge stays inside it.
constexpr int kMarginTexels = 4;

bool needsCube(const scene::Lamp& lamp) {
  return lamp.kind != scene::Lamp::Kind::kSpot ||
         lamp.outer.radians() > glm::radians(kWidestOnOneFaceDegrees);
}

glm::dmat3 axesAlong(const glm::dvec3& ahead) {
  const glm::dvec3 other = std::abs(ahead.z) < 0.99 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0);
  const glm::dvec3 right = glm::normalize(glm::cross(ahead, other));
  return {right, glm::cross(ahead, right), ahead};
}

// A cube keeps ECEF's axes, so turning its lamp changes nothing. lamp_shadow.glsl knows this order.
glm::dvec3 cubeFace(std::uint32_t face) {
  glm::dvec3 ahead(0);
  ahead[static_cast<int>(face / 2)] = face % 2 == 0 ? 1 : -1;
  return ahead;
}

}  // namespace

glm::dmat4 ShadowFace::clipFromLamp() const {
  return glm::transpose(glm::dmat4(glm::dvec4(axes[0] / halfWidth, 0),
                                   glm::dvec4(axes[1] / halfWidth, 0),
                                   glm::dvec4(0, 0, 0, kNearMetres), glm::dvec4(axes[2], 0)));
}

void ShadowAtlas::layOut(const LampList& list, int side) {
  chooseSides(list, side);
  faces_.clear();
  for (std::size_t i = 0; i < maps_.size(); ++i) {
    ShadowMap& map = maps_[i];
    const LampSource& source = list.sources[map.lamp];
    const bool cube = map.faces > 1;
    const double halfWidth = (cube ? 1 : std::tan(source.lamp->outer.radians())) * sides_[i] /
                             (sides_[i] - 2 * kMarginTexels);
    map.firstFace = static_cast<std::uint32_t>(faces_.size());
    for (std::uint32_t face = 0; face < map.faces; ++face) {
      faces_.push_back({axesAlong(cube ? cubeFace(face) : source.axis), halfWidth, {}, sides_[i]});
    }
  }
  pack();
}

void ShadowAtlas::chooseSides(const LampList& list, int side) {
  maps_.clear();
  sides_.clear();
  const auto areaOf = [](std::uint32_t faces, std::int64_t each) { return faces * each * each; };
  const std::int64_t room = areaOf(1, side);
  std::int64_t least = 0, wanted = 0;
  for (const std::uint32_t number : list.shadowed) {
    const scene::Lamp& lamp = *list.sources[number].lamp;
    if (lamp.kind == scene::Lamp::Kind::kDirectional) continue;
    const std::uint32_t faces = needsCube(lamp) ? 6 : 1;
    least += areaOf(faces, kLeastSide);
    if (least > room) break;
    const int most = side / (faces > 1 ? 4 : 2);
    const auto fitting = static_cast<unsigned>(static_cast<float>(most) *
                                               std::min(2 * list.importanceOf(number), 1.0F));
    maps_.push_back({number, 0, faces});
    sides_.push_back(std::max(static_cast<int>(std::bit_ceil(fitting)), kLeastSide));
    wanted += areaOf(faces, sides_.back());
  }
  // The largest give way first, and of those the least important.
  while (wanted > room) {
    const auto largest = std::max_element(sides_.rbegin(), sides_.rend());
    *largest /= 2;
    wanted -= 3 * areaOf(maps_[sides_.rend() - largest - 1].faces, *largest);
  }
}

// Squares of powers of two, from the largest down, fill a Z-order curve without gaps.
void ShadowAtlas::pack() {
  if (sides_.empty()) return;
  std::uint32_t used = 0;
  for (int side = *std::ranges::max_element(sides_); side >= kLeastSide; side /= 2) {
    for (ShadowFace& face : faces_) {
      if (face.side != side) continue;
      face.corner = glm::bitfieldDeinterleave(used);
      used += static_cast<std::uint32_t>(side * side);
    }
  }
}

}  // namespace tellurion
