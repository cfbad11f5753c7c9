#include "render/text/text_shaper.h"

#include <algorithm>

#include "render/text/runs.h"

namespace tellurion {
namespace {

using Buffer = OwnedHandle<hb_buffer_t, hb_buffer_destroy>;

std::string utf8Of(std::span<const hb_codepoint_t> characters) {
  std::string text;
  for (const hb_codepoint_t character : characters) {
    std::array<FcChar8, FC_UTF8_MAX_LEN> bytes;
    text.append(bytes.begin(), bytes.begin() + FcUcs4ToUtf8(character, bytes.data()));
  }
  return text;
}

ShapedLine lineOf(std::span<const hb_codepoint_t> text, Fonts& fonts, bool bold) {
  const Buffer buffer(hb_buffer_create());
  ShapedLine line;
  const TextRuns runs = runsOf(std::u32string(text.begin(), text.end()), fonts, bold);
  for (const TextRun& run : runs.fromLeft) {
    shape(buffer.get(), text, run);
    const std::span<const hb_glyph_info_t> glyphs = contentsOf(buffer.get());
    std::vector<unsigned> starts{static_cast<unsigned>(run.first + run.count)};
    for (const hb_glyph_info_t& glyph : glyphs) starts.push_back(glyph.cluster);
    std::ranges::sort(starts);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    const double em = run.font->face->units_per_EM;
    const FontFile& file = run.font->file;
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
      if (const unsigned first = glyphs[i].cluster; i == 0 || first != glyphs[i - 1].cluster) {
        const unsigned end = *std::ranges::upper_bound(starts, first);
        line.fromLeft.push_back(
            {utf8Of(text.subspan(first, end - first)), file.path, file.index, file.embolden});
      }
      line.fromLeft.back().glyphs.push_back(
          {glyphs[i].codepoint,
           {line.width + positions[i].x_offset / em, -positions[i].y_offset / em}});
      line.width += positions[i].x_advance / em;
    }
  }
  return line;
}

}  // namespace

Result<TextShaper> TextShaper::open() {
  TextShaper shaper;
  shaper.fonts_ = std::make_shared<Fonts>();
  if (shaper.fonts_->sansSerif(false) != nullptr) return shaper;
  return fail(ErrorKind::kUnavailable,
              "No font is installed, so no text can be set. Install fonts-noto-core.");
}

ShapedLine TextShaper::shaped(std::string_view utf8, bool bold, double roomEms) {
  if (utf8.empty()) return {};
  const Buffer buffer(hb_buffer_create());
  hb_buffer_add_utf8(buffer.get(), utf8.data(), static_cast<int>(utf8.size()), 0, -1);
  std::vector<hb_codepoint_t> text;
  for (const hb_glyph_info_t& decoded : contentsOf(buffer.get())) {
    const hb_codepoint_t c = decoded.codepoint;
    const bool isControl = c < ' ' || (c >= 0x7F && c < 0xA0) || c == 0x2028 || c == 0x2029;
    // Cairo refuses Unicode's noncharacters.
    const bool isNothing = (c & 0xFFFE) == 0xFFFE || (c >= 0xFDD0 && c <= 0xFDEF);
    text.push_back(isControl ? ' ' : isNothing ? 0xFFFD : c);
  }
  ShapedLine line = lineOf(text, *fonts_, bold);
  while (line.width > roomEms && text.size() > 1) {
    // Most of the excess goes at once.
    const auto fitting = static_cast<std::size_t>(static_cast<double>(text.size()) *
                                                  std::max(roomEms, 0.0) / line.width);
    text.resize(std::min(text.size() - 1, fitting + 4));
    text.back() = U'…';
    line = lineOf(text, *fonts_, bold);
  }
  return line;
}

}  // namespace tellurion
