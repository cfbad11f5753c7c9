// The part of fields.h that checks and reads values.
#include "scene/fields.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "scene/hex.h"

namespace tellurion::scene {
namespace {

using Kind = Field::Kind;

template <class Names>
std::string listed(const Names& names) {
  std::string text;
  for (const auto& name : names) text += fmt::format("{}{}", text.empty() ? "" : ", ", name);
  return text;
}

std::string rangeText(const Limits& limits) {
  return limits.most < kLargest ? fmt::format(" from {} to {}", limits.least, limits.most) : "";
}

std::string whatItTakes(const Field& field) {
  switch (field.kind) {
    case Kind::kNumber:
      return (field.whole ? "a whole number" : "a number") + rangeText(field.limits);
    case Kind::kSwitch:
      return "true or false";
    case Kind::kText:
      return "text";
    case Kind::kColour:
      return "a colour such as \"#ff8000\"";
    case Kind::kVector:
      return "three numbers" + rangeText(field.limits);
    case Kind::kPosition:
      return "a latitude and a longitude";
    case Kind::kChoice:
      return "one of " + listed(field.choices);
    case Kind::kId:
      return "an item's id";
    case Kind::kTime:
      return "a time such as \"2025-06-01T09:30:00Z\"";
  }
  return {};
}

bool suits(const Field& field, const FieldValue& value) {
  const auto holds = [&](double number) {
    return number >= field.limits.least && number <= field.limits.most;
  };
  if (const auto* text = std::get_if<std::string>(&value)) {
    return field.kind == Kind::kText || (field.kind == Kind::kId && idIn(*text)) ||
           (field.kind == Kind::kTime && timeIn(*text)) ||
           std::ranges::find(field.choices, *text) != field.choices.end();
  }
  if (value.index() != static_cast<std::size_t>(field.kind)) return false;
  if (const auto* number = std::get_if<double>(&value))
    return holds(*number) && (!field.whole || *number == std::trunc(*number));
  if (const auto* vector = std::get_if<glm::dvec3>(&value))
    return holds(vector->x) && holds(vector->y) && holds(vector->z);
  return true;
}

// NaN for each that is no number.
std::vector<double> numbersIn(std::string_view text) {
  std::vector<double> numbers;
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t comma = std::min(text.find(',', from), text.size());
    numbers.push_back(numberIn(trimmed(text.substr(from, comma - from))).value_or(NAN));
    from = comma + 1;
  }
  return numbers;
}

FieldValue guessed(const Field& field, std::string_view text) {
  const std::string word = lowerCase(text);
  const std::vector<double> numbers = numbersIn(text);
  if (field.kind == Kind::kSwitch) {
    if (word == "true" || word == "on" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "off" || word == "no" || word == "0") return false;
  } else if (field.kind == Kind::kNumber || field.kind == Kind::kVector) {
    if (numbers.size() == 1) return numbers[0];
    if (numbers.size() == 3) return glm::dvec3(numbers[0], numbers[1], numbers[2]);
  } else if (field.kind == Kind::kPosition && numbers.size() == 2 &&
             std::isfinite(numbers[0] + numbers[1])) {
    return Position{latLon(numbers[0], numbers[1])};
  }
  return std::string(text);
}

}  // namespace

const Field* findField(std::span<const Field> fields, std::string_view path) {
  const auto found = std::ranges::find(fields, path, &Field::path);
  return found == fields.end() ? nullptr : &*found;
}

Result<const Field*> fieldNamed(std::span<const Field> fields, std::string_view path) {
  if (const Field* field = findField(fields, path)) return field;
  // Those of the innermost part that the path does name.
  std::vector<std::string_view> near;
  std::string part = std::string(path) + ".";
  while (true) {
    for (const Field& field : fields) {
      if (field.path.starts_with(part)) near.push_back(field.path);
    }
    if (!near.empty() || part.empty()) break;
    part.pop_back();
    part.resize(part.rfind('.') + 1);
  }
  return fail(ErrorKind::kInvalid, "\"{:.80}\" is not a property. Use one of {}.", path,
              listed(near));
}

std::optional<std::string> faultOf(const Field& field, const FieldValue& value) {
  if (suits(field, value)) return std::nullopt;
  return fmt::format("{} takes {}", field.path, whatItTakes(field));
}

FieldValue conformed(const Field& field, FieldValue value) {
  if (const auto* text = std::get_if<std::string>(&value); text && field.kind == Kind::kColour) {
    if (const auto colour = hexColourIn(*text)) return *colour;
  }
  if (const auto* number = std::get_if<double>(&value); number && field.kind == Kind::kVector)
    return glm::dvec3(*number);
  return value;
}

Result<std::optional<FieldValue>> parseField(const Field& field, std::string_view text) {
  if (field.optional && text == "default") return std::optional<FieldValue>();
  FieldValue value = conformed(field, guessed(field, text));
  if (suits(field, value)) return std::optional(std::move(value));
  return fail(ErrorKind::kUsage, "'{}' is not {}.", text, whatItTakes(field));
}

}  // namespace tellurion::scene
