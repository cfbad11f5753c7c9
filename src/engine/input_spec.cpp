#include "engine/input_spec.h"

#include <filesystem>

#include "base/text.h"
#include "engine/quantities.h"

namespace tellurion {
namespace {

constexpr std::pair<TileKind, std::string_view> kKindNames[] = {
    {TileKind::kElevation, "elevation"},
    {TileKind::kImagery, "imagery"},
    {TileKind::kTerrarium, "terrarium"},
    {TileKind::kTerrainRgb, "terrain-rgb"}};

// "8-12", "8-", "-12" or "8".
Result<LevelRange> parseLevels(std::string_view text) {
  const auto level = [](std::string_view digits, std::uint32_t omitted) {
    return digits.empty() ? omitted : numberIn<std::uint32_t>(digits).value_or(kMaxLevel + 1);
  };
  const std::size_t dash = text.find('-');
  const LevelRange range{
      level(text.substr(0, dash), 0),
      level(dash == std::string_view::npos ? text : text.substr(dash + 1), kMaxLevel)};
  if (text.empty() || range.first > range.last || range.last > kMaxLevel) {
    return fail(ErrorKind::kUsage, "'{}' is not a range of levels from 0 to {}, such as 8-12.",
                text, kMaxLevel);
  }
  return range;
}

// False if `word` is no prefix.
Result<bool> applyPrefix(std::string_view word, InputSpec& spec) {
  for (const auto& [kind, name] : kKindNames) {
    if (word != name) continue;
    spec.kind = kind;
    return true;
  }
  const std::string_view value = word.substr(word.find('=') + 1);
  if (word.starts_with("levels=")) {
    return parseLevels(value).map([&](LevelRange range) {
      spec.levels = range;
      return true;
    });
  }
  if (word.starts_with("vertical-unit=")) {
    return parseUnit(value).map([&](double metres) {
      spec.metresPerVerticalUnit = metres;
      return true;
    });
  }
  return false;
}

}  // namespace

Result<InputSpec> parseInput(std::string_view text) {
  InputSpec spec;
  std::string_view rest = text;
  std::error_code ignored;
  while (rest.find(':') != std::string_view::npos && !std::filesystem::exists(rest, ignored)) {
    const std::string_view word = rest.substr(0, rest.find(':'));
    const Result<bool> applied = applyPrefix(word, spec);
    if (!applied) return fail(ErrorKind::kUsage, "{}: {}", text, applied.error().message);
    if (!*applied) break;
    rest.remove_prefix(word.size() + 1);
  }
  if (rest.empty()) return fail(ErrorKind::kUsage, "The input '{}' has no path.", text);
  spec.path = rest;
  return spec;
}

std::string_view nameOf(TileKind kind) {
  for (const auto& [known, name] : kKindNames) {
    if (known == kind) return name;
  }
  return {};
}

}  // namespace tellurion
