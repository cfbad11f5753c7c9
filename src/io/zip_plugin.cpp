#include <sys/stat.h>
#include <zip.h>

#include <ctime>

#include "base/new_file.h"
#include "base/system.h"
#include "io/tables/text_file.h"
#include "io/zip_archive.h"

namespace tellurion {
namespace {

constexpr zip_int64_t kMaxEntries = 100'000;
constexpr std::uint64_t kMaxUnpackedBytes = std::uint64_t{8} << 30;
constexpr int kDeflateLevel = 3;  // Higher ones gain a tenth, in three times as long.
constexpr int kModeShift = 16;    // Where a Unix file mode is in the external attributes.

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

class Reader : public ZipReader {
 public:
  Reader(Archive archive, std::string file, std::vector<std::string> names)
      : archive_(std::move(archive)), file_(std::move(file)), names_(std::move(names)) {}

  const std::vector<std::string>& names() const override { return names_; }

  Facts factsOf(const std::string& name) const override {
    zip_stat_t facts;
    if (zip_stat(archive_.get(), name.c_str(), 0, &facts) != 0) return {};
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(archive_.get(), facts.index, 0, nullptr, &attributes);
    return {facts.size, facts.crc, S_ISLNK(attributes >> kModeShift)};
  }

  Result<> stream(const std::string& name, const std::function<Result<>(ByteSpan)>& take) override {
    if (zip_name_locate(archive_.get(), name.c_str(), 0) < 0)
      return fail(ErrorKind::kMissing, "{}: it holds no {}.", file_, name);
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(
        zip_fopen(archive_.get(), name.c_str(), 0), zip_fclose);
    Bytes piece(std::size_t{1} << 16);
    // Reading past the end checks the sum.
    for (std::uint64_t left = factsOf(name).bytes; entry;) {
      const zip_int64_t count = zip_fread(entry.get(), piece.data(), piece.size());
      if (count == 0 && left == 0) return {};
      if (count <= 0 || std::cmp_greater(count, left)) break;
      left -= count;
      if (auto taken = take(ByteSpan(piece).first(count)); !taken) return taken;
    }
    return fail(ErrorKind::kCorrupt,
                "{}: {} in it is damaged or encrypted. Copy or export it again.", file_, name);
  }

  Result<std::string> read(const std::string& name) override {
    const std::uint64_t size = factsOf(name).bytes;
    if (size > kMaxDocumentBytes) {
      return fail(ErrorKind::kInvalid, "{}: {} is past the limit of 2 GiB. Split it.", file_, name);
    }
    std::string bytes;
    bytes.reserve(size);
    const auto append = [&](ByteSpan piece) -> Result<> {
      bytes.append(reinterpret_cast<const char*>(piece.data()), piece.size());
      return {};
    };
    return stream(name, append).map([&] { return std::move(bytes); });
  }

