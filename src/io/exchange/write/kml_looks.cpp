#include "io/exchange/write/kml_looks.h"

#include "assets/symbols.h"
#include "io/exchange/data_uri.h"
#include "io/exchange/number_text.h"
#include "io/exchange/recipe.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

constexpr double kIconScale = 2;  // Google Earth scales icons down well, but not up.

template <class Value>
void appendBytes(std::string& key, const Value& value) {
  key.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

std::string kmlColourOf(Rgba colour) {
  return fmt::format("{:02x}{:02x}{:02x}{:02x}", colour.a, colour.b, colour.g, colour.r);
}

std::string KmlLooks::linkTo(std::string_view imageKey) {
  const auto image = images_.find(imageKey);
  if (image == images_.end()) return "";
  if (!zipped_) return dataUriOf(*image->second);
  // Keys come from scene files, and so are not fit to be paths.
  std::string name = fmt::format("images/{}.{}", std::distance(images_.begin(), image) + 1,
                                 pictureTypeOf(*image->second));
  files_[name] = image->second;
  return name;
}

void KmlLooks::addIcon(pugi::xml_node style, const scene::Item& item) {
  pugi::xml_node icon = style.append_child("IconStyle");
  std::string link = linkTo(imageKeyOf(item));
  const auto symbol = link.empty() && zipped_
                          ? drawSymbol(item.symbol, item.style.stroke, kIconScale)
                          : SymbolImage{};
  auto png =
      symbol && !symbol->image.empty() ? encodePng(symbol->image).value_or(Bytes()) : Bytes();
  if (!png.empty()) {
    link = fmt::format("{}{}.png", kSymbolFolder, urls_.size());
    files_[link] = std::make_shared<const Bytes>(std::move(png));
  }
  if (link.empty()) addText(icon, "color", kmlColourOf(item.style.stroke));
  addText(icon, "scale", numberText(item.style.symbolScale, 1e3));
  if (!link.empty()) addText(icon.append_child("Icon"), "href", link);
  if (!link.starts_with(kSymbolFolder)) return;
  const pugi::xml_node spot = icon.append_child("hotSpot");
  addAttribute(spot, "x", std::to_string(symbol->anchor.x));
  addAttribute(spot, "y", std::to_string(symbol->image.height - symbol->anchor.y));
  addAttribute(spot, "xunits", "pixels");
  addAttribute(spot, "yunits", "pixels");
}

const std::string& KmlLooks::styleUrlOf(const Outgoing& feature) {
  const scene::Item& item = *feature.item;
  const scene::Style& looks = item.style;
  const bool isText = feature.isPoint() && item.shape && item.as<scene::Drawing>() != nullptr &&
                      item.as<scene::Drawing>()->kind == scene::Drawing::Kind::kText;
  const bool hasIcon = !feature.figure.points.empty() || !feature.times.empty();
  key_ = item.symbol;
  appendBytes(key_, std::array{looks.stroke, looks.fill});
  appendBytes(key_, std::array{looks.width, looks.symbolScale});
  appendBytes(key_, std::array{looks.labelled, isText, hasIcon, feature.isPoint()});
  const auto [entry, isNew] = urls_.try_emplace(key_);
  if (!isNew) return entry->second;

  entry->second = fmt::format("#style{}", urls_.size());
  pugi::xml_node style = document_.append_child("Style");
  addAttribute(style, "id", entry->second.substr(1));
  if (isText) {
    addText(style.append_child("IconStyle"), "scale", "0");
    addText(style.append_child("LabelStyle"), "color", kmlColourOf(looks.stroke));
  } else {
    if (hasIcon) addIcon(style, item);
    if (!looks.labelled) addText(style.append_child("LabelStyle"), "scale", "0");
  }
  if (!feature.isPoint()) {
    const pugi::xml_node line = style.append_child("LineStyle");
    addText(line, "color", kmlColourOf(looks.stroke));
    addText(line, "width", numberText(looks.width, 1e3));
    addText(style.append_child("PolyStyle"), "color", kmlColourOf(looks.fill));
  }
  moveToText(style, styles_);
  return entry->second;
}

std::vector<ZipEntry> KmlLooks::pictures() const {
  std::vector<ZipEntry> entries;
  entries.reserve(files_.size());
  for (const auto& [name, bytes] : files_) entries.push_back({name, *bytes});
  return entries;
}

}  // namespace tellurion
