// An item's place in the scene graph, and what stands there. A node's frame has x to its right, y
// ahead and z up, in metres. Files are absolute paths.
#pragma once

#include <glm/vec3.hpp>

#include <map>

#include "scene/item.h"

namespace tellurion::scene {

enum class ShadowKind : std::uint8_t { kNone, kMap, kVolume };

// A glTF or OBJ file. glTF's up is the node's z, and its front the node's y.
struct ModelUse {
  std::string file;
  std::string clip;  // The animation that plays: its name, "none", or by default the first.
  double clipSpeed = 1;
  std::optional<Seconds> clipTime;  // Holds it there, so that keyframes can drive it.
  Rgba tint{255, 255, 255, 255};
  double glow = 1;  // Multiplies what its materials emit.
  ShadowKind shadow = ShadowKind::kMap;
  bool decal = false;    // It lies on other surfaces, and wins where they coincide.
  std::string material;  // One of the user's own, by name, in place of the file's.
  bool operator==(const ModelUse&) const = default;
};

// A spot light and a directional one shine along y.
struct Lamp {
  enum class Kind : std::uint8_t { kOmni, kSpot, kDirectional };
  Kind kind = Kind::kOmni;
  Rgba colour{255, 255, 255, 255};
  double intensity = 200;  // Candela, or lux if directional.
  double rangeMetres = 30;
  Degrees inner{20}, outer{30};  // From a spot's axis.
  bool shadows = false;
  bool glare = true;  // It is seen itself, as a point of light.
  bool operator==(const Lamp&) const = default;
};

// Particles leave along z.
struct Emitter {
  enum class Kind : std::uint8_t { kFire, kSmoke, kSpray };
  Kind kind = Kind::kSmoke;
  double strength = 1;  // 0 emits nothing.
  double radiusMetres = 1;
  std::optional<double> metresPerSecond;  // These three follow the kind by default.
  std::optional<Seconds> life;
  std::optional<Rgba> colour;
  bool operator==(const Emitter&) const = default;
};

struct Sound {
  std::string file;
  double gain = 1, pitch = 1;
  double referenceMetres = 10;  // It is at full gain within this distance.
  Seconds start{0};             // Since the scene's epoch.
  bool loops = true;
  bool ambient = false;  // Heard alike from everywhere.
  bool operator==(const Sound&) const = default;
};

struct Node {
  Id parent;           // An item. Without one the node stands at its own item's position, level.
  std::string socket;  // A named part of the parent's model, which it then moves with.
  glm::dvec3 offset{0};
  Degrees heading, pitch, roll;  // A moving item's course is added to the heading.
  glm::dvec3 scale{1};
  bool hangs = false;   // It stays level, however its parent tilts.
  bool floats = false;  // It rides the waves.
  Shared<ModelUse> model;
  Shared<Lamp> lamp;
  Shared<Emitter> emitter;
  Shared<Sound> sound;
  friend bool operator==(const Node& a, const Node& b);
};

}  // namespace tellurion::scene
