#pragma once

#include <hb-ft.h>

#include <map>
#include <unordered_map>

#include "base/lru_cache.h"
#include "render/text/font_finder.h"
#include "render/typeface.h"

namespace tellurion {

struct Font {
  bool has(char32_t character) const;

  std::uint64_t number;
  FontFile file;
  OwnedHandle<hb_font_t, hb_font_destroy> shaper;  // In the font's units. It maps the file.
  OwnedHandle<FT_FaceRec, FT_Done_Face> face;
};

// Opens fonts when they are first needed, and keeps the glyphs that were last drawn.
class Fonts {
 public:
  static constexpr int kPhases = 4;  // The places that a glyph can take across a pixel.

  Fonts();

  // Null if no font is installed.
  const Font* sansSerif(bool bold);

  // The sans-serif font if it has the character, or if none has.
  const Font& fontFor(char32_t character, bool bold);

  std::shared_ptr<const Glyph> glyph(const Font& font, unsigned index, int pixelsPerEm, int phase);

 private:
  const Font* open(const std::optional<FontFile>& file);
  FontFinder& finder();

  OwnedHandle<FT_LibraryRec_, FT_Done_FreeType> library_;
  std::optional<FontFinder> finder_;
  std::map<FontFile, std::unique_ptr<Font>> opened_;
  const Font *regular_ = nullptr, *bold_ = nullptr;
  std::array<std::unordered_map<char32_t, const Font*>, 2> fallbacks_;  // Regular and bold.
  LruCache<std::uint64_t, std::shared_ptr<const Glyph>> glyphs_;
};

}  // namespace tellurion
