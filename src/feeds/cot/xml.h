// The XML of events. Only this folder's sources include it.
#pragma once

#include <pugixml.hpp>

#include <optional>
#include <string>
#include <string_view>

#include "base/text.h"
#include "scene/time.h"

namespace tellurion::feeds::cot {

inline constexpr double kUnknown = 9'999'999;  // A height, an error, a speed or a course.

// A DTD is passed over, and its entities stay as text.
[[nodiscard]] bool parse(std::string_view xml, pugi::xml_document& document);

// Makes what a lenient parser accepted fit for strict ones. False if it cannot be, or is nested
// over 128 deep.
[[nodiscard]] bool makeStrict(pugi::xml_node event);

std::string printed(pugi::xml_node node);

inline std::string_view attributeOf(pugi::xml_node node, const char* name) {
  return node.attribute(name).value();
}
inline std::optional<double> numberOf(pugi::xml_node node, const char* name) {
  return numberIn(attributeOf(node, name));
}
// Nothing, too, for either of the codes for "unknown".
std::optional<double> known(std::optional<double> number);

// In the fewest digits that give it back, without an exponent.
std::string decimalText(double number);
void addNumber(pugi::xml_node element, const char* name, double number);
void addTime(pugi::xml_node element, const char* name, scene::Time time);

}  // namespace tellurion::feeds::cot