 private:
  Archive archive_;
  std::string file_;
  std::vector<std::string> names_;
};

tl::unexpected<Error> tooLarge(const std::filesystem::path& path) {
  return fail(ErrorKind::kInvalid,
              "{}: it is past the limit of 8 GiB unpacked, or of 100,000 entries. Split it.",
              path.string());
}

Result<std::unique_ptr<ZipReader>> openZip(const std::filesystem::path& path) {
  int error = 0;
  Archive archive(zip_open(path.c_str(), ZIP_RDONLY, &error), zip_discard);
  if (error == ZIP_ER_NOENT) return fail(ErrorKind::kMissing, "{}: no such file.", path.string());
  if (!archive) {
    return fail(ErrorKind::kCorrupt, "{}: it is not a whole zip archive. Copy or export it again.",
                path.string());
  }
  const zip_int64_t count = zip_get_num_entries(archive.get(), 0);
  std::vector<std::string> names;
  std::uint64_t bytes = 0;
  for (zip_int64_t i = 0; i < std::min(count, kMaxEntries); ++i) {
    zip_stat_t facts;
    if (zip_stat_index(archive.get(), i, 0, &facts) != 0) continue;
    names.emplace_back(facts.name);
    bytes += std::min<std::uint64_t>(facts.size, kMaxUnpackedBytes + 1);
  }
  if (count > kMaxEntries || bytes > kMaxUnpackedBytes) return tooLarge(path);
  return std::make_unique<Reader>(std::move(archive), path.string(), std::move(names));
}

// A zip's times are local ones, so this is the same date in every zone.
std::time_t fixedTime() {
  std::tm noon{.tm_hour = 12, .tm_mday = 1, .tm_year = 100, .tm_isdst = -1};
  return std::mktime(&noon);
}

// It takes over `source`, which may be null.
bool add(zip_t* archive, const std::string& name, zip_source_t* source) {
  const zip_int64_t index = zip_file_add(archive, name.c_str(), source, ZIP_FL_ENC_UTF_8);
  if (index < 0) {
    zip_source_free(source);
    return false;
  }
  zip_file_set_mtime(archive, index, fixedTime(), 0);
  // The tiles in a pack are compressed already.
  zip_set_file_compression(archive, index, name.ends_with(".pack") ? ZIP_CM_STORE : ZIP_CM_DEFLATE,
                           kDeflateLevel);
  return true;
}

Result<> writeZip(const std::map<std::string, std::filesystem::path>& files,
                  const std::filesystem::path& path, const std::filesystem::path& output,
                  const std::stop_token& stop) {
  const auto failed = [&] { return cannotWrite(output, {errno, std::generic_category()}); };
  Archive archive(zip_open(path.c_str(), ZIP_CREATE | ZIP_EXCL, nullptr), zip_discard);
  if (!archive) return failed();
  std::uint64_t bytes = 0;
  zip_uint64_t count = 0;
  for (const auto& [name, file] : files) {
    std::error_code error;
    if (bytes += std::filesystem::file_size(file, error); error) return cannotRead(file, error);
    if (!add(archive.get(), name, zip_source_file(archive.get(), file.c_str(), 0, 0)))
      return failed();
    zip_file_set_external_attributes(archive.get(), count++, 0, ZIP_OPSYS_UNIX,
                                     zip_uint32_t{S_IFREG | 0644} << kModeShift);
  }
  if (count > kMaxEntries || bytes > kMaxUnpackedBytes) return tooLarge(output);
  std::stop_token watched = stop;
  const auto isStopped = [](zip_t*, void* token) {
    return static_cast<std::stop_token*>(token)->stop_requested() ? 1 : 0;
  };
  zip_register_cancel_callback_with_state(archive.get(), isStopped, nullptr, &watched);
  if (zip_close(archive.get()) != 0) {
    if (!stop.stop_requested()) return failed();
    return fail(ErrorKind::kCancelled, "{}: stopped, and nothing was written.", output.string());
  }
  std::ignore = archive.release();
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> written(std::fopen(path.c_str(), "r+b"));
  if (!written || !flushToDisk(written.get())) return failed();
  return {};
}

Result<Bytes> zipOf(const std::vector<ZipEntry>& entries) {
  const auto failed = fail(ErrorKind::kUnavailable, "there is too little memory to zip it");
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  Archive archive(zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr), zip_discard);
  if (!archive) return failed;
  zip_source_keep(buffer.get());
  for (const ZipEntry& entry : entries) {
    zip_source_t* source =
        zip_source_buffer(archive.get(), entry.bytes.data(), entry.bytes.size(), 0);
    if (!add(archive.get(), entry.name, source)) return failed;
  }
  if (zip_close(archive.get()) != 0) return failed;
  std::ignore = archive.release();
  zip_stat_t facts;
  if (zip_source_stat(buffer.get(), &facts) != 0 || zip_source_open(buffer.get()) != 0)
    return failed;
  Bytes bytes(facts.size);
  zip_source_read(buffer.get(), bytes.data(), bytes.size());
  zip_source_close(buffer.get());
  return bytes;
}

}  // namespace

extern "C" {
[[gnu::visibility("default")]] decltype(&ZipReader::open) tellurionOpenZip = openZip;
[[gnu::visibility("default")]] decltype(&zipped) tellurionZipped = zipOf;
[[gnu::visibility("default")]] decltype(&zipFiles) tellurionZipFiles = writeZip;
}

}  // namespace tellurion
