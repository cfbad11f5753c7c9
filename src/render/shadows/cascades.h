// Where the shadow maps lie. Cascade n serves what is from 2^(n-1) to 2^n metres from the eye. Its
// texels have a fixed size and stand still on the globe, and its map is the window of them that the
// view needs, so moving or turning the camera changes no shadow.
#pragma once

#include <glm/mat4x4.hpp>

#include <array>
#include <span>

#include "render/picture.h"
#include "terrain/snapshot.h"

namespace tellurion {

inline constexpr int kLastCascade = 24;
inline constexpr int kMostCascades = 12;  // At once, in one set of maps.

struct BoundingSphere {
  Ecef centre;
  double radius;
};

// What a view's shadows fall on: for each cascade, its range of heights above the ellipsoid.
struct Cascades {
  std::array<std::optional<HeightRange>, kLastCascade + 1> heights;

  Cascades() = default;
  // `coveredMetres` is the height above sea level up to which water or fog may lie.
  Cascades(const Snapshot& ground, const Ecef& eye, double coveredMetres);
  void include(std::span<const BoundingSphere> objects, const Ecef& eye, const Ellipsoid& body);
};

struct Cascade {
  int number;
  glm::dmat3 ecefFromLight;  // Right, up, and the way that the light travels.
  Ecef origin;               // A corner of a texel, near the eye.
  glm::dvec2 texelMetres;
  glm::ivec2 first, size;  // The window, in texels right and up from the origin.
  glm::dvec3 middle;       // Near the eye, from the origin on the light's axes.

  bool operator==(const Cascade&) const = default;

  double reach() const { return std::ldexp(1.0, number); }
  // For points relative to `eye`. Depth is 1 towards the light, and casters may lie beyond that.
  glm::dmat4 clipFrom(const Ecef& eye) const;
  // The view whose tiles cast its shadows, in maps of that side.
  SideView casters(int mapSide) const;
};

// The side of the maps for a picture.
int shadowMapSide(const View& whole, Quality quality);

// Fits cascades to one whole view. Each list is in order, and may skip numbers.
class CascadeFitter {
 public:
  CascadeFitter(const View& whole, const Ellipsoid& ellipsoid, const glm::dvec3& toLight,
                int mapSide);

  std::vector<Cascade> forGround(const Cascades& receivers) const;
  std::vector<Cascade> forObjects(const Cascades& receivers,
                                  std::span<const BoundingSphere> casters) const;

 private:
  // On the light's axes, from the eye.
  struct Bounds {
    glm::dvec2 low, high;
    bool isEmpty() const { return low.x > high.x || low.y > high.y; }
  };
  struct Needed {
    int number;
    Bounds bounds;
  };

  std::vector<Needed> needed(const Cascades& receivers, int first, int last) const;
  Bounds boundsOf(double nearest, double furthest, HeightRange heights) const;
  Cascade cascadeOver(const Needed& needed) const;

  View view_;
  double radius_, eyeHeight_;
  glm::dvec3 up_;
  glm::dmat3 ecefFromLight_;
  int mapSide_;
  glm::dvec2 texelRadians_;
};

}  // namespace tellurion
