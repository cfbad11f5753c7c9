#pragma once

#include <glm/vec2.hpp>

#include <memory>
#include <string_view>

#include "base/result.h"
#include "tiles/raster.h"

namespace tellurion {

struct TextStyle {
  int pixelsPerEm;
  bool bold = false;
};

struct Glyph {
  Raster<std::uint8_t> coverage;
  glm::ivec2 corner{};  // Its top left, from the pen.
};

// A shaped line. Positions are in pixels from the left end of the baseline, with y downwards.
struct TextLine {
  struct Placed {
    std::shared_ptr<const Glyph> glyph;
    glm::ivec2 corner;
  };
  std::vector<Placed> glyphs;  // Those with ink, from left to right.
  // One for each character. A cluster's first has all of its advance, and the others 0.
  std::vector<float> advances;
  float width = 0;
  int inkLeft = 0, inkRight = 0;
  bool rightToLeft = false;

  // What falls outside `coverage` is lost.
  void drawOn(Raster<std::uint8_t>& coverage, glm::ivec2 origin) const;
};

// The system's sans-serif face, Noto Sans by preference, and other installed fonts for the
// characters that it lacks. One thread calls it.
class Typeface {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Typeface>> open();
  ~Typeface();

  // Takes what `characters` gives. A '\n' is set as a space.
  TextLine set(std::u32string_view text, TextStyle style);

  // Invalid UTF-8 becomes U+FFFD, any end of a line '\n', and a tab a space. Other control
  // characters are left out.
  std::u32string characters(std::string_view utf8);

  int width(std::string_view utf8, int pixelsPerEm);

  // The coverage of one line, as high as the face's line spacing.
  Raster<std::uint8_t> draw(std::string_view utf8, int pixelsPerEm);

 private:
  struct State;
  explicit Typeface(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace tellurion
