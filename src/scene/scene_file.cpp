#include "scene/scene_file.h"

#include <fstream>

#include "base/document_limit.h"
#include "base/file_start.h"
#include "base/format_version.h"
#include "base/new_file.h"
#include "base/text.h"
#include "scene/json/values.h"
#include "scene/map_paths.h"
#include "scene/scene_version.h"
#include "scene/validity.h"

namespace tellurion::scene {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kVersionKey = "tellurion_scene";
constexpr int kVersion = 1;

thread_local const Scene* lent = nullptr;

tl::unexpected<Error> tooLarge(const fs::path& file) {
  return fail(ErrorKind::kInvalid, "{}: a scene is limited to 2 GiB. Divide it into several.",
              file.string());
}

// Returns what the writer's sink has not taken.
std::string writeScene(JsonWriter out, Scene scene, const fs::path& folder) {
  makeMapsRelative(scene, folder);
  const auto startLine = [&](std::string_view key) {
    out.breakLine();
    out.key(key);
  };
  out.open('{');
  startLine(kVersionKey);
  write(out, kVersion);
  startLine("settings");
  write(out, scene.settings);
  startLine("bookmarks");
  writeList(out, scene.bookmarks, /*oneALine=*/true);
  startLine("layers");
  writeList(out, scene.layers, /*oneALine=*/true);
  startLine("images");
  write(out, scene.images);
  out.close('}');
  return std::move(out).finish();
}

Result<Scene> readScene(std::string text, const fs::path& file) try {
  // Some editors start a file with a byte order mark.
  if (text.starts_with("\xEF\xBB\xBF")) text.replace(0, 3, "   ");
  Reading in;
  in.start(std::move(text));
  double version = in.peekNumber(kVersionKey).value_or(0);
  if (version > kVersion) return fromNewerVersion(file, version, kVersion);
  if (version != kVersion) {
    return fail(ErrorKind::kInvalid,
                "{}: it is not a Tellurion scene, which has \"{}\": {}. Check the file.",
                file.string(), kVersionKey, kVersion);
  }
  Scene scene;
  readObject(in, scene, Extra{kVersionKey.data(), version}, Extra{"settings", scene.settings},
             Extra{"bookmarks", scene.bookmarks}, Extra{"layers", scene.layers},
             Extra{"images", scene.images});
  in.finish();
  if (const auto fault = faultOfStructure(scene)) throw JsonFault(*fault, 0);
  return scene;
} catch (const JsonFault& fault) {
  return fail(ErrorKind::kCorrupt,
              "{}{}: {}. Correct it in a text editor, or open an earlier copy.", file.string(),
              fault.line > 0 ? fmt::format(", line {}", fault.line) : "", fault.what());
}

Result<Scene> placedBeside(const fs::path& file, Result<Scene> scene) {
  if (scene) makeMapsAbsolute(*scene, file.parent_path());
  return scene;
}

// Such a scene could be written, but not read again.
Result<> checkValid(const Scene& scene, const fs::path& file) {
  auto fault = faultOfStructure(scene);
  for (const FlatLayer& flat : flatLayers(scene)) {
    if (!fault) fault = faultOfItems(*flat.layer->items);
  }
  if (!fault) return {};
  return fail(ErrorKind::kInvalid, "{}: it was not saved, because {}. Correct that first.",
              file.string(), *fault);
}

}  // namespace

std::string sceneText(const Scene& scene, const fs::path& folder) {
  return writeScene(JsonWriter(), scene, folder);
}

Result<Scene> parseScene(std::string_view text, const fs::path& file) {
  if (text.size() > kMaxDocumentBytes) return tooLarge(file);
  return placedBeside(file, readScene(std::string(text), file));
}

Result<> refuseNewerScene(const fs::path& file) {
  // Every version writes its number first, so a large scene need not be read.
  const std::string start = startOfFile(file, 128);
  const std::size_t colon = start.find(':', start.find(kVersionKey));
  if (colon == std::string::npos) return {};
  const auto version =
      numberIn(start.substr(colon + 1, start.find_first_of(",}", colon) - colon - 1));
  if (version > kVersion) return fromNewerVersion(file, *version, kVersion);
  return {};
}

Result<> saveScene(const Scene& scene, const fs::path& file) {
  if (auto known = refuseNewerScene(file); !known) return known;
  if (auto valid = checkValid(scene, file); !valid) return valid;
  std::error_code ignored;
  const fs::path target =
      fs::is_symlink(file, ignored) ? fs::weakly_canonical(file, ignored) : file;
  return replaceFile(target, [&](NewFile& output) -> Result<> {
    std::uintmax_t bytes = 0;
    const auto put = [&](std::string_view piece) {
      bytes += piece.size();
      // A failure lasts, so closing reports it.
      if (bytes <= kMaxDocumentBytes)
        std::ignore =
            output.write({reinterpret_cast<const std::uint8_t*>(piece.data()), piece.size()});
    };
    put(writeScene(JsonWriter(put), scene, target.parent_path() / "."));
    if (bytes > kMaxDocumentBytes) return tooLarge(file);
    return {};
  });
}

LentScene::LentScene(std::shared_ptr<const Scene> scene)
    : scene_(std::move(scene)), outer_(std::exchange(lent, scene_.get())) {}

LentScene::~LentScene() {
  lent = outer_;
}

const Scene* LentScene::named(const fs::path& file) {
  return file == kName ? lent : nullptr;
}

Result<Scene> loadSceneAsWritten(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (!error && size > kMaxDocumentBytes) return tooLarge(file);
  if (const auto narrow = refuseUtf16(file); !narrow) return failure(narrow);
  std::string text;
  if (!error) {
    text.reserve(size + JsonReader::kPadding);
    text.resize(size);
    if (!std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text)))
      error.assign(errno, std::generic_category());
  }
  if (error) return cannotRead(file, error);
  return readScene(std::move(text), file);
}

Result<Scene> loadScene(const fs::path& file) {
  if (const Scene* inMemory = LentScene::named(file)) return *inMemory;
  std::error_code error;
  return placedBeside(fs::is_symlink(file, error) ? fs::weakly_canonical(file, error) : file,
                      loadSceneAsWritten(file));
}

}  // namespace tellurion::scene
