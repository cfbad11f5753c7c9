#include "render/text/fonts.h"

#include <freetype/ftoutln.h>

#include <algorithm>

namespace tellurion {
namespace {

constexpr std::size_t kGlyphCacheBytes = 4 << 20, kGlyphOverheadBytes = 160;

// Light hinting fits heights to the pixels, and leaves widths as they were shaped.
Glyph rasterised(const Font& font, unsigned index, int pixelsPerEm, int phase) {
  FT_Face face = font.face.get();
  if (face->size->metrics.y_ppem != pixelsPerEm) FT_Set_Pixel_Sizes(face, 0, pixelsPerEm);
  if (FT_Load_Glyph(face, index, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) return {};
  FT_GlyphSlot slot = face->glyph;
  if (font.file.embolden) FT_Outline_EmboldenXY(&slot->outline, pixelsPerEm * 64 / 24, 0);
  FT_Outline_Translate(&slot->outline, phase * 64 / Fonts::kPhases, 0);
  if (FT_Render_Glyph(slot, FT_RENDER_MODE_LIGHT) != 0) return {};

  const FT_Bitmap& bitmap = slot->bitmap;
  Glyph glyph{{static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)},
              {slot->bitmap_left, -slot->bitmap_top}};
  for (int y = 0; y < glyph.coverage.height && bitmap.width > 0; ++y) {
    std::copy_n(bitmap.buffer + std::ptrdiff_t{y} * bitmap.pitch, bitmap.width,
                glyph.coverage.row(y).begin());
  }
  return glyph;
}

}  // namespace

bool Font::has(char32_t character) const {
  hb_codepoint_t index = 0;
  return hb_font_get_nominal_glyph(shaper.get(), character, &index) != 0;
}

// The finder is not kept, since most pictures need no other font.
Fonts::Fonts() : glyphs_(kGlyphCacheBytes) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) return;
  library_.reset(library);
  regular_ = open(FontFinder().sansSerif(false));
}

FontFinder& Fonts::finder() {
  return finder_ ? *finder_ : finder_.emplace();
}

const Font* Fonts::open(const std::optional<FontFile>& file) {
  if (!file) return nullptr;
  const auto [entry, isNew] = opened_.try_emplace(*file);
  if (!isNew) return entry->second.get();

  const OwnedHandle<hb_blob_t, hb_blob_destroy> blob(hb_blob_create_from_file(file->path.c_str()));
  const OwnedHandle<hb_face_t, hb_face_destroy> tables(hb_face_create(blob.get(), file->index));
  auto font = std::make_unique<Font>(Font{opened_.size(), *file});
  font->shaper.reset(hb_font_create(tables.get()));
  unsigned size = 0;
  const auto* bytes = reinterpret_cast<const FT_Byte*>(hb_blob_get_data(blob.get(), &size));
  FT_Face face = nullptr;
  if (FT_New_Memory_Face(library_.get(), bytes, size, file->index, &face) != 0) return nullptr;
  font->face.reset(face);
  if (hb_face_get_glyph_count(tables.get()) > 0 && FT_IS_SCALABLE(face)) {
    entry->second = std::move(font);
  }
  return entry->second.get();
}

const Font* Fonts::sansSerif(bool bold) {
  if (!bold) return regular_;
  if (bold_ == nullptr) bold_ = open(finder().sansSerif(true));
  if (bold_ == nullptr) bold_ = regular_;
  return bold_;
}

const Font& Fonts::fontFor(char32_t character, bool bold) {
  const Font& first = *sansSerif(bold);
  if (character < 0x7F || first.has(character)) return first;
  const Font*& fallback = fallbacks_[bold ? 1 : 0][character];
  if (fallback == nullptr) fallback = open(finder().fontWith(character, bold));
  if (fallback == nullptr) fallback = &first;
  return *fallback;
}

std::shared_ptr<const Glyph> Fonts::glyph(const Font& font, unsigned index, int pixelsPerEm,
                                          int phase) {
  const std::uint64_t key = ((font.number << 16 | pixelsPerEm) * kPhases + phase) << 24 | index;
  if (auto kept = glyphs_.find(key)) return std::move(*kept);
  auto glyph = std::make_shared<const Glyph>(rasterised(font, index, pixelsPerEm, phase));
  glyphs_.insert(key, glyph, glyph->coverage.bytes() + kGlyphOverheadBytes);
  return glyph;
}

}  // namespace tellurion
