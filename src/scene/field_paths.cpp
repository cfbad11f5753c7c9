// The part of fields.h that walks the lists of properties.
#include <algorithm>
#include <cmath>

#include "scene/environment_properties.h"
#include "scene/fields.h"
#include "scene/hex.h"
#include "scene/node_properties.h"
#include "scene/orbit_properties.h"

namespace tellurion::scene {
namespace {

using Kind = Field::Kind;

template <class T, class... Any>
concept OneOf = (std::same_as<T, Any> || ...);
template <class T>
concept Number = OneOf<T, Degrees, Seconds, StatedHeight> ||
    (std::is_arithmetic_v<T> && !std::same_as<T, bool>);
template <class T>
concept Leaf = Number<T> || std::is_enum_v<T> ||
    OneOf<T, bool, std::string, Rgba, glm::dvec3, Position, Id, Time>;

// What an optional or a Shared holds. Keyframes are not fields themselves.
template <class T>
struct Held {};
template <class T>
struct Held<std::optional<T>> {
  using Type = T;
};
template <class T>
struct Held<Shared<T>> {
  using Type = T;
};
template <>
struct Held<Shared<Animation>> {};
template <class T>
concept Holder = requires {
  typename Held<T>::Type;
};

template <Leaf T>
FieldValue valueOf(const T& leaf) {
  if constexpr (std::same_as<T, Degrees>) {
    return leaf.degrees;
  } else if constexpr (std::same_as<T, Seconds>) {
    return leaf.count();
  } else if constexpr (std::same_as<T, StatedHeight>) {
    return leaf.metres;
  } else if constexpr (Number<T>) {
    return static_cast<double>(leaf);
  } else if constexpr (std::is_enum_v<T>) {
    return std::string(kNames<T>.at(static_cast<std::size_t>(leaf)));
  } else if constexpr (std::same_as<T, Id>) {
    return idText(leaf);
  } else if constexpr (std::same_as<T, Time>) {
    return timeText(leaf);
  } else {
    return leaf;
  }
}

template <Leaf T>
void assign(T& leaf, const FieldValue& value) {
  if constexpr (std::same_as<T, StatedHeight>) {
    leaf.metres = std::get<double>(value);
  } else if constexpr (Number<T> && std::integral<T>) {
    leaf = static_cast<T>(std::llround(std::get<double>(value)));
  } else if constexpr (Number<T>) {
    leaf = static_cast<T>(std::get<double>(value));
  } else if constexpr (std::is_enum_v<T>) {
    leaf = static_cast<T>(std::ranges::find(kNames<T>, std::get<std::string>(value)) -
                          kNames<T>.begin());
  } else if constexpr (std::same_as<T, Id>) {
    leaf = idIn(std::get<std::string>(value)).value_or(Id());
  } else if constexpr (std::same_as<T, Time>) {
    leaf = timeIn(std::get<std::string>(value)).value_or(Time());
  } else {
    leaf = std::get<T>(value);
  }
}

template <Leaf T>
Field described(Field field) {
  field.kind = static_cast<Kind>(valueOf(T{}).index());
  if constexpr (std::same_as<T, Id>) field.kind = Kind::kId;
  if constexpr (std::same_as<T, Time>) field.kind = Kind::kTime;
  if constexpr (std::is_enum_v<T>) {
    field.kind = Kind::kChoice;
    field.choices = kNames<T>;
  }
  if constexpr (Number<T> && std::integral<T>) {
    field.whole = true;
    field.limits.least = std::max<double>(field.limits.least, std::numeric_limits<T>::lowest());
    field.limits.most = std::min<double>(field.limits.most, std::numeric_limits<T>::max());
  }
  return field;
}

std::string joined(const std::string& path, std::string_view name) {
  return (path.empty() ? path : path + ".") + std::string(name);
}

template <class T>
void list(Field&& field, std::vector<Field>& fields) {
  if constexpr (Leaf<T>) {
    fields.push_back(described<T>(std::move(field)));
  } else if constexpr (Holder<T>) {
    field.optional = true;
    list<typename Held<T>::Type>(std::move(field), fields);
  } else if constexpr (std::same_as<T, Shape>) {
    list<Ring>({joined(field.path, kShapeTags[0])}, fields);
    list<Drawing>({joined(field.path, kShapeTags[1])}, fields);
    list<GroundImage>({joined(field.path, kShapeTags[2])}, fields);
  } else if constexpr (HasProperties<T>) {
    forEachProperty<T>([&](auto property, PropertySet) {
      using Member = std::remove_cvref_t<decltype(property.of(std::declval<T&>()))>;
      list<Member>({joined(field.path, property.name), {}, property.limits, property.label},
                   fields);
    });
  }
}

// The first name of a path, and the rest.
std::pair<std::string_view, std::string_view> split(std::string_view path) {
  const std::size_t dot = path.find('.');
  if (dot == std::string_view::npos) return {path, {}};
  return {path.substr(0, dot), path.substr(dot + 1)};
}

// Calls `visit(member, rest of the path)` for the member that the path starts with.
template <class Owner, class Visit>
void visitMember(Owner& owner, std::string_view path, const Visit& visit) {
  using T = std::remove_const_t<Owner>;
  const auto names = split(path);
  if constexpr (std::same_as<T, Shape>) {
    if (kShapeTags.at(owner.index()) == names.first)
      std::visit([&](auto& shape) { visit(shape, names.second); }, owner);
  } else if constexpr (HasProperties<T>) {
    forEachProperty<T>([&](auto property, PropertySet) {
      if (property.name == names.first) visit(property.of(owner), names.second);
    });
  }
}

template <class T>
std::optional<FieldValue> valueIn(const T& owner, std::string_view path) {
  if constexpr (Leaf<T>) {
    return valueOf(owner);
  } else if constexpr (Holder<T>) {
    return owner ? valueIn(*owner, path) : std::nullopt;
  } else {
    std::optional<FieldValue> found;
    visitMember(owner, path,
                [&](const auto& member, std::string_view rest) { found = valueIn(member, rest); });
    return found;
  }
}

// A null value unsets it. False if the path leads through a part that is lacking.
template <class T>
bool put(T& owner, std::string_view path, const FieldValue* value, bool addParts) {
  if constexpr (Leaf<T>) {
    assign(owner, *value);
    return true;
  } else if constexpr (Holder<T>) {
    using Part = typename Held<T>::Type;
    if (Leaf<Part> && !value) {
      owner = T();
      return true;
    }
    if (!owner && !Leaf<Part> && (!addParts || std::same_as<Part, Shape>)) return false;
    Part part = owner ? *owner : Part{};
    if (!put(part, path, value, addParts)) return false;
    owner = std::move(part);
    return true;
  } else {
    bool done = false;
    visitMember(owner, path, [&](auto& member, std::string_view rest) {
      done = put(member, rest, value, addParts);
    });
    return done;
  }
}

// The path of the first number that is out of its limits, from `owner`.
template <class T>
std::optional<std::string> pathPastLimits(const T& owner, const Limits& limits) {
  const auto holds = [&](double number) { return number >= limits.least && number <= limits.most; };
  if constexpr (Number<T>) {
    if (!holds(std::get<double>(valueOf(owner)))) return "";
  } else if constexpr (std::same_as<T, glm::dvec3>) {
    if (!holds(owner.x) || !holds(owner.y) || !holds(owner.z)) return "";
  } else if constexpr (Holder<T>) {
    if (owner) return pathPastLimits(*owner, limits);
  } else if constexpr (HasProperties<T>) {
    std::optional<std::string> path;
    forEachProperty<T>([&](auto property, PropertySet) {
      if (path) return;
      path = pathPastLimits(property.of(owner), property.limits);
      if (path) *path = std::string(property.name) + (path->empty() ? "" : ".") + *path;
    });
    return path;
  }
  return std::nullopt;
}

template <class Owner>
std::span<const Field> fieldsOf() {
  static const std::vector<Field> kFields = [] {
    std::vector<Field> fields;
    list<Owner>({}, fields);
    return fields;
  }();
  return kFields;
}

template <class Owner>
Result<std::optional<FieldValue>> checkedGet(const Owner& owner, std::string_view path) {
  return fieldNamed(fieldsOf<Owner>(), path).map([&](const Field*) {
    return valueIn(owner, path);
  });
}

template <class Owner>
Result<> checkedSet(Owner& owner, std::string_view path, std::optional<FieldValue> value) {
  const auto field = fieldNamed(fieldsOf<Owner>(), path);
  if (!field) return failure(field);
  if (value) {
    value = conformed(**field, std::move(*value));
    if (const auto fault = faultOf(**field, *value))
      return fail(ErrorKind::kInvalid, "{}.", *fault);
  } else if (!(*field)->optional) {
    return fail(ErrorKind::kInvalid, "{} needs a value.", path);
  }
  if (put(owner, path, value ? &*value : nullptr, value.has_value()) || !value) return {};
  return fail(ErrorKind::kInvalid, "{} is a property of another kind of item.", path);
}

template <class Root, class Owner>
std::optional<std::string> limitsFault(const Owner& owner, const std::string& prefix) {
  const auto path = pathPastLimits(owner, {});
  if (!path) return std::nullopt;
  return faultOf(*findField(fieldsOf<Root>(), joined(prefix, *path)), *valueIn(owner, *path));
}

}  // namespace

std::span<const Field> itemFields() {
  return fieldsOf<Item>();
}
std::span<const Field> environmentFields() {
  return fieldsOf<Environment>();
}

Result<std::optional<FieldValue>> getField(const Item& item, std::string_view path) {
  return checkedGet(item, path);
}
Result<std::optional<FieldValue>> getField(const Environment& environment, std::string_view path) {
  return checkedGet(environment, path);
}

Result<> setField(Item& item, std::string_view path, const std::optional<FieldValue>& value) {
  return checkedSet(item, path, value);
}
Result<> setField(Environment& environment, std::string_view path,
                  const std::optional<FieldValue>& value) {
  return checkedSet(environment, path, value);
}

void overwriteField(Item& item, std::string_view path, const FieldValue& value) {
  put(item, path, &value, /*addParts=*/false);
}
void overwriteField(Environment& environment, std::string_view path, const FieldValue& value) {
  put(environment, path, &value, /*addParts=*/false);
}

std::optional<std::string> faultOfLimits(const Node& node) {
  return limitsFault<Item>(node, "node");
}
std::optional<std::string> faultOfLimits(const Environment& environment) {
  return limitsFault<Environment>(environment, "");
}

}  // namespace tellurion::scene
