#include "io/models/read/gltf_mesh.h"

#include <numeric>

#include "io/models/read/draco_mesh.h"

namespace tellurion::models {
namespace {

using assets::ModelVertex;

constexpr std::size_t kTriangles = 4, kStrip = 5, kFan = 6;

std::vector<std::uint32_t> trianglesOf(std::vector<std::uint32_t> indices, std::size_t mode) {
  if (mode == kTriangles) {
    indices.resize(indices.size() / 3 * 3);
    return indices;
  }
  std::vector<std::uint32_t> triangles;
  for (std::size_t i = 0; i + 2 < indices.size(); ++i) {
    const std::size_t odd = mode == kStrip ? i % 2 : 0;
    triangles.insert(triangles.end(),
                     {indices[mode == kFan ? 0 : i], indices[i + 1 + odd], indices[i + 2 - odd]});
  }
  return triangles;
}

// A joint with no weight may be any number, so it becomes the first.
void bind(ModelVertex& vertex, const glm::vec4& joints, glm::vec4 weights) {
  weights = glm::clamp(weights, 0.0F, 1e6F);
  const float sum = weights.x + weights.y + weights.z + weights.w;
  int heaviest = 0;
  int rest = UINT16_MAX;
  for (int i = 0; i < 4 && sum > 0; ++i) {
    if (weights[i] == 0) continue;
    if (joints[i] < 0 || joints[i] > UINT16_MAX) refuse("a vertex has the joint {}", joints[i]);
    vertex.joints[i] = static_cast<std::uint16_t>(joints[i]);
    vertex.weights[i] = static_cast<std::uint16_t>(weights[i] / sum * UINT16_MAX);
    rest -= vertex.weights[i];
    if (weights[i] > weights[heaviest]) heaviest = i;
  }
  vertex.weights[heaviest] = static_cast<std::uint16_t>(vertex.weights[heaviest] + rest);
}

}  // namespace

std::optional<assets::Mesh> meshOf(const Member& primitive, const std::vector<Member>& weights,
                                   const GltfMaterials& materials, GltfDocument& document) {
  const Member attributes = primitive["attributes"];
  const std::size_t mode = primitive["mode"].whole(kTriangles);
  if (mode < kTriangles || mode > kFan) {
    document.source().warn("its points and lines are left out. Give them a thickness.");
    return std::nullopt;
  }
  if (!attributes["POSITION"]) return std::nullopt;

  const Member packing = primitive.extension("KHR_draco_mesh_compression");
  const auto packed =
      packing ? decodeDraco(document.view(packing["bufferView"]), document.source()) : nullptr;
  const std::size_t stated = materials.materials.size() - 1;
  assets::Mesh mesh{.material = primitive["material"] ? primitive["material"].indexBelow(stated)
                                                      : static_cast<std::uint32_t>(stated)};
  std::vector<ModelVertex>& vertices = mesh.vertices;
  for (const glm::vec4& position :
       document.vectors(attributes["POSITION"], packed.get(), packing["attributes"]["POSITION"])) {
    vertices.push_back({.position = position, .normal = {}, .weights = {UINT16_MAX, 0, 0, 0}});
  }
  const auto valuesOf = [&](const Member& holder, const std::string& name, const Member& ids) {
    if (!holder[name]) return std::vector<glm::vec4>();
    std::vector<glm::vec4> values = document.vectors(holder[name], packed.get(), ids[name]);
    if (values.size() != vertices.size()) {
      refuse("a mesh has {} positions, but {} of {}", vertices.size(), values.size(), name);
    }
    return values;
  };
  const auto each = [&](const std::string& name, const auto& take) {
    const auto values = valuesOf(attributes, name, packing["attributes"]);
    for (std::size_t i = 0; i < values.size(); ++i) take(vertices[i], values[i]);
  };
  each("NORMAL", [](ModelVertex& vertex, const glm::vec4& normal) { vertex.normal = normal; });
  const MapLayout& layout = materials.layouts[mesh.material];
  each(fmt::format("TEXCOORD_{}", layout.set), [&](ModelVertex& vertex, const glm::vec4& uv) {
    vertex.uv = layout.mapFromMesh * glm::vec3(uv.x, uv.y, 1);
  });
  each("COLOR_0", [](ModelVertex& vertex, const glm::vec4& colour) {
    const glm::u8vec4 bytes(glm::clamp(colour, 0.0F, 1.0F) * 255.0F + 0.5F);
    vertex.colour = {bytes.r, bytes.g, bytes.b, bytes.a};
  });
  if (const auto joints = valuesOf(attributes, "JOINTS_0", packing["attributes"]);
      !joints.empty()) {
    each("WEIGHTS_0", [&](ModelVertex& vertex, const glm::vec4& shares) {
      vertex.weights = {};
      bind(vertex, joints[&vertex - vertices.data()], shares);
    });
  }
  const std::vector<Member> targets = primitive["targets"].list();
  for (std::size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
    const float weight = weights[target].number(0);
    if (weight == 0) continue;
    for (const auto& [name, field] : {std::pair("POSITION", &ModelVertex::position),
                                      std::pair("NORMAL", &ModelVertex::normal)}) {
      const auto shifts = valuesOf(targets[target], name, {});
      for (std::size_t i = 0; i < shifts.size(); ++i) {
        vertices[i].*field += glm::vec3(shifts[i]) * weight;
      }
    }
  }

  std::vector<std::uint32_t> indices;
  if (packed || primitive["indices"]) {
    indices = packed ? indicesOf(*packed) : document.indices(primitive["indices"]);
  } else {
    indices.resize(vertices.size());
    std::iota(indices.begin(), indices.end(), 0);
  }
  for (const std::uint32_t index : indices) {
    if (index >= vertices.size()) {
      refuse("a triangle has the vertex {}, of only {}", index, vertices.size());
    }
  }
  mesh.levels.push_back({trianglesOf(std::move(indices), packed ? kTriangles : mode)});
  if (mesh.levels[0].indices.empty()) return std::nullopt;
  return mesh;
}

}  // namespace tellurion::models
