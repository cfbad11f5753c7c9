#include "io/exchange/read/pictures.h"

#include <algorithm>

#include "assets/symbols.h"
#include "io/exchange/data_uri.h"
#include "io/tables/text_file.h"
#include "tiles/large_image.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

bool isRemote(std::string_view link) {
  return !link.starts_with("data:") &&
         (link.find("://") != std::string_view::npos || link.starts_with("//"));
}

bool leavesFolder(const fs::path& relative) {
  return relative.empty() || relative.is_absolute() || *relative.begin() == "..";
}

}  // namespace

Result<Bytes> Pictures::load(std::string_view link) const {
  if (auto bytes = bytesOfDataUri(link)) return std::move(*bytes);
  if (isRemote(link))
    return fail(ErrorKind::kInvalid, "its picture is on the network, and links are not followed");
  std::string written = percentDecoded(link);
  std::ranges::replace(written, '\\', '/');
  fs::path path = (folder_ / written).lexically_normal();
  std::error_code ignored;
  const fs::path home =
      fs::weakly_canonical(fs::absolute(importer_.file, ignored).parent_path(), ignored);
  // A symbolic link may lead out as well.
  if (archive_ == nullptr && !leavesFolder(path))
    path = fs::weakly_canonical(home / path, ignored).lexically_relative(home);
  if (leavesFolder(path))
    return fail(ErrorKind::kInvalid, "its picture {} lies outside the file's folder", link);
  const auto text = archive_ != nullptr ? archive_->read(path.string()) : readDocument(home / path);
  if (!text) return fail(ErrorKind::kMissing, "its picture {} is missing", link);
  return Bytes(text->begin(), text->end());
}

const std::string& Pictures::symbol(std::string_view link) {
  if (const auto known = symbols_.find(link); known != symbols_.end()) return known->second;
  std::string& symbol = symbols_[std::string(link)];
  if (link.starts_with(kSymbolFolder)) return symbol;
  if (isRemote(link) && std::exchange(toldOfRemote_, true)) return symbol;
  auto bytes = load(link);
  if (bytes && drawImageSymbol(*bytes, 1)) {
    symbol =
        std::string(scene::kImageSymbol) + scene::addImage(importer_.images, std::move(*bytes));
  } else {
    importer_.note(
        fmt::format("A dot stands for an icon: {}.",
                    bytes ? "its picture is not PNG, JPEG, WebP or SVG" : bytes.error().message));
  }
  return symbol;
}

Result<std::string> Pictures::groundImage(std::string_view link) {
  auto bytes = load(link);
  if (!bytes) return failure(bytes);
  if (const auto image = decodeLargeImage(*bytes); !image) {
    return fail(ErrorKind::kInvalid, "its picture cannot be used: {}", image.error().message);
  }
  return scene::addImage(importer_.images, std::move(*bytes));
}

}  // namespace tellurion
