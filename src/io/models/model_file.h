// glTF 2 and OBJ files. Their readers bring Draco and meshoptimizer, and are loaded on first use.
#pragma once

#include <algorithm>
#include <array>

#include "assets/model.h"
#include "base/files.h"

namespace tellurion {

struct ModelFile {
  assets::Model model;
  // The file itself, and then each one that it refers to and that exists.
  std::vector<std::filesystem::path> files;
  std::vector<std::filesystem::path> missing;  // Where textures were sought in vain.
  std::vector<std::string> warnings;

  struct Reference {
    std::filesystem::path referrer;
    std::string name;            // As it is stated there, but for the escapes of a URI.
    std::filesystem::path file;  // Empty if there is none.
  };
  std::vector<Reference> references;
};

struct ModelReading {
  std::filesystem::path within;  // If set, a reference that leads out of this folder is refused.
  bool listsOnly = false;        // No picture is decoded, and the model is not fit to draw.
};

// By its extension.
inline bool isModelFile(const std::filesystem::path& path) {
  const std::string extension = extensionOf(path);
  return extension == ".glb" || extension == ".gltf" || extension == ".obj";
}

// By its extension: a model that must be exported as glTF before it can be read.
inline bool isForeignModelFile(const std::filesystem::path& path) {
  const std::string extension = extensionOf(path);
  return std::ranges::count(std::array{".3ds", ".blend", ".dae", ".fbx", ".ifc", ".ply", ".skp",
                                       ".step", ".stl", ".stp", ".usd", ".usdz"},
                            extension) > 0;
}

// Whatever this returns is safe to draw: every index is in range, and every number finite. It reads
// only regular files, and nothing from the network. Any thread may call it.
[[nodiscard]] Result<ModelFile> readModel(const std::filesystem::path& path,
                                          const ModelReading& reading = {});

// ModelFile::files, which is all that readModel would open.
[[nodiscard]] Result<std::vector<std::filesystem::path>> filesOfModel(
    const std::filesystem::path& path, const std::filesystem::path& within = {});

}  // namespace tellurion
