#include "apps/viewer/tools/tool.h"

#include "apps/viewer/inspector/entries.h"
#include "base/text.h"

namespace tellurion::viewer {

Option colourOption(Canvas& canvas) {
  scene::Style& style = canvas.style;
  return {"Colour", makeShortColourField, [&style] { return colourText(style.stroke); },
          [&style](const std::string& text) {
            return parseColour(text).map([&](Rgba colour) {
              style.stroke = colour;
              style.fill = {colour.r, colour.g, colour.b, style.fill.a};
            });
          }};
}

Option countOption(const QString& label, int& count, int most) {
  return {label, [] { return makeShortTextField(48); }, [&count] { return std::to_string(count); },
          [&count, most](const std::string& text) {
            return parseCount(text, 1, most).map([&](int entered) { count = entered; });
          }};
}

Option lengthOption(const QString& label, std::optional<double>& metres, const QString& whenEmpty) {
  return {label, [whenEmpty] { return makeShortTextField(84, whenEmpty); },
          [&metres] { return metres ? metresText(*metres) : ""; },
          [&metres](const std::string& text) {
            return parseDistance(trimmed(text).empty() ? "0" : text).map([&](double entered) {
              metres = entered > 0 ? std::optional(entered) : std::nullopt;
            });
          }};
}

}  // namespace tellurion::viewer
