#include <glm/gtc/matrix_inverse.hpp>

#include "io/models/read/readers.h"

namespace tellurion::models {
namespace {

// Larger meshes would be culled and simplified too coarsely, and save few draws more.
constexpr std::size_t kMostJoinedVertices = 16'384;
// A mesh that many pieces share is copied for each only while that takes little memory.
constexpr std::size_t kMostCopiedVertices = 262'144;

void append(assets::Mesh& whole, const assets::Mesh& mesh, const glm::mat4& wholeFromMesh) {
  const auto first = static_cast<std::uint32_t>(whole.vertices.size());
  const glm::dmat3 axes(wholeFromMesh);
  const glm::dmat3 forNormals = glm::inverseTranspose(axes);
  for (assets::ModelVertex vertex : mesh.vertices) {
    vertex.position = wholeFromMesh * glm::vec4(vertex.position, 1);
    vertex.normal = forNormals * glm::dvec3(vertex.normal);
    whole.vertices.push_back(vertex);
  }
  const std::size_t mirrored = glm::determinant(axes) < 0 ? 1 : 0;
  const std::vector<std::uint32_t>& from = mesh.levels[0].indices;
  std::vector<std::uint32_t>& to = whole.levels[0].indices;
  for (std::size_t i = 0; i < from.size(); i += 3) {
    to.insert(to.end(),
              {first + from[i], first + from[i + 1 + mirrored], first + from[i + 2 - mirrored]});
  }
}

}  // namespace

void joinPieces(assets::Model& model) {
  // A part's anchor is the nearest one above it that moves, or else the root.
  std::vector<bool> moves(model.parts.size());
  for (const assets::Clip& clip : model.clips) {
    for (const assets::Clip::Curve& curve : clip.curves) moves[curve.part] = true;
  }
  std::vector<std::uint32_t> anchors;
  std::vector<glm::mat4> anchorFromPart;
  for (std::uint32_t index = 0; index < model.parts.size(); ++index) {
    const assets::Part& part = model.parts[index];
    const bool own = moves[index] || part.parent < 0;
    anchors.push_back(own ? index : anchors[part.parent]);
    anchorFromPart.push_back(own ? glm::mat4(1)
                                 : anchorFromPart[part.parent] * assets::matrixOf(part.rest));
  }
  std::vector<std::size_t> uses(model.meshes.size());
  for (const assets::Piece& piece : model.pieces) ++uses[piece.mesh];

  std::vector<assets::Mesh> meshes;
  std::vector<assets::Piece> pieces;
  std::map<std::uint32_t, std::uint32_t> kept;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> growing;
  std::size_t copied = 0;
  for (const assets::Piece& piece : model.pieces) {
    assets::Mesh& mesh = model.meshes[piece.mesh];
    const auto next = static_cast<std::uint32_t>(meshes.size());
    const std::size_t size = mesh.vertices.size();
    // Clear pieces are sorted one by one.
    if (kept.contains(piece.mesh) || piece.skin >= 0 || size > kMostJoinedVertices / 2 ||
        size * uses[piece.mesh] > kMostCopiedVertices || copied > 16 * kMostCopiedVertices ||
        model.materials[mesh.material].alpha == assets::Material::Alpha::kBlended ||
        glm::determinant(glm::dmat3(anchorFromPart[piece.part])) == 0) {
      const auto [entry, fresh] = kept.try_emplace(piece.mesh, next);
      if (fresh) meshes.push_back(std::move(mesh));
      pieces.push_back({entry->second, piece.part, piece.skin});
      continue;
    }
    const auto [entry, fresh] = growing.try_emplace({anchors[piece.part], mesh.material});
    if (fresh || meshes[entry->second].vertices.size() + size > kMostJoinedVertices) {
      entry->second = next;
      meshes.push_back({.levels = {{}}, .material = mesh.material});
      pieces.push_back({next, anchors[piece.part]});
    }
    append(meshes[entry->second], mesh, anchorFromPart[piece.part]);
    if (uses[piece.mesh] > 1) copied += size;
  }
  model.meshes = std::move(meshes);
  model.pieces = std::move(pieces);
}

}  // namespace tellurion::models
