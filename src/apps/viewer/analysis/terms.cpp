#include "apps/viewer/analysis/terms.h"

#include <QRegularExpression>

#include "apps/cli/sight_arguments.h"
#include "apps/viewer/inspector/entries.h"
#include "base/text.h"
#include "scene/motion.h"

namespace tellurion::viewer {
namespace {

constexpr const char* kOwnRadio = "Your own radio";

}  // namespace

StatedSite siteOf(const scene::Scene& scene, const scene::Item& entity, scene::Time time,
                  StatedHeight height, double snapMetres) {
  const scene::Position at = positionAt(scene, entity, time);
  if (at.height == scene::Position{}.height) return {at.place, height, snapMetres, entity.name};
  if (height.datum == Datum::kGround) height = {at.height.metres + height.metres, at.height.datum};
  return {at.place, height, 0, entity.name};
}

std::string refractionName(double refraction) {
  if (refraction == kOpticalRefraction) return "optical";
  return refraction == kRadioRefraction ? "radio" : decimalText(refraction, 4);
}

std::vector<std::string> radioTitles() {
  std::vector<std::string> titles;
  for (const RadioPreset& preset : radioPresets()) titles.emplace_back(preset.title);
  titles.emplace_back(kOwnRadio);
  return titles;
}

std::string titleOf(const Radio& radio) {
  const auto presets = radioPresets();
  const auto found = std::ranges::find(presets, radio, &RadioPreset::radio);
  return found == presets.end() ? kOwnRadio : std::string(found->title);
}

const Radio* radioTitled(std::string_view title) {
  const auto presets = radioPresets();
  const auto found = std::ranges::find(presets, title, &RadioPreset::title);
  return found == presets.end() ? nullptr : &found->radio;
}

std::string adviceOf(const std::string& message) {
  static constexpr std::pair<const char*, const char*> kRewordings[] = {
      {"No input has heights\\. Give [^.]*",
       "No open map has heights. Add an elevation model with File > Add Map, or download one with "
       "File > Fetch an Area"},
      {"no input has", "no open map has"},
      {"Check that the latitude comes first, or give a DEM that covers it",
       "Add an elevation model that covers it with File > Add Map or File > Fetch an Area"},
      {"add --use-base", "tick Analysis > Use the Built-in Earth"},
      {"with --snap", "with Snap"},
      {" with --resolution", ""},
      {", such as --[a-z-]+ [^.]*", ""}};
  QString text = QString::fromStdString(message);
  for (const auto& [said, meant] : kRewordings) text.replace(QRegularExpression(said), meant);
  return text.toStdString();
}

Option heightOption(const QString& label, StatedHeight& height, int width) {
  return textOption(label, height, statedHeightText, parseSiteHeight, width);
}

Option distanceOption(const QString& label, std::optional<double>& metres, const QString& whenEmpty,
                      int width) {
  Option option = lengthOption(label, metres, whenEmpty);
  option.make = [=] {
    return width > 0 ? makeShortTextField(width, whenEmpty) : makeTextField(whenEmpty);
  };
  return option;
}

}  // namespace tellurion::viewer
