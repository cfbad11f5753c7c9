#include "engine/fetch/spool.h"

#include <algorithm>
#include <unordered_set>

namespace tellurion {
namespace {

namespace fs = std::filesystem;

Result<> writeWithFolders(const fs::path& file, ByteSpan bytes) {
  std::error_code shownByTheWrite;
  fs::create_directories(file.parent_path(), shownByTheWrite);
  return writeFileAtomically(file, bytes);
}

}  // namespace

Spool::Spool(const fs::path& pack, const std::string& source) : folder_(rootFor(pack) / source) {}

fs::path Spool::rootFor(const fs::path& pack) {
  return pack.string() + ".download";
}

bool Spool::settled(const std::string& piece) const {
  std::error_code ignored;
  return fs::exists(pieces() / piece, ignored) || fs::exists(folder_ / "absent" / piece, ignored);
}

Result<> Spool::put(const std::string& piece, ByteSpan bytes, const Check& check) const {
  if (!check) return writeWithFolders(pieces() / piece, bytes);
  const fs::path unchecked = folder_ / "unchecked" / piece;
  if (auto written = writeWithFolders(unchecked, bytes); !written) return written;
  if (auto checked = check(unchecked); !checked) return checked;
  std::error_code error;
  fs::create_directories((pieces() / piece).parent_path(), error);
  fs::rename(unchecked, pieces() / piece, error);
  if (!error) return {};
  return fail(ErrorKind::kUnavailable, "{}: cannot be written: {}. Check that the disk has room.",
              (pieces() / piece).string(), error.message());
}

Result<> Spool::markAbsent(const std::string& piece) const {
  return writeWithFolders(folder_ / "absent" / piece, {});
}

bool Spool::keepOnly(std::span<const std::string> wanted) const {
  const std::unordered_set<std::string_view> names(wanted.begin(), wanted.end());
  std::vector<fs::path> others;
  bool kept = false;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(pieces(), error), end; !error && entry != end;
       entry.increment(error)) {
    if (names.contains(entry->path().lexically_relative(pieces()).generic_string())) {
      kept = true;
    } else {
      others.push_back(*entry);
    }
  }
  // A folder comes after its contents, and goes only if it is empty by then.
  std::ranges::reverse(others);
  for (const fs::path& other : others) fs::remove(other, error);
  return kept;
}

void Spool::remove() const {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
  fs::remove(folder_.parent_path(), ignored);
}

}  // namespace tellurion
