#include "io/tiff/tiff_file.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "io/tiff/tiff_plugin.h"

namespace tellurion {
namespace {

auto silently() {
  std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                       TIFFOpenOptionsFree);
  const auto ignore = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), ignore, nullptr);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), ignore, nullptr);
  return options;
}

// As GDAL declares them, which it may have done already.
void declareTags(TIFF* tiff) {
  static std::string name = "GeoTIFF";
  const auto field = [](std::uint32_t tag, TIFFDataType type) {
    const unsigned char counted = type == TIFF_ASCII ? 0 : 1;
    return TIFFFieldInfo{tag, TIFF_VARIABLE, TIFF_VARIABLE, type, FIELD_CUSTOM,
                         1,   counted,       name.data()};
  };
  const std::array fields{field(kPixelScaleTag, TIFF_DOUBLE),     field(kTiePointsTag, TIFF_DOUBLE),
                          field(kTransformationTag, TIFF_DOUBLE), field(kGeoKeysTag, TIFF_SHORT),
                          field(kGeoNumbersTag, TIFF_DOUBLE),     field(kGeoTextTag, TIFF_ASCII),
                          field(kMetadataTag, TIFF_ASCII),        field(kNodataTag, TIFF_ASCII)};
  TIFFMergeFieldInfo(tiff, fields.data(), fields.size());
}

}  // namespace

std::unique_ptr<TiffFile> TiffFile::read(const std::string& path) {
  auto file = std::make_unique<TiffFile>();
  // Not mapped, as a file that shrinks would then end the process.
  file->tiff_ = TIFFOpenExt(path.c_str(), "rm", silently().get());
  return file->tiff_ != nullptr ? std::move(file) : nullptr;
}

std::unique_ptr<TiffFile> TiffFile::create(const std::string& path, std::uint64_t bytes) {
  auto file = std::make_unique<TiffFile>();
  file->tiff_ = TIFFOpenExt(path.c_str(), bytes > kMostClassicBytes ? "w8" : "w", silently().get());
  if (file->tiff_ == nullptr) return nullptr;
  declareTags(file->tiff_);
  return file;
}

std::unique_ptr<TiffFile> TiffFile::inMemory(Bytes& bytes, const char* mode) {
  auto file = std::make_unique<TiffFile>();
  file->bytes_ = &bytes;
  const auto readSome = [](thandle_t handle, void* to, tmsize_t wanted) {
    auto& self = *static_cast<TiffFile*>(handle);
    const ByteSpan rest =
        ByteSpan(*self.bytes_).subspan(std::min(self.position_, self.bytes_->size()));
    const tmsize_t count = std::min(wanted, std::ssize(rest));
    std::copy_n(rest.data(), count, static_cast<std::uint8_t*>(to));
    self.position_ += count;
    return count;
  };
  const auto write = [](thandle_t handle, void* from, tmsize_t count) {
    auto& self = *static_cast<TiffFile*>(handle);
    self.bytes_->resize(std::max(self.bytes_->size(), self.position_ + count));
    std::memcpy(self.bytes_->data() + self.position_, from, count);
    self.position_ += count;
    return count;
  };
  const auto seek = [](thandle_t handle, toff_t offset, int whence) -> toff_t {
    auto& self = *static_cast<TiffFile*>(handle);
    return self.position_ = offset + (whence == SEEK_CUR   ? self.position_
                                      : whence == SEEK_END ? self.bytes_->size()
                                                           : 0);
  };
  const auto size = [](thandle_t handle) -> toff_t {
    return static_cast<TiffFile*>(handle)->bytes_->size();
  };
  file->tiff_ = TIFFClientOpenExt(
      "memory", mode, file.get(), readSome, write, seek, [](thandle_t) { return 0; }, size, nullptr,
      nullptr, silently().get());
  if (file->tiff_ == nullptr) return nullptr;
  if (mode[0] == 'w') declareTags(file->tiff_);
  return file;
}

TiffFile::~TiffFile() {
  if (tiff_ != nullptr) TIFFClose(tiff_);
}

// How a tag's count is passed depends on whether anything in the process has declared the tag.
template <class Value>
std::vector<Value> TiffFile::values(std::uint32_t tag, TIFFDataType type) const {
  const TIFFField* field = TIFFFindField(tiff_, tag, TIFF_ANY);
  if (field == nullptr || TIFFFieldDataType(field) != type) return {};
  Value* first = nullptr;
  std::uint32_t count = 0;
  if (TIFFFieldPassCount(field) == 0) {
    if (type == TIFF_ASCII && TIFFGetField(tiff_, tag, &first) != 0 && first != nullptr) {
      while (first[count] != 0) ++count;
    }
  } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
    TIFFGetField(tiff_, tag, &count, &first);
  } else {
    std::uint16_t narrow = 0;
    TIFFGetField(tiff_, tag, &narrow, &first);
    count = narrow;
  }
  return first != nullptr ? std::vector<Value>(first, first + count) : std::vector<Value>();
}

std::vector<double> TiffFile::doubles(std::uint32_t tag) const {
  return values<double>(tag, TIFF_DOUBLE);
}

std::vector<std::uint16_t> TiffFile::shorts(std::uint32_t tag) const {
  return values<std::uint16_t>(tag, TIFF_SHORT);
}

std::string TiffFile::text(std::uint32_t tag) const {
  const std::vector<char> letters = values<char>(tag, TIFF_ASCII);
  return {letters.begin(), std::ranges::find(letters, '\0')};
}

extern "C" {
[[gnu::visibility("default")]] TiffPlugin tellurionTiff{openWithLibtiff, encodeWithLibtiff};
}

}  // namespace tellurion
