#include "feeds/cot/xml.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "feeds/xml_writing.h"

namespace tellurion::feeds::cot {
namespace {

constexpr int kMaxDepth = 128, kMaxAttributes = 256;

bool makeStrict(pugi::xml_node element, int depth) {
  if (depth > kMaxDepth || !isPrintableAscii(element.name())) return false;
  int count = 0;
  for (pugi::xml_attribute each : element.attributes()) {
    if (++count > kMaxAttributes || !isPrintableAscii(each.name()) ||
        element.attribute(each.name()) != each)
      return false;
    if (!isPrintableAscii(each.value())) each.set_value(xmlSafe(each.value()).c_str());
  }
  for (pugi::xml_node child = element.first_child(); !child.empty(); child = child.next_sibling()) {
    if (child.type() == pugi::node_element) {
      // Receivers cut their streams at the first </event>.
      if (std::strcmp(child.name(), "event") == 0 || !makeStrict(child, depth + 1)) return false;
    } else if (child.type() == pugi::node_cdata || !isPrintableAscii(child.value())) {
      pugi::xml_node text = element.insert_child_after(pugi::node_pcdata, child);
      text.set_value(xmlSafe(child.value()).c_str());
      element.remove_child(child);
      child = text;
    }
  }
  return true;
}

}  // namespace

bool parse(std::string_view xml, pugi::xml_document& document) {
  return document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8) &&
         std::strcmp(document.first_child().name(), "event") == 0;
}

bool makeStrict(pugi::xml_node event) {
  return makeStrict(event, 1);
}

std::string printed(pugi::xml_node node) {
  std::string text;
  appendXml(node, text);
  return text;
}

std::optional<double> known(std::optional<double> number) {
  return number == kUnknown || number == 999'999 ? std::nullopt : number;
}

std::string decimalText(double number) {
  char digits[400];
  return {digits, std::to_chars(digits, std::end(digits), number, std::chars_format::fixed).ptr};
}

void addNumber(pugi::xml_node element, const char* name, double number) {
  element.append_attribute(name).set_value(decimalText(number).c_str());
}

void addTime(pugi::xml_node element, const char* name, scene::Time time) {
  std::string text = scene::timeText(time);
  // Some receivers insist on a fraction.
  if (text.find('.') == std::string::npos) text.insert(text.size() - 1, ".000");
  element.append_attribute(name).set_value(text.c_str());
}

}  // namespace tellurion::feeds::cot
