#include "io/zipped_text.h"

#include <zip.h>

#include <memory>

namespace tellurion {
namespace {

constexpr std::size_t kBufferBytes = 1 << 20;

Result<> readLines(const std::filesystem::path& zip, const std::string& entry,
                   const LineVisitor& visit) {
  const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
      zip_open(zip.c_str(), ZIP_RDONLY, nullptr), zip_discard);
  if (!archive) return fail(ErrorKind::kCorrupt, "not a whole zip");
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen(archive.get(), entry.c_str(), 0), zip_fclose);
  if (!file) return fail(ErrorKind::kCorrupt, "a zip without {}", entry);

  std::string buffer(kBufferBytes, '\0');
  for (std::size_t kept = 0; kept < kBufferBytes;) {
    const zip_int64_t count = zip_fread(file.get(), &buffer[kept], kBufferBytes - kept);
    if (count < 0) return fail(ErrorKind::kCorrupt, "a damaged zip");
    std::string_view rest(buffer.data(), kept + count);
    for (auto end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
      if (!visit(rest.substr(0, end))) return {};
      rest.remove_prefix(end + 1);
    }
    if (count == 0) {
      if (!rest.empty()) visit(rest);
      return {};
    }
    kept = rest.size();
    std::string::traits_type::move(buffer.data(), rest.data(), kept);
  }
  return fail(ErrorKind::kCorrupt, "a line of over a megabyte");
}

}  // namespace

extern "C" {
[[gnu::visibility("default")]] decltype(&forEachZippedLine) tellurionZippedLines = readLines;
}

}  // namespace tellurion
