// Text as glyphs of font files, for documents that embed them.
#pragma once

#include <glm/vec2.hpp>

#include <memory>
#include <string>
#include <vector>

#include "base/result.h"

namespace tellurion {

class Fonts;

// Lengths are ems, from the left end of the baseline, with y downwards.
struct ShapedLine {
  struct PlacedGlyph {
    unsigned index;
    glm::dvec2 at;
  };
  // Characters, and the glyphs that show them together.
  struct Cluster {
    std::string text;  // Valid UTF-8.
    std::string fontPath;
    int fontIndex;
    bool embolden;
    std::vector<PlacedGlyph> glyphs;
  };

  std::vector<Cluster> fromLeft;
  double width = 0;
};

// With the fonts that Typeface chooses. One thread calls it.
class TextShaper {
 public:
  [[nodiscard]] static Result<TextShaper> open();

  // Control characters become spaces, and invalid UTF-8 U+FFFD. What is wider than `roomEms` ends
  // in an ellipsis.
  ShapedLine shaped(std::string_view utf8, bool bold, double roomEms = 1e9);

 private:
  std::shared_ptr<Fonts> fonts_;
};

}  // namespace tellurion
