#include "engine/bundle/bundle_job.h"

#include "audio/backend.h"
#include "engine/bundle/bundle_format.h"
#include "engine/bundle/bundled_maps.h"
#include "engine/bundle/bundled_model.h"
#include "engine/bundle/open_bundle.h"
#include "engine/output_path.h"
#include "engine/world.h"
#include "io/models/model_file.h"
#include "io/zip_archive.h"
#include "scene/map_paths.h"
#include "scene/scene_file.h"
#include "scene/scripts.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

// Decoding it first also keeps out whatever else a scene may name as a sound.
Result<std::string> addSound(BundleContents& contents, const fs::path& file) {
  return audio::readClip(file, false).map([&](const audio::Clip&) {
    return contents.add("sounds", file, BundleContents::Naming::kOwn);
  });
}

Result<> addFiles(BundleContents& contents, scene::Scene& scene, BundleReport& report,
                  const WarningSink& warn) {
  std::map<fs::path, fs::path> names;
  rewriteFiles(scene, [&](const fs::path& file) { return names.try_emplace(file).first->first; });
  for (auto& [file, name] : names) {
    const auto added =
        isModelFile(file) ? addModel(contents, file, warn) : addSound(contents, file);
    if (!added) return failure(added);
    ++(isModelFile(file) ? report.models : report.sounds);
    name = "./" + *added;
  }
  rewriteFiles(scene, [&](const fs::path& file) { return names.at(file); });
  return {};
}

// Returns how many there are.
std::size_t dropFoldersOfScripts(scene::Settings& settings) {
  if (!settings.scripts) return 0;
  scene::Scripts scripts = *settings.scripts;
  for (scene::Script& script : scripts.list) {
    if (script.name.starts_with('/')) script.name = fs::path(script.name).filename();
  }
  settings.scripts = std::move(scripts);
  return settings.scripts->list.size();
}

// The names need no escaping.
std::string indexOf(const BundleContents& contents) {
  std::string files;
  for (const auto& [name, file] : contents.files())
    files += fmt::format("{}\n    \"{}\"", files.empty() ? "" : ",", name);
  return fmt::format("{{\n  \"{}\": {},\n  \"files\": [{}\n  ]\n}}\n", kBundleVersionKey,
                     kBundleVersion, files);
}

}  // namespace

Result<BundleReport> writeBundle(scene::Scene scene, const BundleRequest& request,
                                 const WarningSink& warn, const ProgressSink& progress,
                                 const std::stop_token& stop) {
  StagingFolder scratch(request.output);
  BundleContents contents(scratch);
  BundleReport report{.scripts = dropFoldersOfScripts(scene.settings)};
  const fs::path zip = scratch / "bundle.zip";
  return checkOutputPath({}, request.output, "a bundle", {kBundleExtension})
      .and_then([&] { return refuseNewerBundle(request.output); })
      .and_then([&] { return scratch.make(); })
      .and_then([&] { return addFiles(contents, scene, report, warn); })
      .and_then([&] { return addMaps(contents, scene, request, warn, progress, stop); })
      .and_then([&](std::size_t maps) {
        report.maps = maps;
        return saveScene(scene, scratch / contents.addAs(kBundleScene, scratch / kBundleScene));
      })
      .and_then([&] { return contents.addText(kBundleIndex, indexOf(contents)); })
      .and_then([&] { return zipFiles(contents.files(), zip, request.output, stop); })
      .and_then([&] { return moveIntoPlace(zip, request.output); })
      .map_error([&](Error fault) { return scratch.renamed(std::move(fault)); })
      .map([&] {
        std::error_code ignored;
        report.files = contents.files().size();
        report.bytes = fs::file_size(request.output, ignored);
        return report;
      });
}

}  // namespace tellurion
