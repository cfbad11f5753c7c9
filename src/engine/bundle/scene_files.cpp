#include "engine/bundle/scene_files.h"

#include "engine/bundle/bundle_format.h"
#include "engine/bundle/bundle_job.h"
#include "engine/bundle/open_bundle.h"
#include "engine/bundle/unpacked.h"
#include "engine/film/staging_folder.h"
#include "scene/map_paths.h"
#include "scene/scene_file.h"
#include "scene/scene_version.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

// A folder that is there already is the user's by now, and is left as it is.
Result<> copyUnpacked(const fs::path& unpacked, const fs::path& copy) {
  std::error_code error;
  if (exists(copy, error)) return {};
  create_directory(copy.parent_path(), error);
  StagingFolder staging(copy);
  if (auto made = staging.make(); !made) return made;
  const fs::path staged = staging / "files";
  fs::copy(unpacked, staged, fs::copy_options::recursive, error);
  if (!error) remove(staged / kBundleScene, error);
  if (!error) rename(staged, copy, error);
  if (error) return cannotWrite(copy, error);
  return {};
}

}  // namespace

bool holdsScene(const fs::path& file) {
  return extensionOf(file) == scene::kSceneExtension || isBundle(file);
}

Result<scene::Scene> readSceneFile(const fs::path& file) {
  return isBundle(file) ? openBundle(file) : scene::loadScene(file);
}

Result<> writeSceneFile(scene::Scene scene, const fs::path& file, const WarningSink& warn) {
  if (isBundle(file))
    return writeBundle(std::move(scene), {.output = file, .maps = true}, warn)
        .map([](const BundleReport&) {});
  if (auto known = scene::refuseNewerScene(file); !known) return known;
  std::error_code ignored;
  const fs::path beside =
      absolute(file, ignored).lexically_normal().replace_extension().concat("-files");
  std::map<fs::path, fs::path> copies;
  rewritePaths(scene, [&](const fs::path& path) {
    const auto unpacked = unpackedFolderOf(path);
    if (!unpacked) return path;
    return (copies[*unpacked] = beside / unpacked->filename()) / path.lexically_relative(*unpacked);
  });
  for (const auto& [unpacked, copy] : copies) {
    if (auto copied = copyUnpacked(unpacked, copy); !copied) return copied;
  }
  return saveScene(scene, file);
}

}  // namespace tellurion
