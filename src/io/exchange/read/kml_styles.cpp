#include "io/exchange/read/kml_styles.h"

#include <algorithm>

#include "io/exchange/colours.h"

namespace tellurion {
namespace {

constexpr int kLongestChain = 8;  // Style maps may name each other in a circle.
constexpr Rgba kWhite{255, 255, 255, 255};

// Google's stock icons are not fetched, but their names tell their colours.
std::optional<Rgba> stockColour(std::string_view link) {
  constexpr std::pair<std::string_view, std::string_view> kPrefixes[] = {
      {"/ylw-", "yellow"}, {"/red-", "red"},       {"/grn-", "green"},
      {"/blu-", "blue"},   {"/blue-", "blue"},     {"/ltblu-", "cyan"},
      {"/pink-", "pink"},  {"/purple-", "purple"}, {"/orange-", "orange"}};
  if (link.find("/mapfiles/") == std::string_view::npos) return std::nullopt;
  for (const auto& [prefix, name] : kPrefixes) {
    if (link.find(prefix) != std::string_view::npos) return colourIn(name);
  }
  return std::nullopt;
}

template <class Value>
void setIfGiven(std::optional<Value>& target, const std::optional<Value>& value) {
  if (value) target = value;
}

void readFlag(XmlNode parent, std::string_view name, bool& flag) {
  if (const std::string_view text = textOf(parent, name); !text.empty())
    flag = text != "0" && text != "false";
}

}  // namespace

std::optional<Rgba> kmlColourIn(std::string_view text) {
  const auto read = text.size() >= 8 ? colourIn(text) : std::nullopt;
  if (!read) return std::nullopt;
  return Rgba{read->a, read->b, read->g, read->r};
}

KmlStyles::KmlStyles(XmlNode root, Pictures& pictures) : pictures_(pictures) {
  collect(root);
}

void KmlStyles::collect(XmlNode container) {
  for (const XmlNode child : container) {
    const std::string_view name = localName(child);
    if (name == "Document" || name == "Folder") collect(child);
    if (name == "Style" || name == "StyleMap") selectors_[child.attribute("id").value()] = child;
    // Google Earth on the web wraps its styles.
    if (name == "CascadingStyle")
      selectors_[child.attribute("kml:id").value()] = childOf(child, "Style");
  }
}

void KmlStyles::readOwner(XmlNode owner, Looks& looks, int depth) {
  std::string_view id = textOf(owner, "styleUrl");
  if (id.starts_with('#')) id.remove_prefix(1);
  if (const auto known = resolved_.find(id); known != resolved_.end()) {
    looks = known->second;
  } else if (!id.empty() && selectors_.contains(id) && depth < kLongestChain) {
    readSelector(selectors_[id], looks, depth + 1);
    resolved_[id] = looks;
  }
  for (const XmlNode child : owner) {
    if (localName(child) == "Style" || localName(child) == "StyleMap")
      readSelector(child, looks, depth);
  }
}

void KmlStyles::readSelector(XmlNode selector, Looks& looks, int depth) {
  for (const XmlNode part : selector) {
    const std::string_view name = localName(part);
    const auto colour = kmlColourIn(textOf(part, "color"));
    const auto scale = numberIn(textOf(part, "scale"));
    if (name == "Pair" && textOf(part, "key") == "normal") {
      readOwner(part, looks, depth);
      return;
    }
    if (name == "LineStyle") {
      setIfGiven(looks.line, colour);
      setIfGiven(looks.width, numberIn(textOf(part, "width")));
    } else if (name == "PolyStyle") {
      setIfGiven(looks.fill, colour);
      readFlag(part, "fill", looks.filled);
      readFlag(part, "outline", looks.outlined);
    } else if (name == "LabelStyle") {
      setIfGiven(looks.label, colour);
      if (scale) looks.labelled = *scale > 0;
    } else if (name == "IconStyle") {
      setIfGiven(looks.icon, colour);
      setIfGiven(looks.scale, scale);
      if (const XmlNode icon = childOf(part, "Icon")) {
        looks.picture = textOf(icon, "href");
        looks.hasIcon = !looks.picture.empty();
      }
    }
  }
}

void KmlStyles::applyToPoint(const Looks& looks, Draft& draft) {
  scene::Item& item = draft.item;
  if ((!looks.hasIcon || looks.scale == 0) && !item.name.empty() && looks.labelled) {
    draft.drawing.kind = scene::Drawing::Kind::kText;
    item.style.stroke = looks.label.value_or(item.style.stroke);
    return;
  }
  // White leaves an icon as it is.
  const auto colour = looks.icon && looks.icon != kWhite ? looks.icon : stockColour(looks.picture);
  item.style.stroke = colour.value_or(item.style.stroke);
}

void KmlStyles::apply(XmlNode placemark, const Geometry& geometry, Draft& draft) {
  Looks looks;
  readOwner(placemark, looks, 0);
  scene::Style& style = draft.item.style;
  style.labelled = looks.labelled;
  if (geometry.isPoint() || !geometry.times.empty()) {
    if (!looks.picture.empty()) draft.item.symbol = pictures_.symbol(looks.picture);
    if (looks.scale > 0)
      style.symbolScale = static_cast<float>(std::clamp(*looks.scale, 0.1, 10.0));
  }
  if (geometry.isPoint()) {
    applyToPoint(looks, draft);
    return;
  }
  if (looks.fill && !geometry.figure.areas.empty()) style.stroke = withOpacity(*looks.fill, 1);
  style.stroke = looks.line.value_or(style.stroke);
  style.fill =
      looks.fill.value_or(Rgba{style.stroke.r, style.stroke.g, style.stroke.b, style.fill.a});
  if (looks.width) style.width = static_cast<float>(std::clamp(*looks.width, 0.0, kWidestStroke));
  if (!looks.filled) style.fill.a = 0;
  if (!looks.outlined && geometry.figure.lines.empty()) style.width = 0;
}

}  // namespace tellurion
