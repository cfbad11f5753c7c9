#include "io/models/read/gltf_clips.h"
#include "io/models/read/gltf_mesh.h"
#include "io/models/read/readers.h"

namespace tellurion::models {
namespace {

constexpr int kDeepest = 128;

glm::quat rotationOf(const glm::vec4& xyzw) {
  return glm::normalize(glm::quat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

// glTF requires a node's matrix to be without shear.
assets::Placement placementOf(const Member& node) {
  if (!node["matrix"]) {
    return {node["translation"].vector(glm::vec3(0)),
            rotationOf(node["rotation"].vector(glm::vec4(0, 0, 0, 1))),
            node["scale"].vector(glm::vec3(1))};
  }
  std::array<float, 16> numbers{};
  node["matrix"].fill(numbers);
  const auto column = [&](std::size_t i) {
    return glm::vec3(numbers[4 * i], numbers[4 * i + 1], numbers[4 * i + 2]);
  };
  glm::mat3 axes(column(0), column(1), column(2));
  glm::vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (glm::determinant(glm::dmat3(axes)) < 0) scale.x = -scale.x;
  for (int i = 0; i < 3; ++i) axes[i] /= scale[i] == 0 ? 1 : scale[i];
  for (int i = 0; i < 3; ++i) {
    if (scale[i] == 0) axes[i] = glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
  }
  return {column(3), glm::normalize(glm::quat_cast(axes)), scale};
}

void checkExtensions(const Member& root) {
  constexpr std::array<std::string_view, 8> kKnown{
      "KHR_draco_mesh_compression", "KHR_mesh_quantization",
      "EXT_meshopt_compression",    "EXT_mesh_gpu_instancing",
      "EXT_texture_webp",           "MSFT_texture_dds",
      "KHR_lights_punctual",        "CESIUM_RTC"};
  for (const Member& required : root["extensionsRequired"].list()) {
    const std::string_view name = required.text();
    if (!name.starts_with("KHR_materials_") && !name.starts_with("KHR_texture_") &&
        std::ranges::count(kKnown, name) == 0) {
      refuse("it needs the extension {}, which is not read", name);
    }
  }
}

class GltfReader {
 public:
  GltfReader(GltfDocument& document, MapMaker& maps)
      : document_(document), materials_(materialsOf(document, maps)) {}

  assets::Model read() && {
    model_.parts.push_back({.rest = {.rotation = kFromYUp}});
    const std::vector<bool> isChild = children();
    const std::vector<Member> scenes = root_["scenes"].list();
    if (scenes.empty()) {
      for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
        if (!isChild[node]) addPart(node, 0);
      }
    } else {
      const Member& scene = root_["scene"] ? root_["scene"].among(scenes) : scenes[0];
      for (const Member& index : scene["nodes"].list()) {
        const std::uint32_t node = index.indexBelow(nodes_.size());
        if (!isChild[node] && partOfNode_[node] < 0) addPart(node, 0);
      }
    }
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      if (partOfNode_[node] >= 0 && nodes_[node]["mesh"])
        addPieces(nodes_[node], partOfNode_[node]);
    }
    model_.clips = clipsOf(document_, partOfNode_);
    model_.materials = std::move(materials_.materials);
    return std::move(model_);
  }

 private:
  // Checks that the nodes form trees.
  std::vector<bool> children() {
    std::vector<bool> isChild(nodes_.size());
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
      for (const Member& index : nodes_[node]["children"].list()) {
        const std::uint32_t child = index.indexBelow(nodes_.size());
        if (isChild[child]) refuse("its node {} has two parents", child);
        isChild[child] = true;
        parentOfNode_[child] = static_cast<int>(node);
      }
    }
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      int depth = 0;
      for (int above = parentOfNode_[node]; above >= 0; above = parentOfNode_[above]) {
        if (above == static_cast<int>(node)) refuse("its node {} is its own ancestor", node);
        if (++depth >= kDeepest) refuse("its nodes loop, or nest over {} deep", kDeepest);
      }
    }
    return isChild;
  }

  void addPart(std::uint32_t node, int parent) {
    const int part = partOfNode_[node] = static_cast<int>(model_.parts.size());
    const Member& json = nodes_[node];
    model_.parts.push_back({std::string(json["name"].text()), parent, placementOf(json)});
    for (const Member& child : json["children"].list()) {
      addPart(child.indexBelow(nodes_.size()), part);
    }
  }

  // A joint outside the scene is brought in, with its ancestors.
  std::uint32_t partOfJoint(std::uint32_t node) {
    if (partOfNode_[node] < 0) {
      const int parent = parentOfNode_[node];
      const int above = parent < 0 ? 0 : static_cast<int>(partOfJoint(parent));
      partOfNode_[node] = static_cast<int>(model_.parts.size());
      model_.parts.push_back(
          {std::string(nodes_[node]["name"].text()), above, placementOf(nodes_[node])});
    }
    return partOfNode_[node];
  }

