// The part of values.h that spells numbers, text, times and places.
#include "base/joined.h"
#include "scene/base64.h"
#include "scene/hex.h"
#include "scene/json/values.h"
#include "scene/utf8.h"

namespace tellurion::scene {
namespace {

Bytes takeBase64(Reading& in) {
  const std::string_view code = in.text();
  Bytes bytes = bytesOfBase64(code);
  if (base64Of(bytes) != code) in.fail("its base64 is damaged");
  return bytes;
}

struct Base64 {
  std::string& bytes;
};
void read(Reading& in, Base64& value) {
  const Bytes bytes = takeBase64(in);
  value.bytes.assign(bytes.begin(), bytes.end());
}

template <class... Values>
void writeInTurn(JsonWriter& out, const Values&... values) {
  out.open('[');
  (write(out, values), ...);
  out.close(']');
}

}  // namespace

std::size_t choose(const Reading& in, std::string_view name,
                   std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return found - names.begin();
  std::string choices;
  for (const std::string_view each : names)
    choices += fmt::format("{}{}", choices.empty() ? "" : ", ", each);
  in.fail(fmt::format("\"{:.80}\" is not one of {}", name, choices));
}

void failAtRepeatedKey(const Reading& in, std::string_view key) {
  in.fail(fmt::format("the key \"{:.80}\" is given twice", key));
}

void failAtUnknownKey(const Reading& in, std::string_view key,
                      const std::vector<std::string_view>& valid) {
  in.fail(fmt::format("the key \"{:.80}\" is not known here, only {}", key, joined(valid, ", ")));
}

void write(JsonWriter& out, bool value) {
  out.raw(value ? "true" : "false");
}
void read(Reading& in, bool& value) {
  value = in.boolean();
}

void write(JsonWriter& out, double value) {
  out.number(value);
}
void read(Reading& in, double& value) {
  value = in.number();
}

void write(JsonWriter& out, float value) {
  out.number(value);
}
void read(Reading& in, float& value) {
  constexpr double kMost = std::numeric_limits<float>::max();
  value = static_cast<float>(std::clamp(in.number(), -kMost, kMost));
}

// JSON can hold only Unicode, but a file's name is any bytes.
void write(JsonWriter& out, const std::string& text) {
  if (isUtf8(text)) return out.text(text);
  out.open('{');
  writeMember(out, "base64", base64Of(Bytes(text.begin(), text.end())));
  out.close('}');
}
void read(Reading& in, std::string& text) {
  if (!in.atObject()) {
    text = in.text();
    return;
  }
  Base64 coded{text};
  readObject(in, coded, Extra{"base64", coded});
}

void write(JsonWriter& out, const std::shared_ptr<const Bytes>& bytes) {
  out.text(base64Of(*bytes));
}
void read(Reading& in, std::shared_ptr<const Bytes>& bytes) {
  const Bytes decoded = takeBase64(in);
  bytes = std::make_shared<const Bytes>(decoded.begin(), decoded.end());
}

// As text, because most readers of JSON would round a number this long.
void write(JsonWriter& out, Id id) {
  out.text(idText(id));
}
void read(Reading& in, Id& id) {
  const auto stated = idIn(in.text());
  if (!stated) in.fail("an id of up to 16 hexadecimal digits was expected");
  id = *stated;
}

void write(JsonWriter& out, Rgba colour) {
  out.text(hexText(colour));
}
void read(Reading& in, Rgba& colour) {
  const auto stated = hexColourIn(in.text());
  if (!stated) in.fail("a colour such as \"#ff8000\" or \"#ff800040\" was expected");
  colour = *stated;
}

void write(JsonWriter& out, Degrees angle) {
  out.number(angle.degrees);
}
void read(Reading& in, Degrees& angle) {
  angle.degrees = in.number();
}

void write(JsonWriter& out, Seconds duration) {
  out.number(duration.count());
}
void read(Reading& in, Seconds& duration) {
  duration = Seconds(in.number());
}

void write(JsonWriter& out, Time time) {
  const Seconds seconds = time.time_since_epoch();
  if (std::isinf(seconds.count())) return out.text(seconds.count() < 0 ? "-infinity" : "infinity");
  const std::string text = timeText(time);
  timeIn(text) == time ? out.text(text) : write(out, seconds);
}
void read(Reading& in, Time& time) {
  if (!in.atText()) {
    time = Time(Seconds(in.number()));
  } else if (const std::string_view text = in.text(); const auto stated = timeIn(text)) {
    time = *stated;
  } else if (text == "infinity" || text == "-infinity") {
    time = Time(Seconds(text == "infinity" ? HUGE_VAL : -HUGE_VAL));
  } else {
    in.fail("a time such as \"2025-06-01T09:30:00Z\" was expected");
  }
}

void write(JsonWriter& out, StatedHeight height) {
  writeInTurn(out, height.metres, height.datum);
}
void read(Reading& in, StatedHeight& height) {
  readInTurn(in, 2, height.metres, height.datum);
}

void write(JsonWriter& out, LatLon place) {
  writeInTurn(out, place.lat.degrees, place.lon.degrees);
}
void read(Reading& in, LatLon& place) {
  readInTurn(in, 2, place.lat.degrees, place.lon.degrees);
}

void write(JsonWriter& out, const Position& position) {
  const auto& [place, height] = position;
  if (height == Position().height) return write(out, place);
  writeInTurn(out, place.lat.degrees, place.lon.degrees, height.metres, height.datum);
}
void read(Reading& in, Position& position) {
  auto& [place, height] = position;
  readInTurn(in, 2, place.lat.degrees, place.lon.degrees, height.metres, height.datum);
}

void write(JsonWriter& out, const Fix& fix) {
  writeInTurn(out, fix.time, fix.position);
}
void read(Reading& in, Fix& fix) {
  readInTurn(in, 2, fix.time, fix.position);
}

}  // namespace tellurion::scene
