// What the shaders are told of a body. No Vulkan.
#pragma once

#include "render/night/night_data.h"
#include "render/space/body_params.h"
#include "render/space/heavens_look.h"

namespace tellurion {

// The corners in clip space of what a sphere round a body covers. Nothing if that is out of view.
std::optional<glm::vec4> boxOf(const View& view, const SeenBody& seen, double radii);

// Whether it is large enough to be drawn as a disc.
bool isDisc(const View& view, const SeenBody& seen);
// How far its air, rings and glare may reach, in its radii.
double reachOf(const View& view, const HeavensLook& look, const SeenBody& seen);

// `tint` and `albedo` are those of BodyMaps::Face. The box is left to the caller.
glsl::BodyParams globeParams(const View& view, const HeavensLook& look, const SeenBody& seen,
                             const glm::dvec3& tint, double albedo);
glsl::BodyParams starParams(const View& view, const HeavensLook& look, const SeenBody& seen);

// It as a star, in the view's frame. Nothing if it is too faint, or its disc has taken over.
std::optional<Star> pointOf(const View& view, const HeavensLook& look, const SeenBody& seen);

}  // namespace tellurion
