#include "scene/hex.h"

#include <fmt/core.h>

#include <charconv>

namespace tellurion::scene {
namespace {

template <class Number>
bool parseHex(std::string_view digits, Number& number) {
  const auto [rest, error] = std::from_chars(digits.begin(), digits.end(), number, 16);
  return error == std::errc() && rest == digits.end();
}

}  // namespace

std::string hexText(Rgba colour) {
  std::string text =
      fmt::format("#{:02x}{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b, colour.a);
  if (colour.a == 255) text.resize(7);
  return text;
}

std::optional<Rgba> hexColourIn(std::string_view text) {
  std::uint32_t bits = 0;
  if ((text.size() != 7 && text.size() != 9) || text[0] != '#' || !parseHex(text.substr(1), bits))
    return std::nullopt;
  if (text.size() == 7) bits = bits << 8 | 0xff;
  const auto byte = [&](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
  return Rgba{byte(24), byte(16), byte(8), byte(0)};
}

std::string idText(Id id) {
  return fmt::format("{:x}", id.value);
}

std::optional<Id> idIn(std::string_view text) {
  Id id;
  return parseHex(text, id.value) ? std::optional(id) : std::nullopt;
}

}  // namespace tellurion::scene
