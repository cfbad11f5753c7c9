#pragma once

#include <glm/vec2.hpp>

#include "base/wire.h"
#include "scene/scene.h"

namespace tellurion::live {

// What a client is looking at.
struct Sight {
  std::optional<Camera> camera;  // Without one it gets every entity, to a centimetre.
  glm::ivec2 size{1920, 1080};
  // Of the ground in view, above the ellipsoid. The server reads no terrain, so it takes what
  // stands on the ground to be anywhere between them.
  double lowestGroundMetres = -500, highestGroundMetres = 9000;
  bool bodies = false;  // It wants the solar system's. A camera that names a body always does.

  bool operator==(const Sight&) const = default;
  void write(WireWriter& out) const;
  static Sight read(WireReader& in);

  // The angle of the smallest pixel, which is in a corner. It has a camera.
  double pixelRadians() const;
};

// A sphere, whose height may count from the sea or the ground.
struct Extent {
  Ecef centre{0};
  double radius = 0;
  Datum datum = Datum::kEllipsoid;
};

// A sight as geometry. It errs only towards seeing more, and finer.
class Scope {
 public:
  Scope() = default;  // It sees nothing.
  // `margin` widens the picture by that share on each side.
  Scope(const Sight& sight, const scene::Home& home, double margin);

  bool sees(const Extent& extent) const;
  double pixelMetres(const Extent& extent) const;  // At its nearest.

 private:
  enum class Kind : std::uint8_t { kNothing, kEverything, kPerspective, kMap };
  // Where its centre may be, from the eye.
  std::pair<glm::dvec3, glm::dvec3> endsOf(const Extent& extent) const;

  Kind kind_ = Kind::kNothing;
  Ecef eye_{0};
  std::array<glm::dvec3, 4> inward_{};  // Of the picture's sides.
  double pixel_ = 0;                    // Radians, or on a map metres.
  double reach_ = 0;                    // To the horizon, or to the map's corner.
  double lowest_ = 0, highest_ = 0;
  double coreRadius_ = 0, stretch_ = 1;  // Stretched along z, the body hides as a sphere does.
};

}  // namespace tellurion::live
