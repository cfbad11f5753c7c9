#pragma once

#include "io/exchange/read/pictures.h"
#include "io/exchange/read/xml.h"

namespace tellurion {

// KML's order is alpha, blue, green, red.
std::optional<Rgba> kmlColourIn(std::string_view text);

class KmlStyles {
 public:
  // Finds the shared styles, wherever they are.
  KmlStyles(XmlNode root, Pictures& pictures);

  // Gives a placemark its looks: those of its shared style, and then of its own.
  void apply(XmlNode placemark, const Geometry& geometry, Draft& draft);

 private:
  struct Looks {
    std::optional<Rgba> line, fill, icon, label;
    std::optional<double> width, scale;
    std::string_view picture;
    bool filled = true, outlined = true, labelled = true, hasIcon = true;
  };

  void collect(XmlNode container);
  void readOwner(XmlNode owner, Looks& looks, int depth);
  void readSelector(XmlNode selector, Looks& looks, int depth);
  void applyToPoint(const Looks& looks, Draft& draft);

  Pictures& pictures_;
  std::unordered_map<std::string_view, XmlNode> selectors_;  // By id.
  std::unordered_map<std::string_view, Looks> resolved_;
};

}  // namespace tellurion
