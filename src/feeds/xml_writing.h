// A document is written element by element, so that a million of them need no tree.
#pragma once

#include <pugixml.hpp>

#include <algorithm>
#include <string>
#include <string_view>

#include "scene/utf8.h"

namespace tellurion {

inline constexpr std::string_view kXmlDeclaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

inline bool isPrintableAscii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

// XML 1.0 has no way to write most control characters, nor U+FFFE and U+FFFF.
inline std::string xmlSafe(std::string_view text) {
  if (isPrintableAscii(text)) return std::string(text);
  std::string safe = asUtf8(text);
  std::erase_if(safe,
                [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n' && c != '\r'; });
  for (const char* banned : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (auto at = safe.find(banned); at != std::string::npos; at = safe.find(banned))
      safe.erase(at, 3);
  }
  return safe;
}

inline pugi::xml_node addText(pugi::xml_node parent, const char* name, std::string_view text) {
  pugi::xml_node child = parent.append_child(name);
  const std::string safe = xmlSafe(text);
  child.text().set(safe.c_str(), safe.size());
  return child;
}

inline void addAttribute(pugi::xml_node element, const char* name, std::string_view text) {
  element.append_attribute(name).set_value(xmlSafe(text).c_str());
}

inline void appendXml(pugi::xml_node element, std::string& text) {
  struct Appender : pugi::xml_writer {
    explicit Appender(std::string& target) : text(target) {}
    void write(const void* data, std::size_t size) override {
      text.append(static_cast<const char*>(data), size);
    }
    std::string& text;
  } appender(text);
  element.print(appender, "", pugi::format_raw, pugi::encoding_utf8);
}

// Prints the element on a line, and takes it out of its document.
inline void moveToText(pugi::xml_node element, std::string& text) {
  appendXml(element, text);
  element.parent().remove_child(element);
  text += '\n';
}

}  // namespace tellurion
