#pragma once

#include "engine/print/sheet_layout.h"
#include "pdf/pdf_writer.h"

namespace tellurion {

inline constexpr Rgba kSheetInk{20, 22, 26, 255}, kSheetQuiet{90, 96, 106, 255};
inline constexpr Rgba kSheetPaper{255, 255, 255, 255}, kSectorInk{214, 0, 126, 255};
inline constexpr Rgba kGridInk{0, 84, 170, 255};
inline constexpr double kSmallPrint = 2.3, kLineOfPrint = 3.2;

// The display's pixel, in which symbols, lines and labels are sized, is this large on paper.
inline constexpr double kStylePixelsPerInch = 120;
inline constexpr double kStylePixel = 25.4 / kStylePixelsPerInch;

// A page as it is being made. Lengths are millimetres.
struct Sheet {
  const PlannedSheet& plan;
  SheetLayout layout;
  SheetMap map;
  TextShaper& shaper;
  PdfPage page;

  void add(SymbolShape shape) { page.parts.emplace_back(std::move(shape)); }
  void clipTo(const Panel& panel) {
    page.parts.emplace_back(PdfPage::Clip{{{panel.topLeft, panel.topLeft + panel.size}}});
  }
  void endClip() { page.parts.emplace_back(PdfPage::Clip{}); }

  double widthOf(std::string_view text, const Lettering& lettering);

  // What is wider than `room` ends in an ellipsis. Gives its width.
  double write(std::string_view text, glm::dvec2 at, const Lettering& lettering, double room = 1e6);

  // Broken at spaces, and set smaller if it must be, so that nothing is left out.
  void writeParagraphs(std::span<const std::string> paragraphs, const Panel& panel,
                       Lettering lettering);
};

}  // namespace tellurion
