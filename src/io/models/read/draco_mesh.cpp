#include "io/models/read/draco_mesh.h"

#include <draco/compression/decode.h>

namespace tellurion::models {

std::shared_ptr<const draco::Mesh> decodeDraco(ByteSpan bytes, ModelSource& source) {
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) refuse("a Draco mesh in it is damaged ({})", decoded.status().error_msg());
  std::shared_ptr<draco::Mesh> mesh = std::move(decoded).value();
  source.spend(mesh->num_points(), sizeof(assets::ModelVertex));
  source.spend(mesh->num_faces(), 3 * sizeof(std::uint32_t));
  for (int i = 0; i < mesh->num_attributes(); ++i) mesh->attribute(i)->set_normalized(false);
  return mesh;
}

std::vector<std::uint32_t> indicesOf(const draco::Mesh& mesh) {
  std::vector<std::uint32_t> indices;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) indices.push_back(corner.value());
  }
  return indices;
}

std::vector<glm::vec4> attributeOf(const draco::Mesh& mesh, std::size_t id) {
  const auto* attribute = mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(id));
  if (attribute == nullptr) refuse("a Draco mesh in it lacks its attribute {}", id);
  const auto components = static_cast<std::int8_t>(std::min<int>(attribute->num_components(), 4));
  std::vector<glm::vec4> values(mesh.num_points(), {0, 0, 0, 1});
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    const draco::AttributeValueIndex index = attribute->mapped_index(point);
    if (index.value() >= attribute->size() ||
        !attribute->ConvertValue(index, components, &values[point.value()].x)) {
      refuse("a Draco mesh in it is damaged");
    }
  }
  return values;
}

}  // namespace tellurion::models
