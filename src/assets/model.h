// A 3D model, as plain data. Its frame has x to its right, y ahead and z up, in metres.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_precision.hpp>
#include <glm/mat4x4.hpp>

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "tiles/raster.h"

namespace tellurion::assets {

struct Texture {
  enum class Format : std::uint8_t { kRgba, kBc1, kBc2, kBc3, kBc4, kBc5, kBc6, kBc7 };
  Format format = Format::kRgba;
  glm::ivec2 size{0};
  // From the top left. Each is half the size of the one before, rounded down, to 1 at least.
  std::vector<std::vector<std::byte>> mips;
};

// As glTF defines it. Factors are linear, and multiply their maps. A map may be null.
struct Material {
  enum class Alpha : std::uint8_t { kOpaque, kMasked, kBlended };
  using Map = std::shared_ptr<const Texture>;

  std::string name;
  glm::vec4 colour{1};
  float metallic = 0, roughness = 0.7F;
  glm::vec3 emission{0};  // 1 shows as white, in any light.
  Alpha alpha = Alpha::kOpaque;
  float cutoff = 0.5F;
  bool doubleSided = false;
  bool unlit = false;
  bool repeats = true;  // Its maps do, or else they clamp.

  Map colourMap, emissionMap;  // sRGB.
  Map metalRoughMap;           // Roughness in green, and metal in blue.
  Map occlusionMap;            // In red.
  Map normalMap;               // Red towards greater u, and green up the picture. Blue is not read.
  float normalScale = 1;
};

struct ModelVertex {
  glm::vec3 position{0}, normal{0, 0, 1};
  glm::vec2 uv{0};                  // From the top left of a map.
  Rgba colour{255, 255, 255, 255};  // Linear.
  glm::u16vec4 joints{0};           // Among its skin's.
  glm::u16vec4 weights{0};          // They add up to 65,535.
};

struct Sphere {
  glm::vec3 centre{0};
  float radius = 0;
};

struct Mesh {
  // Triangles, anticlockwise from outside, which stray this far from the finest in the mesh's
  // units.
  struct Level {
    std::vector<std::uint32_t> indices;
    float error = 0;
  };
  std::vector<ModelVertex> vertices;
  std::vector<Level> levels;  // From the finest. There is one at least.
  std::uint32_t material = 0;
  Sphere bounds;
};

struct Placement {
  glm::vec3 translation{0};
  glm::quat rotation{1, 0, 0, 0};
  glm::vec3 scale{1};
};

// A frame within the model. Its parent comes before it.
struct Part {
  std::string name;
  int parent = -1;
  Placement rest;
};

struct Skin {
  struct Joint {
    std::uint32_t part;
    glm::mat4 partFromMesh;
  };
  std::vector<Joint> joints;
};

// A mesh, drawn in a part's frame or else bent by a skin.
struct Piece {
  std::uint32_t mesh = 0, part = 0;
  int skin = -1;
};

struct Clip {
  // Interpolated linearly, and rotations spherically.
  struct Curve {
    enum class Drives : std::uint8_t { kTranslation, kRotation, kScale };
    std::uint32_t part;
    Drives drives;
    std::vector<float> seconds;     // Not falling. There is one at least.
    std::vector<glm::vec4> values;  // A rotation is x, y, z, w.
  };
  std::string name;
  double seconds = 0;
  std::vector<Curve> curves;
};

struct Model {
  std::vector<Material> materials;
  std::vector<Mesh> meshes;
  std::vector<Part> parts;
  std::vector<Skin> skins;
  std::vector<Piece> pieces;
  std::vector<Clip> clips;

  // withBounds sets these, and each mesh's bounds.
  std::vector<glm::mat4> restPose;
  Sphere bounds;  // Around it at rest and throughout its clips.
};

// A pose is the model's frame from each part's, and then from the mesh's for each joint of each
// skin in turn. `pose` has restPose's size, and `clip` may be null.
void poseAt(const Model& model, const Clip* clip, double seconds, std::span<glm::mat4> pose);

// Where a piece's matrix is in a pose, or the first of its joints'.
std::uint32_t poseIndexOf(const Model& model, const Piece& piece);

// Where a vertex of a piece is, in the model's frame.
glm::vec3 posedPoint(const Model& model, const Piece& piece, const ModelVertex& vertex,
                     std::span<const glm::mat4> pose);

Model withBounds(Model model);

}  // namespace tellurion::assets
