#include "apps/viewer/inspector/property_forms.h"

#include <algorithm>

#include "engine/quantities.h"

namespace tellurion::viewer {

Property fact(const char* label, ItemTest applies, std::string (*text)(Now, const scene::Item&)) {
  return {.label = label,
          .kind = Property::Kind::kFact,
          .forOneOnly = true,
          .applies = applies,
          .text = text};
}

Form<double> numberForm(std::string (*text)(double), Result<double> (*parse)(std::string_view)) {
  return {[text](Now, double value) { return text(value); },
          [parse](Now, const std::string& typed) { return parse(typed); }};
}

Form<double> rangeForm(const char* unit, double least, double most) {
  return {[unit](Now, double value) { return decimalText(value, 1) + unit; },
          [=](Now, const std::string& typed) {
            return parseNumber(typed, trimmed(unit), least, most);
          }};
}

Form<int> countForm(int least, int most) {
  return {[](Now, int count) { return std::to_string(count); },
          [=](Now, const std::string& typed) { return parseCount(typed, least, most); }};
}

Form<int> choiceForm(const std::vector<std::string>& choices) {
  return {[choices](Now, int index) { return choices.at(static_cast<std::size_t>(index)); },
          [choices](Now, const std::string& name) -> Result<int> {
            return static_cast<int>(std::ranges::find(choices, name) - choices.begin());
          },
          Property::Kind::kChoice, choices};
}

Form<bool> flagForm() {
  return {[](Now, bool on) { return on ? "1" : "0"; },
          [](Now, const std::string& text) -> Result<bool> { return text == "1"; },
          Property::Kind::kFlag};
}

Form<Rgba> colourForm() {
  return {[](Now, Rgba colour) { return colourText(colour); },
          [](Now, const std::string& text) { return parseColour(text); }, Property::Kind::kColour};
}

Form<std::string> textForm(Property::Kind kind) {
  return {[](Now, const std::string& text) { return text; },
          [](Now, const std::string& text) -> Result<std::string> { return text; }, kind};
}

Form<std::optional<StatedHeight>> heightForm() {
  return {[](Now, const std::optional<StatedHeight>& height) {
            return height ? statedHeightText(*height) : "";
          },
          [](Now, const std::string& typed) -> Result<std::optional<StatedHeight>> {
            if (trimmed(typed).empty()) return std::nullopt;
            return parseHeight(typed, Datum::kGround);
          }};
}

bool anyItem(Now /*now*/, const scene::Item& /*item*/) {
  return true;
}

}  // namespace tellurion::viewer
