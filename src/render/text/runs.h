#pragma once

#include "render/text/fonts.h"

namespace tellurion {

// Characters of one direction, script and font, which are shaped together.
struct TextRun {
  int first, count;
  int level;  // Odd from right to left, as in Unicode's bidirectional algorithm.
  hb_script_t script;
  const Font* font;
};

struct TextRuns {
  std::vector<TextRun> fromLeft;
  bool rightToLeft = false;  // The line as a whole.
};

TextRuns runsOf(std::u32string_view text, Fonts& fonts, bool bold);

}  // namespace tellurion
