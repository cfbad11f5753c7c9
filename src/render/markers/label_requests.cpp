#include "render/markers/label_requests.h"

#include <algorithm>

namespace tellurion {
namespace {

using Role = Marker::Role;

// Items outrank captions below 1, such as place names. A step of an item's own priority outranks
// its role.
constexpr double kItemPriority = 200;
constexpr double kSelectedPriority = 1000;

constexpr Rgba kLight{255, 255, 255, 255};
constexpr Rgba kDarkHalo{18, 22, 28, 235};
constexpr Rgba kLightHalo{255, 255, 255, 235};

double brightnessOf(Rgba colour) {
  return (0.299 * colour.r + 0.587 * colour.g + 0.114 * colour.b) / 255;
}

// Pale enough to read on a dark halo, and still telling which shape it belongs to.
Rgba paled(Rgba colour) {
  const auto channel = [](int value) {
    return static_cast<std::uint8_t>(255 - (255 - value) * 2 / 5);
  };
  return {channel(colour.r), channel(colour.g), channel(colour.b), 255};
}

std::uint64_t mixed(std::uint64_t key, std::string_view text) {
  return key * 0x9e3779b97f4a7c15 ^ std::hash<std::string_view>()(text);
}

}  // namespace

LabelRequest labelOf(const Sighting& sighting, const PixelBox& anchor, const MarkerArt& art) {
  const scene::Item& item = **sighting.item;
  const Role role = sighting.marker->role;
  LabelRequest request{.text = item.name,
                       .look = {kLight, kDarkHalo, art.pixels(13), false},
                       .anchor = anchor,
                       .key = item.id.value,
                       .priority = kItemPriority + item.style.priority,
                       .opacity = sighting.opacity,
                       .item = sighting.locked ? scene::Id() : item.id};
  const Rgba colour = item.style.stroke;
  if (role == Role::kSymbol) {
    request.priority += 0.6;
  } else if (role == Role::kText) {
    request.look = {colour, brightnessOf(colour) < 0.35 ? kLightHalo : kDarkHalo,
                    art.pixels(std::clamp(16.0 * item.style.symbolScale, 6.0, 128.0)), true};
    if (sighting.selected) request.look.halo = {16, 96, 176, 255};
    request.priority += 0.8;
    request.overSymbols = true;
  } else if (role == Role::kName) {
    request.look = {paled(colour), kDarkHalo, art.pixels(12), true};
    request.priority += 0.4;
    request.movable = true;
  } else {
    request.text = sighting.part->text;
    request.key = mixed(request.key, request.text);
    request.look = {paled(colour), kDarkHalo, art.pixels(role == Role::kPartName ? 13 : 11),
                    role == Role::kPartName};
    request.movable = true;
    if (role == Role::kWaypoint) request.anchor = anchor.grown(art.pixels(5));
    return request;
  }
  if (sighting.selected) {
    request.priority += kSelectedPriority;
    request.overSymbols = true;
  }
  return request;
}

std::optional<LabelRequest> labelOf(const Caption& caption, const MarkerView& view,
                                    const GroundIndex& ground, const MarkerArt& art) {
  const StatedHeight onGround{0, Datum::kGround};
  const std::optional<Ecef> point = ground.place(upAt(caption.place), onGround);
  const auto pixel = point ? view.project(*point) : std::nullopt;
  if (!pixel || !PixelBox{{0, 0}, view.size}.contains(*pixel)) return std::nullopt;

  LabelRequest request{
      .text = caption.text,
      .look = {caption.colour, caption.halo, art.pixels(caption.pixelsPerEm), caption.bold},
      .anchor = {glm::round(*pixel), {0, 0}},
      .key = mixed(caption.key, caption.text),
      .priority = caption.priority,
      .movable = caption.movable,
      .hiddenWith = point};
  // A tool's read-out outranks every item, and is not hidden by what is being drawn.
  if (caption.priority > 1) {
    request.priority += 2 * kSelectedPriority;
    request.overSymbols = true;
    request.hiddenWith.reset();
  }
  const auto other = caption.towards
                         ? view.project(ground.placeAnywhere(*caption.towards, onGround))
                         : std::nullopt;
  if (other && *other != *pixel) {
    const glm::vec2 along(glm::normalize(*other - *pixel));
    // Nearly level or upright text is set exactly so, which is sharper. Steep text reads upward.
    if (std::abs(along.y) > 0.03F) request.along = along.x < 0.1F * along.y ? -along : along;
    if (std::abs(along.x) < 0.03F) request.along = {0, -1};
  }
  return request;
}

LabelRequest labelOf(const SkyLabel& label, const MarkerArt& art) {
  const PixelBox spot{glm::round(label.pixel), {0, 0}};
  return {.text = label.text,
          .look = {label.colour, kDarkHalo, art.pixels(label.pixelsPerEm), false},
          .anchor = spot.grown(static_cast<int>(label.clearPixels)),
          .key = mixed(1, label.text),
          .priority = label.priority,
          .opacity = static_cast<float>(label.opacity),
          .movable = true,
          .hiddenWith = label.hiddenWith};
}

}  // namespace tellurion
