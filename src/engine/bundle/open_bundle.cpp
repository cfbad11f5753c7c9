#include "engine/bundle/open_bundle.h"

#include <nlohmann/json.hpp>

#include <set>

#include "astro/bodies_file.h"
#include "base/format_version.h"
#include "engine/bundle/bundle_format.h"
#include "engine/bundle/unpacked.h"
#include "engine/input_spec.h"
#include "engine/invented_worlds.h"
#include "engine/openers/opener.h"
#include "io/models/model_file.h"
#include "io/pack/pack_file.h"
#include "net/url.h"
#include "scene/map_paths.h"
#include "scene/scene_file.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kMostIndexBytes = 32 << 20;

class Opening {
 public:
  explicit Opening(const fs::path& file) : file_(file) {}

  Result<scene::Scene> run() {
    auto zip = ZipReader::open(file_);
    if (!zip) return failure(zip);
    const auto folder =
        readIndex(**zip).and_then([&] { return checkEntries(**zip); }).and_then([&] {
          return unpack(file_, **zip, {files_.begin(), files_.end()});
        });
    if (!folder) return failure(folder);
    folder_ = *folder;
    auto scene = scene::loadSceneAsWritten(folder_ / kBundleScene);
    if (!scene) return inBundle(scene.error());
    if (const auto confined = checkMaps(*scene).and_then([&] { return checkFiles(*scene); });
        !confined)
      return failure(confined);
    makeMapsAbsolute(*scene, folder_);
    return scene;
  }

  Result<> refuseNewer() {
    const auto read =
        ZipReader::open(file_).and_then([&](const auto& zip) { return readIndex(*zip); });
    return newer_ ? read : Result<>();
  }

 private:
  tl::unexpected<Error> refuse(std::string_view fault) const {
    return fail(
        ErrorKind::kInvalid,
        "{}: it was not opened, because {}. Ask for it to be made again with tellurion bundle.",
        file_.string(), fault);
  }
  tl::unexpected<Error> refuseOutside(std::string_view who, std::string_view name) const {
    return refuse(fmt::format("{} \"{}\", which is outside the bundle", who,
                              isUrl(name) ? withoutKeys(name) : name));
  }
  // Names the bundle, rather than where it was unpacked.
  tl::unexpected<Error> inBundle(Error error) const {
    if (error.message.starts_with(folder_.native()))
      error.message.erase(0, folder_.native().size() + 1);
    return fail(error.kind, "{}: {}", file_.string(), error.message);
  }

  Result<> readIndex(ZipReader& zip) {
    if (std::ranges::count(zip.names(), kBundleIndex) == 0 ||
        zip.factsOf(kBundleIndex).bytes > kMostIndexBytes)
      return refuse(fmt::format("it has no {} of under 32 MiB", kBundleIndex));
    const auto text = zip.read(kBundleIndex);
    if (!text) return failure(text);
    try {
      const auto index = nlohmann::json::parse(*text);
      const auto version = index.at(kBundleVersionKey).get<double>();
      newer_ = version > kBundleVersion;
      if (newer_) return fromNewerVersion(file_, version, kBundleVersion);
      files_ = index.at("files").get<std::set<std::string>>();
      if (version == kBundleVersion && files_.contains(kBundleScene)) return {};
    } catch (const nlohmann::json::exception&) {  // NOLINT(bugprone-empty-catch)
      // It is refused below.
    }
    return refuse(fmt::format("its {} is damaged", kBundleIndex));
  }

  Result<> checkEntries(const ZipReader& zip) const {
    std::set<std::string> held;
    for (const std::string& name : zip.names()) {
      if (leadsElsewhere(name)) return refuseOutside("it has the entry", name);
      if (zip.factsOf(name).isLink)
        return refuse(fmt::format("its entry \"{}\" is a symbolic link", name));
      if (!held.insert(fs::path(name).lexically_normal()).second)
        return refuse(fmt::format("it holds \"{}\" twice", name));
    }
    const std::set<std::string> names(zip.names().begin(), zip.names().end());
    for (const std::string& name : files_) {
      if (!names.contains(name) ||
          fs::path(name).lexically_normal().filename() != fs::path(name).filename() ||
          name.ends_with('/'))
        return refuse(fmt::format("its index lists \"{}\", which it lacks", name));
    }
    return {};
  }

  Result<> checkReference(const std::string& name) const {
    if (leadsElsewhere(name)) return refuseOutside("its scene refers to", name);
    if (files_.contains(fs::path(name).lexically_normal())) return {};
    return refuse(fmt::format("its scene refers to \"{}\", which it lacks", name));
  }

  Result<> checkBodies(const std::string& name) const {
    const auto bytes = readFile(folder_ / name);
    if (!bytes) return inBundle(bytes.error());
    Result<> confined;
    astro::withMapsRenamed(std::string(bytes->begin(), bytes->end()), [&](std::string_view map) {
      if (confined && leadsElsewhere(map))
        confined = refuseOutside(fmt::format("its file \"{}\" refers to", name), map);
      return std::string();
    });
    return confined;
  }

  // Only packs, bodies and seeds, since other formats of maps can name files and servers.
  Result<> checkMaps(const scene::Scene& scene) const {
    for (const scene::FlatLayer& flat : flatLayers(scene)) {
      const std::string& map = flat.layer->map;
      if (map.empty()) continue;
      if (parseInput(map).map(isInvented).value_or(false)) continue;
      const std::size_t start = scene::startOfPath(map).value_or(0);
      const std::string name = map.substr(start);
      if (auto inside = checkReference(name); !inside) return inside;
      const fs::path file = (folder_ / name).lexically_normal();
      const std::string input = map.substr(0, start) + file.string();
      const auto spec = parseInput(input);
      if (spec && start == 0 && spec->path == file && kKernelOpener.claims(*spec)) continue;
      if (spec && start == 0 && spec->path == file && kBodiesOpener.claims(*spec)) {
        if (auto confined = checkBodies(name); !confined) return confined;
        continue;
      }
      if (!spec || spec->path != file || extensionOf(file) != ".pack" || !isPackFile(file) ||
          !std::ranges::all_of(prefixesIn(input, *spec), isBundledPrefix)) {
        return refuse(fmt::format("its map \"{}\" is not a plain pack", map));
      }
    }
    return {};
  }

  Result<> checkFiles(scene::Scene scene) const {
    std::set<std::string> named;
    rewriteFiles(scene, [&](const fs::path& name) { return *named.insert(name).first; });
    for (const std::string& name : named) {
      if (auto inside = checkReference(name); !inside) return inside;
      if (!isModelFile(name)) continue;
      const auto model =
          readModel((folder_ / name).lexically_normal(), {.within = folder_, .listsOnly = true});
      if (!model) return inBundle(model.error());
      // The reader would look for these elsewhere on this machine.
      for (const ModelFile::Reference& reference : model->references) {
        const std::string& stated = reference.name;
        if (stated.starts_with('/') || stated.find_first_of("\\:") != std::string::npos)
          return refuseOutside(fmt::format("its model \"{}\" refers to", name), stated);
      }
    }
    return {};
  }

  fs::path file_, folder_;
  std::set<std::string> files_;
  bool newer_ = false;
};

}  // namespace

Result<scene::Scene> openBundle(const fs::path& file) {
  return Opening(file).run();
}

Result<> refuseNewerBundle(const fs::path& file) {
  return Opening(file).refuseNewer();
}

}  // namespace tellurion
