#include "tiles/byte_source.h"

#include <fstream>
#include <mutex>

namespace tellurion {
namespace {

class FileSource final : public ByteSource {
 public:
  FileSource(const std::filesystem::path& file, std::uint64_t size) : name_(file), size_(size) {
    file_.rdbuf()->pubsetbuf(nullptr, 0);
    file_.open(file, std::ios::binary);
  }

  bool isOpen() const { return file_.is_open(); }
  const std::string& name() const override { return name_; }
  std::uint64_t size() const override { return size_; }

 private:
  Result<Bytes> readInside(ByteRange range) const override {
    Bytes bytes(range.length);
    const std::lock_guard lock(mutex_);
    file_.clear();
    file_.seekg(static_cast<std::streamoff>(range.offset));
    if (file_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) return bytes;
    return fail(ErrorKind::kCorrupt, "{}: it has changed, or its disk has failed. Open it again.",
                name_);
  }

  std::string name_;
  std::uint64_t size_;
  mutable std::mutex mutex_;
  mutable std::ifstream file_;
};

}  // namespace

Result<Bytes> ByteSource::read(ByteRange range) const {
  if (range.offset > size() || range.length > size() - range.offset) {
    return fail(ErrorKind::kCorrupt,
                "{}: the file is damaged or cut short. Copy or download it again.", name());
  }
  return range.length == 0 ? Bytes() : readInside(range);
}

Result<std::shared_ptr<const ByteSource>> openByteSource(const std::filesystem::path& file) {
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(file, error);
  if (error == std::errc::no_such_file_or_directory) {
    return fail(ErrorKind::kMissing, "{}: there is no such file or folder.", file.string());
  }
  if (!error) {
    if (auto source = std::make_shared<FileSource>(file, size); source->isOpen()) return source;
  }
  return fail(ErrorKind::kInvalid, "{}: the file cannot be read. Check its permissions.",
              file.string());
}

}  // namespace tellurion
