// What the analyses have in common: their settings, and how those are typed and told.
#pragma once

#include "analysis/radio/radio.h"
#include "analysis/sight.h"
#include "apps/viewer/tools/tool.h"
#include "engine/analysis/site.h"

namespace tellurion::viewer {

struct Terms {
  StatedHeight eye{2, Datum::kGround}, target{2, Datum::kGround};
  std::optional<double> snapMetres;
  Radio radio = radioPresets().front().radio;
  bool builtInEarth = false;
};

// An entity where it is at `time`. If it is aloft, a height above the ground counts from it, and it
// does not snap.
StatedSite siteOf(const scene::Scene& scene, const scene::Item& entity, scene::Time time,
                  StatedHeight height, double snapMetres = 0);

// "optical", "radio" or the number, as parseRefraction reads them.
std::string refractionName(double refraction);

// The presets' titles, and last the name of any other radio.
std::vector<std::string> radioTitles();
std::string titleOf(const Radio& radio);
// Null unless that is a preset's.
const Radio* radioTitled(std::string_view title);

// With the command line's advice put in the window's terms.
std::string adviceOf(const std::string& message);

// Edits `value` in a text field. A width makes the field a short one, for a strip.
template <class Value, class Text, class Parse>
Option textOption(const QString& label, Value& value, Text text, Parse parse, int width = 0,
                  const QString& whenEmpty = {}) {
  return {
      label,
      [=] { return width > 0 ? makeShortTextField(width, whenEmpty) : makeTextField(whenEmpty); },
      [&value, text]() -> std::string { return text(value); },
      [&value, parse](const std::string& typed) {
        return parse(typed).map([&](const auto& entered) { value = entered; });
      }};
}

Option heightOption(const QString& label, StatedHeight& height, int width = 0);
// It is empty for 0.
Option distanceOption(const QString& label, std::optional<double>& metres, const QString& whenEmpty,
                      int width = 0);

}  // namespace tellurion::viewer
