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
  // `soundtrack` is a WAV file in the staging folder, or empty.
  [[nodiscard]] virtual Result<> finish(const std::filesystem::path& soundtrack) = 0;
};

// A frame's file, numbered from 1. The number takes the place of %d, %04d or #### in the name, or
// else goes before the extension: f.png gives f-00001.png.
std::filesystem::path framePath(const std::filesystem::path& pattern, std::int64_t frame);

// A .wav, with "soundtrack" in place of the number.
std::filesystem::path soundtrackPath(const std::filesystem::path& pattern);

// PNG or JPEG, by the extension. `staging` must outlast it.
std::unique_ptr<FrameSink> frameFiles(std::filesystem::path pattern, const StagingFolder& staging);

}  // namespace tellurion
