#include "io/exchange/read/model_links.h"

#include <algorithm>
#include <utility>

#include "base/user_folders.h"
#include "base/wire.h"
#include "io/exchange/data_uri.h"
#include "io/models/model_file.h"

namespace tellurion {

namespace fs = std::filesystem;

namespace {

// It is named after the contents, so they are unpacked only once.
Result<fs::path> folderFor(std::string_view contents) {
  const fs::path shelf = unpackedModelsFolder();
  if (shelf.empty())
    return fail(ErrorKind::kUnavailable, "there is no cache folder to unpack it in");
  return shelf / fmt::format("{:016x}", std::hash<std::string_view>()(contents));
}

Result<> keep(const fs::path& file, ByteSpan bytes) {
  std::error_code ignored;
  if (fs::exists(file, ignored)) return {};
  fs::create_directories(file.parent_path(), ignored);
  return writeFileAtomically(file, bytes);
}

// A model that came inside a document may refer to nothing outside its folder.
Result<fs::path> confined(const fs::path& file, const fs::path& folder) {
  return filesOfModel(file, folder).map([&](const auto&) { return file; });
}

Result<fs::path> unpackDataUri(std::string_view uri) {
  const auto bytes = bytesOfDataUri(uri);
  if (!bytes || bytes->empty()) return fail(ErrorKind::kCorrupt, "its data URI is damaged");
  return folderFor(uri).and_then([&](const fs::path& folder) {
    const fs::path file = folder / (bytes->front() == 'g' ? "model.glb" : "model.gltf");
    return keep(file, *bytes).and_then([&] { return confined(file, folder); });
  });
}

}  // namespace

fs::path unpackedModelsFolder() {
  const fs::path cache = userDirectory(UserFiles::kCache);
  return cache.empty() ? cache : cache / "models";
}

ModelLinks::ModelLinks(const fs::path& document, WarningSink note) : note_(std::move(note)) {
  std::error_code ignored;
  folder_ = fs::weakly_canonical(fs::absolute(document, ignored).parent_path(), ignored);
}

void ModelLinks::setArchive(ZipReader* archive, fs::path folder) {
  archive_ = archive;
  inArchive_ = std::move(folder);
}

Result<fs::path> ModelLinks::unpack() {
  const auto eachEntry = [&](const auto& take) -> Result<> {
    for (const std::string& name : archive_->names()) {
      const fs::path path = fs::path(name).lexically_normal();
      if (!path.has_filename() || extensionOf(path) == ".kml") continue;
      if (path.is_absolute() || *path.begin() == "..") {
        return fail(ErrorKind::kInvalid, "the archive holds {}, which is outside itself", name);
      }
      Result<> taken = archive_->read(name).and_then(
          [&](const std::string& bytes) { return take(path, bytes); });
      if (!taken) return taken;
    }
    return {};
  };
  std::string hashes;
  const Result<> hashed = eachEntry([&](const fs::path& path, const std::string& bytes) {
    hashes += fmt::format("{} {} ", path.string(), std::hash<std::string>()(bytes));
    return Result<>();
  });
  if (!hashed) return failure(hashed);
  return folderFor(hashes).and_then([&](const fs::path& folder) {
    return eachEntry([&](const fs::path& path, const std::string& bytes) {
             return keep(folder / path, bytesIn(bytes));
           })
        .map([&] { return folder; });
  });
}

Result<fs::path> ModelLinks::find(std::string link) {
  if (link.starts_with("file://")) link.erase(0, std::string_view("file://").size());
  if (link.find("://") != std::string::npos) {
    return fail(ErrorKind::kInvalid, "it is on the network, and links are not followed");
  }
  std::ranges::replace(link, '\\', '/');
  const std::string decoded = percentDecoded(link);
  for (const std::string& name : {link, decoded}) {
    const fs::path entry = (inArchive_ / name).lexically_normal();
    if (archive_ == nullptr || std::ranges::count(archive_->names(), entry.string()) == 0) continue;
    if (!unpacked_) unpacked_ = unpack();
    return unpacked_->and_then(
        [&](const fs::path& folder) { return confined(folder / entry, folder); });
  }
  std::error_code ignored;
  return (folder_ / (fs::exists(folder_ / link, ignored) ? link : decoded)).lexically_normal();
}

const std::string& ModelLinks::fileOf(std::string_view link) {
  if (const auto known = files_.find(link); known != files_.end()) return known->second;
  std::string& file = files_[std::string(link)];
  const bool inside = link.starts_with("data:");
  // A city's file has thousands, so one warning stands for them all.
  if (!inside && isForeignModelFile(link) && !std::exchange(metForeign_, true)) {
    note_(
        fmt::format("A symbol stands for the model {}, and for any other that is not glTF or "
                    "OBJ. Export them as glTF 2.",
                    link));
  }
  // A column of this name may as well hold the make of a car.
  if (!inside && !isModelFile(link)) return file;
  if (const auto found = inside ? unpackDataUri(link) : find(std::string(link))) {
    file = found->string();
  } else {
    std::string_view cause = found.error().message;
    if (cause.ends_with('.')) cause.remove_suffix(1);
    note_(fmt::format("A symbol stands for the model {}: {}.", inside ? "that it holds" : link,
                      cause));
  }
  return file;
}

}  // namespace tellurion
