#include "render/lamps/lamp_sea.h"

#include "render/water/mirror.h"

namespace tellurion {
namespace {

// The others glitter one by one, within their range: see isInGlints in lamps.glsl.
bool glintsFromAfar(const ShaderLamp& lamp) {
  return lamp.perSquareRange > 0 && lamp.shadow < 0 && lamp.cone == glm::vec3(0);
}

float squareOf(const glm::vec3& vector) {
  return glm::dot(vector, vector);
}

}  // namespace

void LampSea::settle(const SunFrame& frame, const glsl::WaterParams* water, const LampList& list) {
  forShader = {};
  holdsLight = false;
  if (water == nullptr) return;
  const Snapshot& snapshot = frame.scene.snapshot;
  const Body& body = snapshot.body();
  const Geodetic eye = body.ellipsoid.toGeodetic(frame.view().eye);
  const MslHeight sea(water->seaLevel * snapshot.exaggeration());
  const std::shared_ptr<const WaterLevel>& inView = frame.scene.state.waterLevel;
  const double level = (inView ? inView->height.value_or(sea) : sea).metres;
  const bool submerged = water->eyeDepth > 0;
  const glm::vec3& extinction = water->extinction;
  forShader = {.up = upAt(eye.place),
               .eyeHeight = submerged
                                ? -water->eyeDepth
                                : static_cast<float>(std::max(
                                      body.geoid.toMsl(eye.height, eye.place).metres - level, 0.0)),
               .extinction = extinction,
               .curvature = static_cast<float>(0.5 / body.ellipsoid.equatorialRadius),
               .scattering = 0.3F * std::min({extinction.r, extinction.g, extinction.b}),
               .waveMetres = water->waveMetres};

  // Land may lie lower than the water, too.
  const auto local = std::span(list.lamps).subspan(list.directional);
  const auto lowest = std::ranges::min_element(
      local, {}, [&](const ShaderLamp& lamp) { return forShader.heightOf(lamp.fromEye); });
  holdsLight =
      submerged ||
      (lowest != local.end() && forShader.heightOf(lowest->fromEye) < 0 &&
       snapshot.waterDepthAt(
           body.ellipsoid.toGeodetic(frame.view().eye + glm::dvec3(lowest->fromEye)).place) > 0);

  constexpr std::array kMostGlints{8, 16, 32};
  gatherGlints(list, kMostGlints.at(static_cast<std::size_t>(frame.scene.quality)));
}

// A glitter path runs far beyond a lamp's range, so clusters cannot bound its cost. Lamps are
// joined instead, round those that would be worst served otherwise (after Gonzalez's k-centres,
// 1985). That does not depend on the eye, so the paths hold still as it moves.
void LampSea::gatherGlints(const LampList& list, int most) {
  members_.clear();
  for (const ShaderLamp& lamp : list.lamps) {
    if (glintsFromAfar(lamp) && forShader.heightOf(lamp.fromEye) > 0) {
      members_.push_back({&lamp, luminanceOf(lamp.light), 1e16F, 0});
    }
  }
  int& count = forShader.glintCount;
  for (; count < most && !members_.empty(); ++count) {
    // Of lamps that are alike but for rounding, the first.
    const Member* first = members_.data();
    for (const Member& member : members_) {
      if (member.luminance * member.squareMetres > 1.01F * first->luminance * first->squareMetres) {
        first = &member;
      }
    }
    if (first->squareMetres == 0) break;
    const glm::vec3 seed = first->lamp->fromEye;
    for (Member& member : members_) {
      const float squareMetres = squareOf(member.lamp->fromEye - seed);
      if (1.01F * squareMetres >= member.squareMetres) continue;
      member.squareMetres = squareMetres;
      member.glint = count;
    }
  }

  auto& glints = forShader.glints;
  for (const Member& member : members_) glints.at(member.glint).light += member.lamp->light;
  const auto shareOf = [&](const Member& member) {
    return member.luminance / luminanceOf(glints.at(member.glint).light);
  };
  for (const Member& member : members_) {
    glints.at(member.glint).fromEye += member.lamp->fromEye * shareOf(member);
  }
  for (const Member& member : members_) {
    Glint& glint = glints.at(member.glint);
    glint.spread += squareOf(member.lamp->fromEye - glint.fromEye) * shareOf(member);
  }
}

}  // namespace tellurion
