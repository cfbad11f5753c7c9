#include "render/text/wrapping.h"

#include <algorithm>

namespace tellurion {
namespace {

constexpr char32_t kLeftToRightMark = 0x200E, kRightToLeftMark = 0x200F;

std::u32string_view withoutBlankEnds(std::u32string_view text) {
  constexpr std::u32string_view kBlank = U" \n";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kBlank)));
  return text.substr(0, text.find_last_not_of(kBlank) + 1);
}

// Kana and Han need no space between words.
bool mayBreakBetween(char32_t before, char32_t after) {
  constexpr std::u32string_view kBreakAfter = U" -/\u200B\u2013\u2014";
  return kBreakAfter.find(before) != std::u32string_view::npos ||
         (after >= 0x3041 && after <= 0x9FFF);
}

// A word that is wider than a line is broken between clusters.
std::vector<std::u32string_view> broken(std::u32string_view text, std::span<const float> advances,
                                        float maxWidth) {
  std::vector<std::u32string_view> lines;
  for (std::size_t first = 0; first < text.size();) {
    std::size_t end = first + 1, lastBreak = 0;
    for (float width = advances[first]; end < text.size(); ++end) {
      if (mayBreakBetween(text[end - 1], text[end])) lastBreak = end;
      width += advances[end];
      if (width > maxWidth && advances[end] > 0 && text[end] != U' ') break;
    }
    if (end < text.size() && lastBreak > 0) end = lastBreak;
    lines.push_back(withoutBlankEnds(text.substr(first, end - first)));
    first = end;
  }
  return lines;
}

// The narrowest setting that takes no more lines, and breaks no more words, than the widest.
std::vector<std::u32string_view> balanced(std::u32string_view text, const TextLine& whole,
                                          float maxWidth) {
  float longestWord = 0, word = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i > 0 && mayBreakBetween(text[i - 1], text[i])) word = 0;
    word += whole.advances[i];
    longestWord = std::max(longestWord, word);
  }
  auto lines = broken(text, whole.advances, maxWidth);
  constexpr int kSteps = 24;
  for (int step = kSteps - 1; step > kSteps / 2; --step) {
    const float width = maxWidth * static_cast<float>(step) / kSteps;
    auto narrower = broken(text, whole.advances, width);
    if (width < longestWord || narrower.size() > lines.size()) break;
    lines = std::move(narrower);
  }
  return lines;
}

TextLine setWithEllipsis(Typeface& typeface, std::u32string text, TextStyle style, float maxWidth) {
  const TextLine whole = typeface.set(text + U'…', style);
  for (float width = whole.width; width > maxWidth && !text.empty(); text.pop_back()) {
    width -= whole.advances[text.size() - 1];
  }
  return typeface.set(text + U'…', style);
}

}  // namespace

std::vector<TextLine> setWrapped(Typeface& typeface, std::u32string_view text, TextStyle style,
                                 float maxWidth, std::size_t maxLines) {
  std::vector<TextLine> lines;
  for (text = withoutBlankEnds(text); !text.empty() && lines.size() < maxLines;) {
    const std::size_t end = std::min(text.size(), text.find(U'\n'));
    const std::u32string_view paragraph = withoutBlankEnds(text.substr(0, end));
    text.remove_prefix(std::min(text.size(), end + 1));

    TextLine whole = typeface.set(paragraph, style);
    const std::size_t room = maxLines - lines.size();
    if (whole.width <= maxWidth && (text.empty() || room > 1)) {
      lines.push_back(std::move(whole));
      continue;
    }
    auto parts = balanced(paragraph, whole, maxWidth);
    if (parts.size() > room) parts = broken(paragraph, whole.advances, maxWidth);
    if (parts.empty()) parts.emplace_back();
    const bool isCut = parts.size() + (text.empty() ? 0 : 1) > room;
    parts.resize(std::min(parts.size(), room));
    for (const std::u32string_view part : parts) {
      // Every line keeps the direction of its paragraph.
      const std::u32string marked =
          (whole.rightToLeft ? kRightToLeftMark : kLeftToRightMark) + std::u32string(part);
      lines.push_back(isCut && lines.size() + 1 == maxLines
                          ? setWithEllipsis(typeface, marked, style, maxWidth)
                          : typeface.set(marked, style));
    }
  }
  return lines;
}

}  // namespace tellurion
