// PDF with vector shapes and real text. Lengths are millimetres from a page's top left corner.
#pragma once

#include <optional>
#include <variant>

#include "assets/drawing.h"
#include "render/text/text_shaper.h"

namespace tellurion {

struct PdfPage {
  struct Text {
    ShapedLine line;
    glm::dvec2 at;
    double size;
    Rgba colour;
  };
  struct Picture {
    glm::dvec2 topLeft, size;
    Image image;
    Bytes jpeg;  // If there is one, it is embedded as it is, and `image` has only a size.
  };
  // What follows shows only in a box, or without one everywhere again.
  struct Clip {
    std::optional<std::array<glm::dvec2, 2>> corners;
  };

  glm::dvec2 size;
  std::string bookmark;
  // From the bottom up. Shapes are of straight lines, and are filled by the even-odd rule.
  std::vector<std::variant<SymbolShape, Text, Picture, Clip>> parts;
};

class PdfWriter {
 public:
  using Sink = std::function<Result<>(ByteSpan)>;

  // The first call loads Cairo. `title` is valid UTF-8, as are bookmarks.
  [[nodiscard]] static Result<std::unique_ptr<PdfWriter>> open(Sink sink, const std::string& title);
  virtual ~PdfWriter() = default;

  [[nodiscard]] virtual Result<> add(const PdfPage& page) = 0;
  [[nodiscard]] virtual Result<> finish() = 0;
};

// What the plug-in exports, as tellurionOpenPdf.
using PdfOpener = std::unique_ptr<PdfWriter> (*)(PdfWriter::Sink sink, const std::string& title);

}  // namespace tellurion
