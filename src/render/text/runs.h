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

// The whole line is given, so that letters join across the ends of the run.
void shape(hb_buffer_t* buffer, std::span<const hb_codepoint_t> line, const TextRun& run);

std::span<const hb_glyph_info_t> contentsOf(hb_buffer_t* buffer);

}  // namespace tellurion
