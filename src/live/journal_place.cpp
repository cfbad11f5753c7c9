#include "live/journal_place.h"

#include "base/user_folders.h"
#include "base/wire.h"
#include "live/transport/keys.h"

namespace tellurion::live {
namespace {

namespace fs = std::filesystem;

std::uint64_t hashOfPaths(std::span<const fs::path> paths) {
  WireWriter all;
  std::error_code ignored;
  for (const fs::path& path : paths)
    all.text(fs::weakly_canonical(fs::absolute(path, ignored), ignored).string());
  return shortHashOf(all.bytes);
}

}  // namespace

fs::path defaultJournalFolder(const World& inputs, std::uint16_t port) {
  const fs::path state = userDirectory(UserFiles::kState);
  if (state.empty()) return {};
  const std::vector<fs::path>& paths = inputs.documents.empty() ? inputs.paths : inputs.documents;
  if (paths.empty()) return state / "journals" / fmt::format("port-{}", port);
  return state / "journals" /
         fmt::format("{}-{:08x}", paths[0].stem().string().substr(0, 60), hashOfPaths(paths) >> 32);
}

std::string originOf(const World& inputs) {
  constexpr std::uintmax_t kLongestRead = 256 << 20;
  WireWriter all;
  all.fixed(hashOfPaths(inputs.paths), 8);
  for (const fs::path& document : inputs.documents) {
    std::error_code ignored;
    const std::uintmax_t size = fs::file_size(document, ignored);
    all.count(size);
    if (size <= kLongestRead) all.raw(hashOf(readFile(document).value_or(Bytes())));
  }
  return fmt::format("{:016x}", shortHashOf(all.bytes));
}

}  // namespace tellurion::live
