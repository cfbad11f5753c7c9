#include "base/in_parallel.h"
#include "base/system.h"
#include "io/models/read/readers.h"

namespace tellurion::models {
namespace {

// Far past anything real, and small enough that its square is finite as a float.
constexpr float kLargest = 1e15F;

bool isSane(const glm::vec4& numbers) {
  return glm::all(glm::lessThan(glm::abs(numbers), glm::vec4(kLargest)));
}

// Every copy of a mesh is visited for the bounds, and may be drawn.
void checkSize(const assets::Model& model) {
  constexpr std::size_t kMostTriangles = 200'000'000;
  std::size_t triangles = 0;
  for (const assets::Piece& piece : model.pieces) {
    triangles += model.meshes[piece.mesh].levels[0].indices.size() / 3;
  }
  if (triangles == 0) refuse("it has no triangles");
  if (triangles > kMostTriangles) refuse("it draws more than the limit of 200 million triangles");
}

assets::Model finished(assets::Model model) {
  constexpr std::string_view kTooLarge = "it has a position or a scale that is too large";
  joinPieces(model);
  for (const assets::Mesh& mesh : model.meshes) {
    for (const assets::ModelVertex& vertex : mesh.vertices) {
      if (!isSane({vertex.position, 0}) || !isSane({vertex.uv, 0, 0})) refuse("{}", kTooLarge);
    }
  }
  std::ignore = inParallel(model.meshes.size(), usableProcessors(), {},
                           [&](std::size_t index, const std::stop_token&) -> Result<> {
                             assets::Mesh& mesh = model.meshes[index];
                             refine(mesh, model.materials[mesh.material]);
                             return {};
                           });
  model = assets::withBounds(std::move(model));
  for (const glm::mat4& matrix : model.restPose) {
    for (int i = 0; i < 4; ++i) {
      if (!isSane(matrix[i])) refuse("{}", kTooLarge);
    }
  }
  if (!isSane({model.bounds.centre, model.bounds.radius})) refuse("{}", kTooLarge);
  return model;
}

Result<ModelFile> read(const std::filesystem::path& path, const ModelReading& reading) {
  if (!isModelFile(path)) {
    return fail(ErrorKind::kInvalid,
                "{}: a model must be a .glb, .gltf or .obj file. Export it as glTF 2.",
                path.string());
  }
  auto bytes = ModelSource::bytesOf(path);
  if (!bytes) return failure(bytes);
  ModelFile file{.files = {std::filesystem::absolute(path)}};
  ModelSource source(reading, file);
  MapMaker maps(source);
  try {
    file.model = extensionOf(path) == ".obj" ? readObj(*bytes, source, maps)
                                             : readGltf(std::move(*bytes), source, maps);
    checkSize(file.model);
    if (reading.listsOnly) return file;
    maps.fill(file.model.materials);
    file.model = finished(std::move(file.model));
    return file;
  } catch (const Broken& broken) {
    return fail(ErrorKind::kCorrupt, "{}: {}. Copy or export the model again.", path.string(),
                broken.what());
  } catch (const std::bad_alloc&) {
    return fail(ErrorKind::kUnavailable, "{}: there is too little memory for it. Simplify it.",
                path.string());
  }
}

}  // namespace

extern "C" {
[[gnu::visibility("default")]] decltype(&readModel) tellurionReadModel = read;
}

}  // namespace tellurion::models
