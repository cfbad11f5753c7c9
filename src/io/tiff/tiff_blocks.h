#pragma once

#include <mutex>
#include <optional>

#include "io/tiff/tiff_file.h"
#include "tiles/grid.h"

namespace tellurion {

// The tiles or strips of a TIFF's one band of Int16 or Float32, as heights. Any thread may call it.
class TiffBlocks {
 public:
  // Null if it has other cells, or is cut short.
  static std::unique_ptr<TiffBlocks> of(const std::string& path, const TiffFile& file,
                                        std::optional<float> nodata);

  glm::ivec2 size() const { return size_; }
  glm::ivec2 blockSize() const { return blockSize_; }
  Window windowOf(glm::ivec2 block) const;

  // Writes its rows, `stride` apart, with NaN for voids.
  [[nodiscard]] Result<> decode(glm::ivec2 block, float* heights, std::size_t stride) const;

 private:
  struct Decoder {
    std::unique_ptr<TiffFile> file;
    Bytes bytes;
  };
  Decoder takeDecoder() const;

  std::string path_;
  glm::ivec2 size_{}, blockSize_{};
  bool floats_ = false;
  int predictor_ = PREDICTOR_NONE;  // That is undone here.
  std::optional<float> nodata_;
  mutable std::mutex mutex_;
  mutable std::vector<Decoder> idle_;
};

}  // namespace tellurion
