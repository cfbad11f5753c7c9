#include <zip.h>

#include <ctime>

#include "io/tables/text_file.h"
#include "io/zip_archive.h"

namespace tellurion {
namespace {

constexpr zip_int64_t kMaxEntries = 100'000;
constexpr std::uint64_t kMaxUnpackedBytes = std::uint64_t{8} << 30;
constexpr int kDeflateLevel = 3;  // Higher ones gain a tenth, in three times as long.

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

class Reader : public ZipReader {
 public:
  Reader(Archive archive, std::string file, std::vector<std::string> names)
      : archive_(std::move(archive)), file_(std::move(file)), names_(std::move(names)) {}

  const std::vector<std::string>& names() const override { return names_; }

  Result<std::string> read(const std::string& name) override {
    zip_stat_t facts;
    if (zip_stat(archive_.get(), name.c_str(), 0, &facts) != 0) {
      return fail(ErrorKind::kMissing, "{}: it holds no {}.", file_, name);
    }
    if (facts.size > kMaxDocumentBytes) {
      return fail(ErrorKind::kInvalid, "{}: {} is past the limit of 2 GiB. Split it.", file_, name);
    }
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(
        zip_fopen_index(archive_.get(), facts.index, 0), zip_fclose);
    std::string bytes(entry ? facts.size : 0, '\0');
    // Reading past the end checks the sum.
    char extra = 0;
    if (entry &&
        zip_fread(entry.get(), bytes.data(), bytes.size()) ==
            static_cast<zip_int64_t>(facts.size) &&
        zip_fread(entry.get(), &extra, 1) == 0) {
      return bytes;
    }
    return fail(ErrorKind::kCorrupt,
                "{}: {} in it is damaged or encrypted. Copy or export it again.", file_, name);
  }

 private:
  Archive archive_;
  std::string file_;
  std::vector<std::string> names_;
};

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
  if (count > kMaxEntries || bytes > kMaxUnpackedBytes) {
    return fail(ErrorKind::kInvalid,
                "{}: it is past the limit of 8 GiB unpacked, or of 100,000 entries. Split it.",
                path.string());
  }
  return std::make_unique<Reader>(std::move(archive), path.string(), std::move(names));
}

// A zip's times are local ones, so this is the same date in every zone.
std::time_t fixedTime() {
  std::tm noon{.tm_hour = 12, .tm_mday = 1, .tm_year = 100, .tm_isdst = -1};
  return std::mktime(&noon);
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
    const zip_int64_t index =
        zip_file_add(archive.get(), entry.name.c_str(), source, ZIP_FL_ENC_UTF_8);
    if (index < 0) {
      zip_source_free(source);
      return failed;
    }
    zip_file_set_mtime(archive.get(), index, fixedTime(), 0);
    zip_set_file_compression(archive.get(), index, ZIP_CM_DEFLATE, kDeflateLevel);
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
}

}  // namespace tellurion
