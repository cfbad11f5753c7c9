#include "io/exchange/read/model_links.h"

#include <algorithm>

#include "base/user_folders.h"
#include "io/exchange/data_uri.h"
#include "io/models/model_file.h"

namespace tellurion {

namespace fs = std::filesystem;

ModelLinks::ModelLinks(const fs::path& document, WarningSink note) : note_(std::move(note)) {
  std::error_code ignored;
  folder_ = fs::weakly_canonical(fs::absolute(document, ignored).parent_path(), ignored);
}

void ModelLinks::setArchive(ZipReader* archive, fs::path folder) {
  archive_ = archive;
  inArchive_ = std::move(folder);
}

// The folder is named after the contents, so a saved scene finds its models there again.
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
  const fs::path cache = userDirectory(UserFiles::kCache);
  if (cache.empty())
    return fail(ErrorKind::kUnavailable, "there is no cache folder to unpack it in");
  fs::path folder = cache / "models" / fmt::format("{:016x}", std::hash<std::string>()(hashes));
  return eachEntry([&](const fs::path& path, const std::string& bytes) -> Result<> {
           std::error_code ignored;
           if (fs::exists(folder / path, ignored)) return {};
           fs::create_directories((folder / path).parent_path(), ignored);
           return writeFileAtomically(
               folder / path, {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
         })
      .map([&] { return folder; });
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
    return unpacked_->and_then([&](const fs::path& folder) {
      return filesOfModel(folder / entry, folder).map([&](const auto&) { return folder / entry; });
    });
  }
  std::error_code ignored;
  return (folder_ / (fs::exists(folder_ / link, ignored) ? link : decoded)).lexically_normal();
}

const std::string& ModelLinks::fileOf(std::string_view link) {
  if (const auto known = files_.find(link); known != files_.end()) return known->second;
  std::string& file = files_[std::string(link)];
  // A column of this name may as well hold the make of a car.
  if (!isModelFile(link)) return file;
  if (const auto found = find(std::string(link))) {
    file = found->string();
  } else {
    note_(fmt::format("A symbol stands for the model {}: {}.", link, found.error().message));
  }
  return file;
}

}  // namespace tellurion
