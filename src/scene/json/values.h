// How each type of a scene is spelt in JSON: docs/scenes.md describes it. Reading throws a
// JsonFault.
#pragma once

#include <algorithm>
#include <utility>

#include "scene/json/reader.h"
#include "scene/json/writer.h"
#include "scene/properties.h"

namespace tellurion::scene {

struct Reading : JsonReader {
  // So that items with the same keys share one list of them.
  std::map<std::string, Attributes::Keys> keyLists;
  std::size_t itemCount = 0;
  bool madeIds = false;
};

// In scalars.cpp.
void write(JsonWriter& out, bool value);
void write(JsonWriter& out, double value);
void write(JsonWriter& out, float value);
void write(JsonWriter& out, const std::string& text);
void write(JsonWriter& out, const std::shared_ptr<const Bytes>& bytes);
void write(JsonWriter& out, Id id);
void write(JsonWriter& out, Rgba colour);
void write(JsonWriter& out, Degrees angle);
void write(JsonWriter& out, Seconds duration);
void write(JsonWriter& out, Time time);
void write(JsonWriter& out, StatedHeight height);
void write(JsonWriter& out, LatLon place);
void write(JsonWriter& out, const Position& position);
void write(JsonWriter& out, const Fix& fix);
void read(Reading& in, bool& value);
void read(Reading& in, double& value);
void read(Reading& in, float& value);
void read(Reading& in, std::string& text);
void read(Reading& in, std::shared_ptr<const Bytes>& bytes);
void read(Reading& in, Id& id);
void read(Reading& in, Rgba& colour);
void read(Reading& in, Degrees& angle);
void read(Reading& in, Seconds& duration);
void read(Reading& in, Time& time);
void read(Reading& in, StatedHeight& height);
void read(Reading& in, LatLon& place);
void read(Reading& in, Position& position);
void read(Reading& in, Fix& fix);

// In attributes_json.cpp.
void write(JsonWriter& out, const Attributes& attributes);
void read(Reading& in, Attributes& attributes);

// In film_json.cpp.
void write(JsonWriter& out, const Shared<Film>& film);
void read(Reading& in, Shared<Film>& film);

// In things.cpp. What is read without an id gets a new one.
void write(JsonWriter& out, const Shape& shape);
void write(JsonWriter& out, const ItemPtr& item);
void write(JsonWriter& out, const Layer& layer);
void write(JsonWriter& out, const Bookmark& bookmark);
void write(JsonWriter& out, const Images& images);
void read(Reading& in, Shape& shape);
void read(Reading& in, ItemPtr& item);
void read(Reading& in, Layer& layer);
void read(Reading& in, Bookmark& bookmark);
void read(Reading& in, Images& images);

// In staging.cpp.
void write(JsonWriter& out, const Shared<Environment>& environment);
void write(JsonWriter& out, const Shared<Animation>& animation);
void write(JsonWriter& out, const Shared<Scripts>& scripts);
void write(JsonWriter& out, const Shared<Node>& node);
void write(JsonWriter& out, const Shared<Space>& space);
void write(JsonWriter& out, const Shared<Orbit>& orbit);
void read(Reading& in, Shared<Environment>& environment);
void read(Reading& in, Shared<Animation>& animation);
void read(Reading& in, Shared<Scripts>& scripts);
void read(Reading& in, Shared<Node>& node);
void read(Reading& in, Shared<Orbit>& orbit);
void read(Reading& in, Shared<Space>& space);

// The index of `name`, which must be among them.
std::size_t choose(const Reading& in, std::string_view name,
                   std::span<const std::string_view> names);
[[noreturn]] void failAtRepeatedKey(const Reading& in, std::string_view key);
[[noreturn]] void failAtUnknownKey(const Reading& in, std::string_view key,
                                   const std::vector<std::string_view>& valid);

template <class Enum>
requires std::is_enum_v<Enum>
void write(JsonWriter& out, Enum value) {
  out.text(kNames<Enum>.at(static_cast<std::size_t>(value)));
}
template <class Enum>
requires std::is_enum_v<Enum>
void read(Reading& in, Enum& value) {
  value = static_cast<Enum>(choose(in, in.text(), kNames<Enum>));
}

template <std::integral Whole>
void write(JsonWriter& out, Whole value) {
  out.number(static_cast<double>(value));
}
template <std::integral Whole>
void read(Reading& in, Whole& value) {
  const double number = in.number();
  if (number != std::trunc(number) || std::abs(number) > 1e15 ||
      !std::in_range<Whole>(std::llround(number))) {
    in.fail(fmt::format("{} is not a whole number in range", number));
  }
  value = static_cast<Whole>(number);
}

template <class T>
concept MayBeNull = std::same_as<T, std::optional<std::remove_cvref_t<decltype(*T())>>> ||
    std::same_as<T, Shared<std::remove_cvref_t<decltype(*T())>>>;

template <MayBeNull T>
void write(JsonWriter& out, const T& maybe) {
  maybe ? write(out, *maybe) : out.raw("null");
}
template <MayBeNull T>
void read(Reading& in, T& maybe) {
  maybe = T();
  if (in.takeNull()) return;
  std::remove_cvref_t<decltype(*maybe)> value{};
  read(in, value);
  maybe = std::move(value);
}

template <class Range>
void writeList(JsonWriter& out, const Range& list, bool oneALine = false) {
  out.open('[');
  for (const auto& element : list) {
    if (oneALine) out.breakLine();
    write(out, element);
  }
  out.close(']');
}
template <class T>
void write(JsonWriter& out, const std::vector<T>& list) {
  writeList(out, list);
}
template <class T>
void read(Reading& in, std::vector<T>& list) {
  in.forEachElement([&] { read(in, list.emplace_back()); });
}

// A list of these values in turn, of which those after the first `required` may all be left out.
template <class... Values>
void readInTurn(Reading& in, std::size_t required, Values&... values) {
  std::size_t count = 0;
  const auto readNext = [&] {
    std::size_t index = 0;
    if (!((index++ == count && (read(in, values), true)) || ...)) in.fail("a list is too long");
    ++count;
  };
  in.forEachElement(std::ref(readNext));
  if (count != required && count != sizeof...(values)) in.fail("a list is too short");
}

inline void write(JsonWriter& out, const std::array<LatLon, 4>& corners) {
  writeList(out, corners);
}
inline void read(Reading& in, std::array<LatLon, 4>& corners) {
  readInTurn(in, 4, corners[0], corners[1], corners[2], corners[3]);
}

template <class Value>
void writeMember(JsonWriter& out, std::string_view key, const Value& value) {
  out.key(key);
  write(out, value);
}

template <class Owner>
void writeProperties(JsonWriter& out, const Owner& owner, PropertySet properties) {
  forEachProperty<Owner>([&](auto property, PropertySet bit) {
    if ((properties & bit) != 0) writeMember(out, property.name, property.of(owner));
  });
}

// Those that are not at their defaults. A change has no defaults.
template <class Owner>
void writeProperties(JsonWriter& out, const Owner& owner) {
  if constexpr (std::is_convertible_v<Owner, Change> || std::same_as<Owner, Command>) {
    writeProperties(out, owner, ~PropertySet{0});
  } else {
    static const Owner kDefaults{};
    writeProperties(out, owner, differences(owner, kDefaults));
  }
}

// A member of an object that is none of its properties.
template <class Value>
struct Extra {
  std::string_view name;
  Value& value;
  bool seen = false;
};
template <class Value>
Extra(const char*, Value&) -> Extra<Value>;

// Returns the properties that it gives.
template <class Owner, class... Values>
PropertySet readObject(Reading& in, Owner& owner, Extra<Values>... extras) {
  PropertySet given = 0;
  const auto readMember = [&](std::string_view key) {
    bool known = false;
    const auto offer = [&](std::string_view name, auto& value, bool seen) {
      if (known || key != name) return false;
      if (seen) failAtRepeatedKey(in, key);
      read(in, value);
      return known = true;
    };
    ((extras.seen |= offer(extras.name, extras.value, extras.seen)), ...);
    if constexpr (HasProperties<Owner>) {
      forEachProperty<Owner>([&](auto property, PropertySet bit) {
        if (offer(property.name, property.of(owner), (given & bit) != 0)) given |= bit;
      });
    }
    if (known) return;
    std::vector<std::string_view> valid{extras.name...};
    if constexpr (HasProperties<Owner>)
      forEachProperty<Owner>([&](auto property, PropertySet) { valid.push_back(property.name); });
    failAtUnknownKey(in, key, valid);
  };
  in.forEachMember(std::ref(readMember));
  return given;
}

template <HasProperties Owner>
void write(JsonWriter& out, const Owner& owner) {
  out.open('{');
  writeProperties(out, owner);
  out.close('}');
}
template <HasProperties Owner>
void read(Reading& in, Owner& owner) {
  readObject(in, owner);
}

// An object with one member, whose key tells which of the types its value has.
template <class... Types>
void readTagged(Reading& in, std::variant<Types...>& value,
                std::span<const std::string_view> tags) {
  int count = 0;
  in.forEachMember([&](std::string_view tag) {
    std::size_t index = choose(in, tag, tags);
    std::ignore = ((index-- == 0 && (read(in, value.template emplace<Types>()), true)) || ...);
    ++count;
  });
  if (count != 1)
    in.fail(fmt::format("exactly one key, such as \"{}\", was expected", tags.front()));
}
template <class... Types>
void writeTagged(JsonWriter& out, const std::variant<Types...>& value,
                 std::span<const std::string_view> tags) {
  out.open('{');
  std::visit([&](const auto& held) { writeMember(out, tags[value.index()], held); }, value);
  out.close('}');
}

}  // namespace tellurion::scene
