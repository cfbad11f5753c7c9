#include "engine/analysis/result_key.h"

#include <fmt/format.h>

#include "io/exchange/colours.h"

namespace tellurion {
namespace {

constexpr std::string_view kTitleKey = "legend";
constexpr std::string_view kHatched = "hatched ";

// Its value is as "#28c850a0 Visible", or "hatched #464a54c8 Unknown".
std::string keyOf(std::size_t index) {
  return fmt::format("{} {}", kTitleKey, index + 1);
}

}  // namespace

ResultKey ResultKey::in(const scene::Attributes& attributes) {
  ResultKey key{std::string(attributes.find(kTitleKey).value_or(scene::Attributes::Value{}).text)};
  while (const auto value = attributes.find(keyOf(key.entries.size()))) {
    std::string_view text = value->text;
    const bool hatched = text.starts_with(kHatched);
    if (hatched) text.remove_prefix(kHatched.size());
    const std::size_t space = text.find(' ');
    const std::optional<Rgba> colour = colourIn(text.substr(0, space));
    if (!colour || space == std::string_view::npos) break;
    key.entries.push_back({*colour, std::string(text.substr(space + 1)), hatched});
  }
  return key;
}

void ResultKey::addTo(scene::Attributes& attributes) const {
  attributes.set(kTitleKey, {title});
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto& [colour, label, hatched] = entries[i];
    attributes.set(keyOf(i), {fmt::format("{}#{:02x}{:02x}{:02x}{:02x} {}", hatched ? kHatched : "",
                                          colour.r, colour.g, colour.b, colour.a, label)});
  }
}

Drawing swatchOf(const ResultKey::Entry& entry, const Panel& panel) {
  const double line = panel.size.y / 14;
  Drawing swatch{areaShape(panel.corners(), entry.hatched ? Rgba{} : entry.colour,
                           {150, 154, 160, 255}, line)};
  if (entry.hatched)
    swatch.push_back(hatchShape(panel, panel.size.y / 2, entry.colour, 1.5 * line));
  return swatch;
}

}  // namespace tellurion
