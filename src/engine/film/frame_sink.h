// Where a film's frames go.
#pragma once

#include "engine/film/staging_folder.h"
#include "tiles/raster.h"

namespace tellurion {

// Nothing shows at the output until finish() succeeds.
class FrameSink {
 public:
  virtual ~FrameSink() = default;

  // How many calls of write() may run at once. If only one, frames must come in order.
  virtual std::size_t lanes() const = 0;
  // Frames count from 0 at the start of the whole film.
  [[nodiscard]] virtual Result<> write(std::int64_t frame, const Image& image) = 0;
  [[nodiscard]] virtual Result<> finish() = 0;
};

// A frame's file, numbered from 1. The number takes the place of %d, %04d or #### in the name, or
// else goes before the extension: f.png gives f-00001.png.
std::filesystem::path framePath(const std::filesystem::path& pattern, std::int64_t frame);

// PNG or JPEG, by the extension. `staging` must outlast it.
std::unique_ptr<FrameSink> frameFiles(std::filesystem::path pattern, const StagingFolder& staging);

}  // namespace tellurion
