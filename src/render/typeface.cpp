#include "render/typeface.h"

#include <algorithm>
#include <cmath>

#include "render/text/runs.h"

namespace tellurion {
namespace {

void place(TextLine& line, std::shared_ptr<const Glyph> glyph, glm::ivec2 pen) {
  if (glyph->coverage.empty()) return;
  const glm::ivec2 corner = pen + glyph->corner;
  const int right = corner.x + glyph->coverage.width;
  line.inkLeft = line.glyphs.empty() ? corner.x : std::min(line.inkLeft, corner.x);
  line.inkRight = line.glyphs.empty() ? right : std::max(line.inkRight, right);
  line.glyphs.push_back({std::move(glyph), corner});
}

}  // namespace

void TextLine::drawOn(Raster<std::uint8_t>& coverage, glm::ivec2 origin) const {
  for (const Placed& placed : glyphs) {
    const Raster<std::uint8_t>& ink = placed.glyph->coverage;
    const glm::ivec2 at = origin + placed.corner;
    for (int y = std::max(0, -at.y); y < std::min(ink.height, coverage.height - at.y); ++y) {
      for (int x = std::max(0, -at.x); x < std::min(ink.width, coverage.width - at.x); ++x) {
        // Added, so that letters which join inside a pixel leave no seam.
        std::uint8_t& pixel = coverage.at(at.x + x, at.y + y);
        pixel = static_cast<std::uint8_t>(std::min(255, pixel + ink.at(x, y)));
      }
    }
  }
}

struct Typeface::State {
  Fonts fonts;
  OwnedHandle<hb_buffer_t, hb_buffer_destroy> buffer{hb_buffer_create()};
};

Result<std::unique_ptr<Typeface>> Typeface::open() {
  auto state = std::make_unique<State>();
  if (state->fonts.sansSerif(false) == nullptr) {
    return fail(ErrorKind::kUnavailable,
                "No font is installed, so labels and the data's credits cannot be drawn. Install "
                "fonts-noto-core, or pass --no-credits.");
  }
  return std::unique_ptr<Typeface>(new Typeface(std::move(state)));
}

Typeface::Typeface(std::unique_ptr<State> state) : state_(std::move(state)) {}

Typeface::~Typeface() = default;

std::u32string Typeface::characters(std::string_view utf8) {
  hb_buffer_t* buffer = state_->buffer.get();
  hb_buffer_clear_contents(buffer);
  if (!utf8.empty()) hb_buffer_add_utf8(buffer, utf8.data(), static_cast<int>(utf8.size()), 0, -1);
  std::u32string text;
  text.reserve(utf8.size());
  char32_t previous = 0;
  for (const hb_glyph_info_t& decoded : contentsOf(buffer)) {
    const char32_t c = decoded.codepoint;
    if (c == '\r' || (c == '\n' && previous != '\r') || c == 0x85 || c == 0x2028 || c == 0x2029) {
      text += U'\n';
    } else if (c == '\t') {
      text += U' ';
    } else if (c >= 0xA0 || (c >= ' ' && c < 0x7F)) {
      text += c;
    }
    previous = c;
  }
  return text;
}

TextLine Typeface::set(std::u32string_view text, TextStyle style) {
  std::u32string spaced(text);
  std::ranges::replace(spaced, U'\n', U' ');
  const std::vector<hb_codepoint_t> codes(spaced.begin(), spaced.end());
  const TextRuns runs = runsOf(spaced, state_->fonts, style.bold);
  hb_buffer_t* buffer = state_->buffer.get();

  TextLine line{.advances = std::vector<float>(text.size()), .rightToLeft = runs.rightToLeft};
  line.glyphs.reserve(text.size());
  for (const TextRun& run : runs.fromLeft) {
    shape(buffer, codes, run);
    const float unit = static_cast<float>(style.pixelsPerEm) / run.font->face->units_per_EM;
    const auto pixels = [&](hb_position_t units) { return static_cast<float>(units) * unit; };
    const hb_glyph_position_t* position = hb_buffer_get_glyph_positions(buffer, nullptr);
    for (const hb_glyph_info_t& shaped : contentsOf(buffer)) {
      const float x = line.width + pixels(position->x_offset) + 0.5F / Fonts::kPhases;
      const glm::ivec2 pen(std::floor(x), -std::lrint(pixels(position->y_offset)));
      const auto phase = static_cast<int>((x - std::floor(x)) * Fonts::kPhases) % Fonts::kPhases;
      place(line, state_->fonts.glyph(*run.font, shaped.codepoint, style.pixelsPerEm, phase), pen);
      line.advances[shaped.cluster] += pixels(position->x_advance);
      line.width += pixels(position->x_advance);
      ++position;
    }
  }
  return line;
}

int Typeface::width(std::string_view utf8, int pixelsPerEm) {
  return static_cast<int>(std::ceil(set(characters(utf8), {pixelsPerEm}).width));
}

Raster<std::uint8_t> Typeface::draw(std::string_view utf8, int pixelsPerEm) {
  const FT_FaceRec& face = *state_->fonts.sansSerif(false)->face;
  const auto pixels = [&](int units) {
    return (units * pixelsPerEm + face.units_per_EM - 1) / face.units_per_EM;
  };
  const TextLine line = set(characters(utf8), {pixelsPerEm});
  Raster<std::uint8_t> coverage(static_cast<int>(std::ceil(line.width)),
                                pixels(face.ascender) + pixels(-face.descender));
  line.drawOn(coverage, {0, pixels(face.ascender)});
  return coverage;
}

}  // namespace tellurion
