// The part of values.h that spells the environment, space, nodes, orbits, keyframes and scripts.
#include "scene/animation.h"
#include "scene/environment_properties.h"
#include "scene/json/values.h"
#include "scene/node_properties.h"
#include "scene/orbit_properties.h"
#include "scene/scripts.h"
#include "scene/space.h"

namespace tellurion::scene {

template <>
inline constexpr auto kNames<Easing> = std::to_array<std::string_view>({"linear", "smooth",
                                                                        "step"});
template <>
inline constexpr std::tuple kProperties<Channel>{Property<&Channel::property>{"property"},
                                                 Property<&Channel::repeats>{"repeats"},
                                                 Property<&Channel::keys>{"keys"}};
template <>
inline constexpr std::tuple kProperties<Script>{Property<&Script::name>{"name"},
                                                Property<&Script::source>{"source"}};
template <>
inline constexpr std::tuple kProperties<Space>{Property<&Space::orbits>{"orbits"},
                                               Property<&Space::labels>{"labels"},
                                               Property<&Space::eclipticGrid>{"ecliptic_grid"}};

namespace {

// Three numbers are a vector. Two, or three and a datum, are a position.
FieldValue takeList(Reading& in) {
  std::vector<double> numbers;
  std::optional<Datum> datum;
  in.forEachElement([&] {
    if (datum) in.fail("a list is too long");
    numbers.size() == 3 ? read(in, datum) : read(in, numbers.emplace_back());
  });
  if (numbers.size() < 2) in.fail("a list is too short");
  if (numbers.size() == 3 && !datum) return glm::dvec3(numbers[0], numbers[1], numbers[2]);
  Position position{latLon(numbers[0], numbers[1])};
  if (datum) position.height = {numbers[2], *datum};
  return position;
}

// So that the templates for a variant are not chosen.
struct KeyValue {
  FieldValue& value;
};
void read(Reading& in, KeyValue& key) {
  if (in.atList()) {
    key.value = takeList(in);
  } else if (in.atText() || in.atObject()) {
    scene::read(in, key.value.emplace<std::string>());
  } else if (in.atBoolean()) {
    key.value = in.boolean();
  } else {
    key.value = in.number();
  }
}

}  // namespace

// The templates of values.h find these by their arguments' namespace.

static void write(JsonWriter& out, const glm::dvec3& vector) {
  writeList(out, std::array{vector.x, vector.y, vector.z});
}
static void read(Reading& in, glm::dvec3& vector) {
  if (in.atList()) return readInTurn(in, 3, vector.x, vector.y, vector.z);
  vector = glm::dvec3(in.number());
}

static void write(JsonWriter& out, const Keyframe& key) {
  out.open('[');
  write(out, key.at);
  std::visit([&](const auto& value) { write(out, value); }, key.value);
  if (key.easing != Easing::kLinear) write(out, key.easing);
  out.close(']');
}
static void read(Reading& in, Keyframe& key) {
  KeyValue value{key.value};
  readInTurn(in, 2, key.at, value, key.easing);
}

void write(JsonWriter& out, const Shared<Environment>& environment) {
  environment ? write(out, *environment) : out.raw("null");
}
void read(Reading& in, Shared<Environment>& environment) {
  std::optional<Environment> given;
  read(in, given);
  environment = given ? Shared<Environment>(*given) : Shared<Environment>();
}

void write(JsonWriter& out, const Shared<Space>& space) {
  space ? write(out, *space) : out.raw("null");
}
void read(Reading& in, Shared<Space>& space) {
  std::optional<Space> given;
  read(in, given);
  space = given ? Shared<Space>(*given) : Shared<Space>();
}

void write(JsonWriter& out, const Shared<Node>& node) {
  node ? write(out, *node) : out.raw("null");
}
void read(Reading& in, Shared<Node>& node) {
  std::optional<Node> given;
  read(in, given);
  node = given ? Shared<Node>(std::move(*given)) : Shared<Node>();
}

void write(JsonWriter& out, const Shared<Orbit>& orbit) {
  orbit ? write(out, *orbit) : out.raw("null");
}
void read(Reading& in, Shared<Orbit>& orbit) {
  std::optional<Orbit> given;
  read(in, given);
  orbit = given ? Shared<Orbit>(*given) : Shared<Orbit>();
}

void write(JsonWriter& out, const Shared<Animation>& animation) {
  animation ? write(out, animation->channels) : out.raw("null");
}
void read(Reading& in, Shared<Animation>& animation) {
  animation = {};
  if (in.takeNull()) return;
  Animation given;
  read(in, given.channels);
  for (Channel& channel : given.channels) {
    const Field* field = findField(itemFields(), channel.property);
    if (!field) field = findField(environmentFields(), channel.property);
    if (!field) continue;  // Its owner's check names it.
    for (Keyframe& key : channel.keys) key.value = conformed(*field, std::move(key.value));
  }
  animation = std::move(given);
}

void write(JsonWriter& out, const Shared<Scripts>& scripts) {
  scripts ? write(out, scripts->list) : out.raw("null");
}
void read(Reading& in, Shared<Scripts>& scripts) {
  scripts = {};
  if (in.takeNull()) return;
  Scripts given;
  read(in, given.list);
  scripts = std::move(given);
}

}  // namespace tellurion::scene
