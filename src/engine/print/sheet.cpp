#include "engine/print/sheet.h"

namespace tellurion {
namespace {

constexpr double kLeading = 1.3, kLeastSize = 1;

std::vector<std::string_view> linesOf(Sheet& sheet, std::span<const std::string> paragraphs,
                                      const Lettering& lettering, double room) {
  std::vector<std::string_view> lines;
  for (std::string_view rest : paragraphs) {
    while (!rest.empty()) {
      std::size_t end = std::min(rest.find(' '), rest.size());
      while (end < rest.size()) {
        const std::size_t next = std::min(rest.find(' ', end + 1), rest.size());
        if (sheet.widthOf(rest.substr(0, next), lettering) > room) break;
        end = next;
      }
      lines.push_back(rest.substr(0, end));
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
  }
  return lines;
}

}  // namespace

double Sheet::widthOf(std::string_view text, const Lettering& lettering) {
  return shaper.shaped(text, lettering.bold).width * lettering.size;
}

double Sheet::write(std::string_view text, glm::dvec2 at, const Lettering& lettering, double room) {
  ShapedLine line = shaper.shaped(text, lettering.bold, room / lettering.size);
  const double width = line.width * lettering.size;
  page.parts.emplace_back(PdfPage::Text{
      std::move(line), {lettering.startOf(at.x, width), at.y}, lettering.size, lettering.colour});
  return width;
}

void Sheet::writeParagraphs(std::span<const std::string> paragraphs, const Panel& panel,
                            Lettering lettering) {
  std::vector<std::string_view> lines = linesOf(*this, paragraphs, lettering, panel.size.x);
  while (static_cast<double>(lines.size()) * kLeading * lettering.size > panel.size.y &&
         lettering.size > kLeastSize) {
    lettering.size *= 0.95;
    lines = linesOf(*this, paragraphs, lettering, panel.size.x);
  }
  glm::dvec2 at(panel.left() + panel.size.x * static_cast<int>(lettering.align) / 2,
                panel.top() + lettering.size);
  for (const std::string_view line : lines) {
    write(line, at, lettering, panel.size.x);
    at.y += kLeading * lettering.size;
  }
}

}  // namespace tellurion
