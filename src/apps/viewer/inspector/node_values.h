// A node's properties as the inspector words them, apart from its widgets.
#pragma once

#include "apps/viewer/map_view.h"
#include "scene/fields.h"

namespace tellurion::viewer {

inline constexpr std::string_view kParentPath = "node.parent", kSocketPath = "node.socket",
                                  kClipPath = "node.model.clip";

// "Heading" for "node.heading_deg".
QString labelOf(const scene::Field& field);
QString tipOf(const scene::Field& field);
// Whether it matters to the item: a lamp's cone does only to a spotlight.
bool appliesTo(const scene::Field& field, const scene::Item& item);

// As a Field takes and gives them. Empty text is no value.
std::string textOf(const scene::Field& field, const std::optional<scene::FieldValue>& value);
[[nodiscard]] Result<std::optional<scene::FieldValue>> valueIn(const scene::Field& field,
                                                               const std::string& text);

// What the items may have for a parent, a socket, a clip or a choice, and how each is shown.
std::vector<std::string> choicesOf(const scene::Field& field, const MapView& map,
                                   const scene::Scene& scene, std::span<const scene::Id> items);
QString nameOfChoice(const scene::Field& field, const scene::Scene& scene,
                     const std::string& value);

// Gives it another parent or socket, and leaves it where the last frame showed it.
void reattach(scene::Item& item, scene::Id parent, const std::string& socket, const MapView& map);

}  // namespace tellurion::viewer
