#include "render/text/font_finder.h"

#include <span>
#include <string_view>

namespace tellurion {
namespace {

std::string_view textOf(const FcPattern* font, const char* property) {
  FcChar8* text = nullptr;
  if (FcPatternGetString(font, property, 0, &text) != FcResultMatch) return {};
  return reinterpret_cast<const char*>(text);
}

std::optional<FontFile> fileOf(const FcPattern* font, bool bold) {
  if (font == nullptr) return std::nullopt;
  FontFile file{std::string(textOf(font, FC_FILE))};
  FcPatternGetInteger(font, FC_INDEX, 0, &file.index);
  int weight = FC_WEIGHT_BOLD;
  FcPatternGetInteger(font, FC_WEIGHT, 0, &weight);
  file.embolden = bold && weight < FC_WEIGHT_DEMIBOLD;
  return file;
}

// Colour and bitmap fonts have no outlines to draw.
bool hasOutlines(const FcPattern* font) {
  FcBool outline = FcFalse, colour = FcFalse;
  FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
  FcPatternGetBool(font, FC_COLOR, 0, &colour);
  return outline == FcTrue && colour == FcFalse;
}

// Noto Sans has a font for each script, in one design. Many of them borrow a few characters of
// other scripts, so the one that has most of a character's neighbours is its own. 0 if it lacks it.
int fitness(const FcPattern* font, char32_t character) {
  constexpr char32_t kBlock = 128;
  FcCharSet* characters = nullptr;
  if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch ||
      FcCharSetHasChar(characters, character) == FcFalse || !hasOutlines(font)) {
    return 0;
  }
  if (!textOf(font, FC_FAMILY).starts_with("Noto Sans")) return 1;
  int fit = 1;
  for (char32_t i = 0; i < kBlock; ++i) {
    fit += FcCharSetHasChar(characters, character / kBlock * kBlock + i);
  }
  return fit;
}

}  // namespace

FontFinder::FontFinder() : config_(FcInitLoadConfigAndFonts()) {}

OwnedHandle<FcPattern, FcPatternDestroy> FontFinder::wanted(bool bold) const {
  OwnedHandle<FcPattern, FcPatternDestroy> pattern(
      FcNameParse(reinterpret_cast<const FcChar8*>("Noto Sans,sans-serif")));
  if (bold) FcPatternAddInteger(pattern.get(), FC_WEIGHT, FC_WEIGHT_BOLD);
  FcConfigSubstitute(config_.get(), pattern.get(), FcMatchPattern);
  FcDefaultSubstitute(pattern.get());
  return pattern;
}

std::optional<FontFile> FontFinder::sansSerif(bool bold) const {
  FcResult result{};
  const OwnedHandle<FcPattern, FcPatternDestroy> match(
      FcFontMatch(config_.get(), wanted(bold).get(), &result));
  return fileOf(match.get(), bold);
}

std::optional<FontFile> FontFinder::fontWith(char32_t character, bool bold) {
  auto& ranked = ranked_[bold ? 1 : 0];
  FcResult result{};
  if (!ranked)
    ranked.reset(FcFontSort(config_.get(), wanted(bold).get(), FcFalse, nullptr, &result));
  if (!ranked) return std::nullopt;
  const FcPattern* best = nullptr;
  int bestFit = 0;
  for (const FcPattern* font : std::span(ranked->fonts, ranked->nfont)) {
    if (const int fit = fitness(font, character); fit > bestFit) {
      best = font;
      bestFit = fit;
    }
  }
  return fileOf(best, bold);
}

}  // namespace tellurion
