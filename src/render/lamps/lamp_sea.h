// The water round the lamps, and the sources that glitter on it.
#pragma once

#include "render/lamps/lamp_list.h"
#include "render/sun/sun_frame.h"
#include "render/water/water_params.h"

namespace tellurion {

// One lamp, or several that stand together.
struct Glint {
  glm::vec3 fromEye;
  float spread;  // The mean square of their distances from that.
  glm::vec3 light;
  float unused;
};

// As lamp_sea.glsl reads it.
struct ShaderSea {
  glm::vec3 up;
  float eyeHeight;  // Over the water.
  glm::vec3 extinction;
  float curvature;  // A level line rises by this times the square of its length.
  float scattering, waveMetres;
  std::int32_t glintCount;
  float unused;
  std::array<Glint, 32> glints;

  float heightOf(const glm::vec3& fromEye) const {
    return eyeHeight + glm::dot(fromEye, up + fromEye * curvature);
  }
};

class LampSea {
 public:
  // `water` is null if none is in view.
  void settle(const SunFrame& frame, const glsl::WaterParams* water, const LampList& list);

  ShaderSea forShader{};
  bool holdsLight = false;  // The eye or a lamp is in it.

 private:
  struct Member {
    const ShaderLamp* lamp;
    float luminance, squareMetres;  // From its glint's first lamp.
    int glint;
  };
  void gatherGlints(const LampList& list, int most);

  std::vector<Member> members_;
};

}  // namespace tellurion
