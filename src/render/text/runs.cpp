#include "render/text/runs.h"

#include <fribidi.h>

#include <algorithm>

namespace tellurion {
namespace {

struct Levels {
  std::vector<FriBidiLevel> ofCharacter;  // Empty if all are 0.
  bool rightToLeft = false;
};

Levels levelsOf(std::u32string_view text) {
  constexpr char32_t kFirstRightToLeft = 0x590;
  if (std::ranges::all_of(text, [](char32_t c) { return c < kFirstRightToLeft; })) return {};
  const std::vector<FriBidiChar> characters(text.begin(), text.end());
  const auto count = static_cast<FriBidiStrIndex>(text.size());
  std::vector<FriBidiCharType> types(count);
  std::vector<FriBidiBracketType> brackets(count);
  std::vector<FriBidiLevel> levels(count);
  fribidi_get_bidi_types(characters.data(), count, types.data());
  fribidi_get_bracket_types(characters.data(), count, types.data(), brackets.data());
  FriBidiParType direction = FRIBIDI_PAR_ON;
  if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &direction,
                                          levels.data()) == 0) {
    return {};
  }
  return {std::move(levels), direction == FRIBIDI_PAR_RTL};
}

// Rule L2 of Unicode's annex 9.
void putInVisualOrder(std::vector<TextRun>& runs) {
  if (runs.size() < 2) return;
  for (int level = std::ranges::max(runs, {}, &TextRun::level).level; level > 0; --level) {
    const auto isBelow = [&](const TextRun& run) { return run.level < level; };
    for (auto first = runs.begin(); first != runs.end();) {
      first = std::find_if_not(first, runs.end(), isBelow);
      const auto end = std::find_if(first, runs.end(), isBelow);
      std::reverse(first, end);
      first = end;
    }
  }
}

bool isShared(hb_script_t script) {
  return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
}

// Joiners, direction marks and variation selectors need no glyph.
bool isInvisible(char32_t c) {
  return (c >= 0xFE00 && c <= 0xFE0F) ||
         hb_unicode_general_category(hb_unicode_funcs_get_default(), c) ==
             HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

}  // namespace

TextRuns runsOf(std::u32string_view text, Fonts& fonts, bool bold) {
  const Levels levels = levelsOf(text);
  hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
  std::vector<TextRun> runs;
  for (int i = 0; i < static_cast<int>(text.size()); ++i) {
    const char32_t c = text[i];
    const int level = levels.ofCharacter.empty() ? 0 : levels.ofCharacter[i];
    const hb_script_t script = hb_unicode_script(unicode, c);
    TextRun* last = runs.empty() || runs.back().level != level ? nullptr : &runs.back();

    // Spaces, marks and punctuation stay with the letters before them, if their font allows.
    const bool stays =
        last != nullptr && isShared(script) && (last->font->has(c) || isInvisible(c));
    const Font* font = stays ? last->font : &fonts.fontFor(isInvisible(c) ? U' ' : c, bold);
    if (last != nullptr && font == last->font &&
        (script == last->script || isShared(script) || isShared(last->script))) {
      ++last->count;
      if (!isShared(script)) last->script = script;
    } else {
      runs.push_back({i, 1, level, script, font});
    }
  }
  putInVisualOrder(runs);
  return {std::move(runs), levels.rightToLeft};
}

std::span<const hb_glyph_info_t> contentsOf(hb_buffer_t* buffer) {
  unsigned count = 0;
  const hb_glyph_info_t* first = hb_buffer_get_glyph_infos(buffer, &count);
  return {first, count};
}

void shape(hb_buffer_t* buffer, std::span<const hb_codepoint_t> line, const TextRun& run) {
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_codepoints(buffer, line.data(), static_cast<int>(line.size()), run.first,
                           run.count);
  hb_buffer_set_direction(buffer, run.level % 2 == 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, run.script);
  hb_shape(run.font->shaper.get(), buffer, nullptr, 0);
}

}  // namespace tellurion
