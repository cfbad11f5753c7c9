#include "render/typeface.h"

#include <fontconfig/fontconfig.h>
#include <hb-ft.h>

#include <algorithm>

namespace tellurion {
namespace {

template <auto Release>
struct Releaser {
  template <class Handle>
  void operator()(Handle* handle) const {
    Release(handle);
  }
};
template <class Handle, auto Release>
using Owned = std::unique_ptr<Handle, Releaser<Release>>;

std::string fontFile() {
  const Owned<FcConfig, FcConfigDestroy> config(FcInitLoadConfigAndFonts());
  const Owned<FcPattern, FcPatternDestroy> wanted(
      FcNameParse(reinterpret_cast<const FcChar8*>("Noto Sans,sans-serif")));
  FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const Owned<FcPattern, FcPatternDestroy> match(FcFontMatch(config.get(), wanted.get(), &result));
  FcChar8* file = nullptr;
  if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &file) != FcResultMatch) return {};
  return reinterpret_cast<const char*>(file);
}

// Positions are in FreeType's 64ths of a pixel.
struct ShapedLine {
  struct Glyph {
    unsigned index;
    FT_Vector position;
  };
  std::vector<Glyph> glyphs;
  FT_Pos advance = 0;

  int width() const { return static_cast<int>((advance + 63) / 64); }
};

ShapedLine shape(FT_Face face, std::string_view utf8, int pixelsPerEm) {
  FT_Set_Pixel_Sizes(face, 0, pixelsPerEm);
  const Owned<hb_font_t, hb_font_destroy> font(hb_ft_font_create_referenced(face));
  const Owned<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
  hb_buffer_add_utf8(buffer.get(), utf8.data(), static_cast<int>(utf8.size()), 0, -1);
  hb_buffer_guess_segment_properties(buffer.get());
  hb_shape(font.get(), buffer.get(), nullptr, 0);

  unsigned count = 0;
  const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  ShapedLine line;
  for (unsigned i = 0; i < count; ++i) {
    line.glyphs.push_back(
        {glyphs[i].codepoint, {line.advance + positions[i].x_offset, positions[i].y_offset}});
    line.advance += positions[i].x_advance;
  }
  return line;
}

}  // namespace

struct Typeface::State {
  Owned<FT_LibraryRec_, FT_Done_FreeType> library;
  Owned<FT_FaceRec, FT_Done_Face> face;
};

Result<std::unique_ptr<Typeface>> Typeface::open() {
  auto state = std::make_unique<State>();
  FT_Library library = nullptr;
  FT_Face face = nullptr;
  const bool opened =
      FT_Init_FreeType(&library) == 0 && FT_New_Face(library, fontFile().c_str(), 0, &face) == 0;
  state->library.reset(library);
  state->face.reset(face);
  if (!opened) {
    return fail(ErrorKind::kUnavailable,
                "No font is installed, so the data's credits cannot be drawn. Install "
                "fonts-noto-core, or pass --no-credits.");
  }
  return std::unique_ptr<Typeface>(new Typeface(std::move(state)));
}

Typeface::Typeface(std::unique_ptr<State> state) : state_(std::move(state)) {}

Typeface::~Typeface() = default;

int Typeface::width(std::string_view utf8, int pixelsPerEm) {
  return shape(state_->face.get(), utf8, pixelsPerEm).width();
}

Raster<std::uint8_t> Typeface::draw(std::string_view utf8, int pixelsPerEm) {
  FT_Face face = state_->face.get();
  ShapedLine line = shape(face, utf8, pixelsPerEm);
  const auto baseline = static_cast<int>(face->size->metrics.ascender / 64);
  Raster<std::uint8_t> coverage(line.width(),
                                baseline - static_cast<int>(face->size->metrics.descender / 64));
  for (ShapedLine::Glyph& glyph : line.glyphs) {
    FT_Set_Transform(face, nullptr, &glyph.position);
    if (FT_Load_Glyph(face, glyph.index,
                      FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) {
      continue;
    }
    const FT_Bitmap& bitmap = face->glyph->bitmap;
    for (int row = 0; row < static_cast<int>(bitmap.rows); ++row) {
      for (int column = 0; column < static_cast<int>(bitmap.width); ++column) {
        const int x = face->glyph->bitmap_left + column;
        const int y = baseline - face->glyph->bitmap_top + row;
        if (x < 0 || y < 0 || x >= coverage.width || y >= coverage.height) continue;
        coverage.at(x, y) = std::max(coverage.at(x, y), bitmap.buffer[row * bitmap.pitch + column]);
      }
    }
  }
  FT_Set_Transform(face, nullptr, nullptr);
  return coverage;
}

}  // namespace tellurion
