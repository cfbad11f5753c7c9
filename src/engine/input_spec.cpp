#include "engine/input_spec.h"

#include <algorithm>
#include <filesystem>

#include "base/text.h"
#include "engine/invented_worlds.h"
#include "engine/world.h"

namespace tellurion {
namespace {

constexpr std::pair<TileKind, std::string_view> kKindNames[] = {
    {TileKind::kElevation, "elevation"},
    {TileKind::kImagery, "imagery"},
    {TileKind::kTerrarium, "terrarium"},
    {TileKind::kTerrainRgb, "terrain-rgb"}};

constexpr std::pair<InputForm, std::string_view> kFormNames[] = {
    {InputForm::kXyz, "xyz"},      {InputForm::kTms, "tms"},   {InputForm::kRaw, "raw"},
    {InputForm::kWms, "wms"},      {InputForm::kWmts, "wmts"}, {InputForm::kPlanet, "planet"},
    {InputForm::kSystem, "system"}};

template <class Value, class Names>
bool choose(std::string_view word, const Names& names, Value& chosen) {
  const auto* found = std::ranges::find(names, word, [](const auto& one) { return one.second; });
  if (found != std::end(names)) chosen = found->first;
  return found != std::end(names);
}

// False if `name` is no setting.
Result<bool> applySetting(std::string_view name, std::string_view value, InputSpec& spec) {
  const auto settings = inputSettings();
  const auto setting = std::ranges::find(settings, name, &InputSetting::name);
  if (setting == settings.end()) return false;
  if (setting->apply(value, spec)) return true;
  return fail(ErrorKind::kUsage, "{} cannot be '{}'. {}, such as {}.", name, value, setting->help,
              setting->example);
}

// Takes a prefix off `text`. False if it starts with none.
Result<bool> takePrefix(std::string_view& text, InputSpec& spec) {
  std::size_t end = text.find(':');
  const std::string_view word = text.substr(0, end);
  spec.asMap = spec.asMap || word == "map";
  Result<bool> taken =
      word == "map" || choose(word, kKindNames, spec.kind) || choose(word, kFormNames, spec.form);
  if (const std::size_t equals = word.find('='); equals != std::string_view::npos) {
    const std::string_view name = word.substr(0, equals);
    std::string_view value = word.substr(equals + 1);
    const std::string lower = lowerCase(word);
    if (const std::size_t close = text.find("}:");
        value.starts_with('{') && close != std::string_view::npos) {
      value = text.substr(equals + 2, close - equals - 2);
      end = close + 1;
    } else if (lower == "crs=epsg" || lower == "crs=esri" || lower == "crs=ignf" ||
               lower == "crs=iau_2015") {
      end = std::min(text.find(':', end + 1), text.size());
      value = text.substr(equals + 1, end - equals - 1);
    }
    taken = applySetting(name, value, spec);
  }
  if (taken && *taken) text.remove_prefix(std::min(end + 1, text.size()));
  return taken;
}

}  // namespace

Result<InputSpec> parseInput(std::string_view text, std::span<const std::string> settings) {
  InputSpec spec;
  for (const std::string_view setting : settings) {
    const std::size_t equals = setting.find('=');
    const auto applied = applySetting(setting.substr(0, equals), setting.substr(equals + 1), spec);
    if (!applied) return fail(ErrorKind::kUsage, "--{}", applied.error().message);
  }
  std::string_view rest = text;
  std::error_code ignored;
  while (rest.find(':') != std::string_view::npos && !std::filesystem::exists(rest, ignored)) {
    const Result<bool> taken = takePrefix(rest, spec);
    if (!taken)
      return fail(ErrorKind::kUsage, "{}: {}", text.substr(0, text.find("://")),
                  taken.error().message);
    if (!*taken) break;
  }
  if (rest.empty() && isInvented(spec)) {
    return fail(ErrorKind::kUsage,
                "The input '{0}' has no seed. Give a number or a word, as in {0}42.", text);
  }
  if (!isInvented(spec) && (!spec.planetKind.empty() || spec.planetMetres || spec.seaCover)) {
    return fail(ErrorKind::kUsage, "{}: kind=, radius= and sea= go only with planet:SEED.",
                text.substr(0, text.find("://")));
  }
  if (rest.empty()) return fail(ErrorKind::kUsage, "The input '{}' has no path.", text);
  spec.path = rest;
  return spec;
}

Result<InputSpec> parseInput(std::string_view text, const InputOptions& options) {
  return parseInput(text, options.settings).map([&](InputSpec spec) {
    if (spec.crs.empty()) spec.crs = options.crs;
    if (!spec.metresPerVerticalUnit) spec.metresPerVerticalUnit = options.metresPerVerticalUnit;
    if (!spec.datum) spec.datum = options.datum;
    return spec;
  });
}

std::vector<std::string_view> prefixesIn(std::string_view text, const InputSpec& spec) {
  std::vector<std::string_view> prefixes;
  InputSpec ignored;
  for (std::string_view rest = text;
       rest.size() > spec.path.size() && takePrefix(rest, ignored).value_or(false); text = rest) {
    prefixes.push_back(text.substr(0, text.size() - rest.size()));
  }
  return prefixes;
}

std::string prefixOf(std::string_view name, std::string_view value) {
  return fmt::format("{}={{{}}}:", name, value);
}

std::string_view nameOf(TileKind kind) {
  for (const auto& [known, name] : kKindNames) {
    if (known == kind) return name;
  }
  return {};
}

}  // namespace tellurion
