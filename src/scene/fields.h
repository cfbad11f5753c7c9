// Single properties of an item or of the environment, by their paths in a scene's file:
// "clouds.cover", "node.lamp.intensity", "shape.ring.outer_m".
#pragma once

#include <glm/vec3.hpp>

#include <span>

#include "base/result.h"
#include "scene/limits.h"
#include "scene/scene.h"

namespace tellurion::scene {

// An angle is a number of degrees, a duration one of seconds, and a height one of metres above the
// datum that it has. A choice, an id and a time are text, as in a scene's file.
using FieldValue = std::variant<double, bool, std::string, Rgba, glm::dvec3, Position>;

struct Field {
  // The first six are in the order of FieldValue's types.
  enum class Kind : std::uint8_t {
    kNumber,
    kSwitch,
    kText,
    kColour,
    kVector,
    kPosition,
    kChoice,
    kId,
    kTime
  };
  std::string path;
  Kind kind = Kind::kNumber;
  Limits limits;
  std::string_view label;
  bool whole = false;     // Of a number.
  bool optional = false;  // It may be unset.
  std::span<const std::string_view> choices;
};

// In the order of their declaration.
std::span<const Field> itemFields();
std::span<const Field> environmentFields();

// Null if there is none.
const Field* findField(std::span<const Field> fields, std::string_view path);
// The error lists the valid paths.
[[nodiscard]] Result<const Field*> fieldNamed(std::span<const Field> fields, std::string_view path);

// Why the field cannot take the value, as in "clouds.cover takes a number from 0 to 1".
std::optional<std::string> faultOf(const Field& field, const FieldValue& value);
// Reads text as the colour that a field may want, and a number as a vector of three such.
FieldValue conformed(const Field& field, FieldValue value);
// From "0.5", "on", "#ff8000", "1,2,3" or "47.2,11.4". "default" unsets an optional field.
[[nodiscard]] Result<std::optional<FieldValue>> parseField(const Field& field,
                                                           std::string_view text);

// Nothing if it is unset, or is of a part that the item lacks.
[[nodiscard]] Result<std::optional<FieldValue>> getField(const Item& item, std::string_view path);
[[nodiscard]] Result<std::optional<FieldValue>> getField(const Environment& environment,
                                                         std::string_view path);

// The value is conformed and checked. A part that is lacking, such as a lamp, is added with its
// defaults; a shape is not.
[[nodiscard]] Result<> setField(Item& item, std::string_view path,
                                const std::optional<FieldValue>& value);
[[nodiscard]] Result<> setField(Environment& environment, std::string_view path,
                                const std::optional<FieldValue>& value);

// For values that have been checked. It does nothing to a part that is lacking.
void overwriteField(Item& item, std::string_view path, const FieldValue& value);
void overwriteField(Environment& environment, std::string_view path, const FieldValue& value);

// Of the first number that is outside its limits, as a clause.
std::optional<std::string> faultOfLimits(const Node& node);
std::optional<std::string> faultOfLimits(const Environment& environment);

}  // namespace tellurion::scene
