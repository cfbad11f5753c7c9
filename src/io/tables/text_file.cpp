#include "io/tables/text_file.h"

#include <iconv.h>

#include <algorithm>

#include "base/file_start.h"
#include "scene/utf8.h"

namespace tellurion {
namespace {

// Stops at the first sequence that is not of the encoding, and says whether there was none.
Result<bool> convert(std::string& text, const std::string& encoding) {
  const iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return fail(ErrorKind::kUsage, "'{}' is not an encoding. Name one such as windows-1252.",
                encoding);
  }
  std::string converted(text.size() * 3, '\0');
  char* from = text.data();
  char* to = converted.data();
  std::size_t left = text.size();
  std::size_t room = converted.size();
  iconv(converter, &from, &left, &to, &room);
  iconv_close(converter);
  converted.resize(converted.size() - room);
  text = std::move(converted);
  return left == 0;
}

}  // namespace

Result<std::string> readDocument(const std::filesystem::path& path) {
  const auto bytes = refuseOversized(path).and_then([&] { return readFile(path); });
  if (!bytes) return failure(bytes);
  if (bytes->empty()) {
    return fail(ErrorKind::kInvalid, "{}: the file is empty. Copy or export it again.",
                path.string());
  }
  return std::string(reinterpret_cast<const char*>(bytes->data()), bytes->size());
}

Result<std::string> decodedText(std::string bytes, const std::string& name,
                                const std::string& encoding) {
  std::string from = encoding.empty() ? "UTF-8" : encoding;
  if (isUtf16(bytes)) from = "UTF-16";
  if (bytes.starts_with("\xEF\xBB\xBF")) {
    from = "UTF-8";
    bytes.erase(0, 3);
  }
  if (from == "UTF-8" && isUtf8(bytes)) return bytes;
  const auto whole = convert(bytes, from);
  if (!whole) return failure(whole);
  if (*whole) return bytes;
  return fail(ErrorKind::kInvalid,
              "{}, line {}: the text is not {}. Save it as UTF-8, or name its encoding, as in "
              "convert --encoding windows-1252.",
              name, lineAt(bytes, bytes.size()), from);
}

Result<std::string> readText(const std::filesystem::path& path, const std::string& encoding) {
  return readDocument(path).and_then(
      [&](std::string&& bytes) { return decodedText(std::move(bytes), path.string(), encoding); });
}

tl::unexpected<Error> nestedTooDeep(const std::string& name) {
  return fail(ErrorKind::kInvalid, "{}: it is nested past the limit of {} levels. Flatten it.",
              name, kMaxNesting);
}

int lineAt(std::string_view text, std::size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace tellurion