  int skinOf(const Member& index) {
    const Member& json = index.among(skins_);
    const auto [entry, fresh] = skinNumbers_.try_emplace(index.whole(), model_.skins.size());
    if (!fresh) return entry->second;
    const std::vector<Member> joints = json["joints"].list();
    const std::vector<glm::mat4> matrices = json["inverseBindMatrices"]
                                                ? document_.matrices(json["inverseBindMatrices"])
                                                : std::vector(joints.size(), glm::mat4(1));
    if (matrices.size() < joints.size()) {
      refuse("a skin has {} matrices for {} joints", matrices.size(), joints.size());
    }
    assets::Skin skin;
    for (std::size_t i = 0; i < joints.size(); ++i) {
      skin.joints.push_back({partOfJoint(joints[i].indexBelow(nodes_.size())), matrices[i]});
    }
    model_.skins.push_back(std::move(skin));
    return entry->second;
  }

  const std::vector<std::uint32_t>& meshesOf(const Member& index) {
    const Member& json = index.among(meshes_);
    const auto [entry, fresh] = meshNumbers_.try_emplace(index.whole());
    if (!fresh) return entry->second;
    for (const Member& primitive : json["primitives"].list()) {
      if (auto mesh = meshOf(primitive, json["weights"].list(), materials_, document_)) {
        entry->second.push_back(static_cast<std::uint32_t>(model_.meshes.size()));
        model_.meshes.push_back(std::move(*mesh));
      }
    }
    return entry->second;
  }

  // Each of EXT_mesh_gpu_instancing's copies becomes a part.
  std::vector<std::uint32_t> copiesOf(const Member& node, int part) {
    const Member copies = node.extension("EXT_mesh_gpu_instancing")["attributes"];
    if (!copies) return {static_cast<std::uint32_t>(part)};
    std::vector<assets::Placement> placements;
    const auto each = [&](std::string_view name, const auto& take) {
      if (!copies[name]) return;
      const std::vector<glm::vec4> values = document_.vectors(copies[name]);
      document_.source().spend(values.size(), sizeof(assets::Part) + sizeof(glm::mat4));
      placements.resize(std::max(placements.size(), values.size()));
      for (std::size_t i = 0; i < values.size(); ++i) take(placements[i], values[i]);
    };
    each("TRANSLATION", [](auto& copy, const glm::vec4& value) { copy.translation = value; });
    each("ROTATION", [](auto& copy, const glm::vec4& value) { copy.rotation = rotationOf(value); });
    each("SCALE", [](auto& copy, const glm::vec4& value) { copy.scale = value; });
    std::vector<std::uint32_t> parts;
    for (const assets::Placement& placement : placements) {
      parts.push_back(static_cast<std::uint32_t>(model_.parts.size()));
      model_.parts.push_back({.parent = part, .rest = placement});
    }
    return parts;
  }

  void addPieces(const Member& node, int part) {
    const int skin = node["skin"] ? skinOf(node["skin"]) : -1;
    const std::vector<std::uint32_t> copies = copiesOf(node, part);
    for (const std::uint32_t mesh : meshesOf(node["mesh"])) {
      if (skin >= 0) checkJoints(model_.meshes[mesh], model_.skins[skin].joints.size());
      document_.source().spend(copies.size(), sizeof(glm::mat4));
      for (const std::uint32_t copy : copies) model_.pieces.push_back({mesh, copy, skin});
    }
  }

  static void checkJoints(const assets::Mesh& mesh, std::size_t joints) {
    for (const assets::ModelVertex& vertex : mesh.vertices) {
      const glm::u16vec4& j = vertex.joints;
      if (const std::size_t last = std::max({j.x, j.y, j.z, j.w}); last >= joints) {
        refuse("a vertex has the joint {}, of only {}", last, joints);
      }
    }
  }

  GltfDocument& document_;
  GltfMaterials materials_;
  Member root_ = document_.root();
  std::vector<Member> nodes_ = root_["nodes"].list();
  std::vector<Member> meshes_ = root_["meshes"].list();
  std::vector<Member> skins_ = root_["skins"].list();
  std::vector<int> partOfNode_ = std::vector(nodes_.size(), -1);
  std::vector<int> parentOfNode_ = partOfNode_;
  std::map<std::size_t, int> skinNumbers_;
  std::map<std::size_t, std::vector<std::uint32_t>> meshNumbers_;
  assets::Model model_;
};

}  // namespace

assets::Model readGltf(Bytes file, ModelSource& source, MapMaker& maps) {
  GltfDocument document(std::move(file), source);
  checkExtensions(document.root());
  return GltfReader(document, maps).read();
}

}  // namespace tellurion::models
