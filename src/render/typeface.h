#pragma once

#include <memory>
#include <string_view>

#include "base/result.h"
#include "tiles/raster.h"

namespace tellurion {

// The system's sans-serif face, Noto Sans by preference. One thread calls it.
class Typeface {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Typeface>> open();
  ~Typeface();

  int width(std::string_view utf8, int pixelsPerEm);

  // The coverage of one line, as high as the face's line spacing.
  Raster<std::uint8_t> draw(std::string_view utf8, int pixelsPerEm);

 private:
  struct State;
  explicit Typeface(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace tellurion
