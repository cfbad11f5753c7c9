#include "io/rasters/remote_file.h"

#include <cpl_vsi.h>

#include <algorithm>
#include <map>

#include "tiles/shared_cache.h"

namespace tellurion {
namespace {

constexpr const char* kPrefix = "/vsitellurion/";
// Directories and small blocks are read in pages, and a larger block in one request.
constexpr std::uint64_t kPageBytes = 64 << 10;

thread_local std::optional<Error> lastFault;

class PagedFile {
 public:
  explicit PagedFile(std::shared_ptr<const ByteSource> source) : source_(std::move(source)) {}

  std::uint64_t size() const { return source_->size(); }

  Result<> read(ByteRange range, std::uint8_t* to) {
    for (std::uint64_t at = range.offset, end = at + range.length; at < end;) {
      const std::uint64_t start = at - at % kPageBytes;
      const ByteRange part = range.length >= kPageBytes
                                 ? range
                                 : ByteRange{start, std::min(kPageBytes, size() - start)};
      const auto page = pages_.findOrMake(part, [&] { return Page{source_->read(part)}; });
      if (!page->content) {
        pages_.erase(part);
        return failure(page->content);
      }
      const std::uint64_t count = std::min(end, part.offset + part.length) - at;
      to = std::copy_n(page->content->data() + (at - part.offset), count, to);
      at += count;
    }
    return {};
  }

 private:
  struct Page {
    Result<Bytes> content;
    std::size_t bytes() const { return content ? content->size() : 0; }
  };
  struct Hash {
    std::size_t operator()(const ByteRange& range) const { return range.offset; }
  };

  std::shared_ptr<const ByteSource> source_;
  // Each thread has a GDAL handle of its own, and several often want the same block.
  SharedCache<ByteRange, Page, Hash> pages_{std::size_t{16} << 20};
};

struct Handle {
  std::shared_ptr<PagedFile> file;
  std::uint64_t position = 0;

  static Handle& of(void* handle) { return *static_cast<Handle*>(handle); }
};

class FileSystem {
 public:
  FileSystem() {
    VSIFilesystemPluginCallbacksStruct* calls = VSIAllocFilesystemPluginCallbacksStruct();
    calls->pUserData = this;
    calls->open = [](void* self, const char* name, const char*) -> void* {
      const auto file = static_cast<FileSystem*>(self)->find(name);
      return file ? new Handle{file} : nullptr;
    };
    calls->stat = [](void* self, const char* name, VSIStatBufL* status, int) {
      const auto file = static_cast<FileSystem*>(self)->find(name);
      if (!file) return -1;
      status->st_mode = S_IFREG;
      status->st_size = static_cast<off_t>(file->size());
      return 0;
    };
    calls->tell = [](void* handle) -> vsi_l_offset { return Handle::of(handle).position; };
    calls->eof = [](void* handle) {
      return Handle::of(handle).position >= Handle::of(handle).file->size() ? 1 : 0;
    };
    calls->seek = [](void* handle, vsi_l_offset offset, int from) {
      auto& [file, position] = Handle::of(handle);
      position = offset + (from == SEEK_CUR ? position : from == SEEK_END ? file->size() : 0);
      return 0;
    };
    calls->read = read;
    calls->close = [](void* handle) {
      delete &Handle::of(handle);
      return 0;
    };
    VSIInstallPluginHandler(kPrefix, calls);
    VSIFreeFilesystemPluginCallbacksStruct(calls);
  }

  // Returns its path.
  std::string add(const std::shared_ptr<PagedFile>& file) {
    const std::lock_guard lock(mutex_);
    const std::string name = fmt::format("{}.tif", files_.size());
    files_[name] = file;
    return kPrefix + name;
  }

 private:
  std::shared_ptr<PagedFile> find(const std::string& name) {
    const std::lock_guard lock(mutex_);
    const auto found = files_.find(name);
    return found == files_.end() ? nullptr : found->second.lock();
  }

  static std::size_t read(void* handle, void* to, std::size_t size, std::size_t count) {
    auto& [file, position] = Handle::of(handle);
    if (size == 0 || position >= file->size()) return 0;
    const std::uint64_t length = std::min(size * count, file->size() - position);
    if (const auto done = file->read({position, length}, static_cast<std::uint8_t*>(to)); !done) {
      lastFault = done.error();
      return 0;
    }
    position += length;
    return length / size;
  }

  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<PagedFile>> files_;
};

}  // namespace

Result<Candidate> candidateOf(std::shared_ptr<const ByteSource> source) {
  // Other formats would be read whole, or could name local files.
  const auto start = source->read({0, std::min<std::uint64_t>(4, source->size())});
  if (!start) return failure(start);
  const std::vector<Bytes> tiffs{
      {'I', 'I', 42, 0}, {'M', 'M', 0, 42}, {'I', 'I', 43, 0}, {'M', 'M', 0, 43}};
  if (std::ranges::count(tiffs, *start) == 0) {
    return fail(ErrorKind::kInvalid,
                "{}: this is not a GeoTIFF, a .pmtiles file or a template with {{z}}, {{x}} and "
                "{{y}}. For a map service, put wms: or wmts: before it. Download any other file.",
                source->name());
  }
  static FileSystem fileSystem;
  Candidate candidate{.name = source->name(), .remote = true};
  const auto file = std::make_shared<PagedFile>(std::move(source));
  candidate.path = fileSystem.add(file);
  candidate.owner = file;
  return candidate;
}

std::optional<Error> takeRemoteFault() {
  return std::exchange(lastFault, std::nullopt);
}

}  // namespace tellurion
