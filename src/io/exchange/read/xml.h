// Parsed XML. Programs choose their own prefixes, so elements are told by their local names.
#pragma once

#include <pugixml.hpp>

#include "base/text.h"
#include "io/exchange/read/importer.h"

namespace tellurion {

using XmlNode = pugi::xml_node;

inline std::string_view localName(XmlNode node) {
  const std::string_view name = node.name();
  return name.substr(name.find(':') + 1);
}

inline XmlNode childOf(XmlNode parent, std::string_view name) {
  return parent.find_child([&](XmlNode child) { return localName(child) == name; });
}

inline std::string_view textOf(XmlNode parent, std::string_view name) {
  return trimmed(childOf(parent, name).text().get());
}

// All of it, with that of any elements inside.
std::string wholeTextOf(XmlNode node);

// While it lives, the importer's line is that of the node last visited.
class XmlFile {
 public:
  explicit XmlFile(Importer& importer) : importer_(importer) {}

  // Gives the root element.
  [[nodiscard]] Result<XmlNode> parse(std::string bytes);

  // Says whether to go on.
  bool visit(XmlNode node);

 private:
  Importer& importer_;
  std::string text_;
  pugi::xml_document document_;
  std::size_t offset_ = 0;
};

}  // namespace tellurion
