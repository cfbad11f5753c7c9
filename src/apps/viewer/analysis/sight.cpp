#include "apps/viewer/analysis/sight.h"

#include "apps/cli/sight_arguments.h"
#include "apps/viewer/analysis/terms.h"
#include "apps/viewer/inspector/entries.h"
#include "base/text.h"
#include "engine/analysis/link_chart.h"
#include "engine/analysis/link_job.h"
#include "engine/analysis/scene_routes.h"
#include "scene/laydown.h"

namespace tellurion::viewer {
namespace {

using scene::Item;
using Tone = Chart::Tone;

constexpr int kRaySteps = 32;
constexpr const char *kEyeKey = "observer_height", *kTargetKey = "target_height";
constexpr const char *kRefractionKey = "refraction", *kRadioKey = "radio";

// Hidden ground is darker and narrower too, for the colour-blind.
struct Pen {
  const char* name;
  Rgba colour;
  float width;
  scene::Dash dash;
};
constexpr Pen kInSight{"Ground in sight", {80, 240, 130, 255}, 6, scene::Dash::kSolid};
constexpr Pen kHidden{"Hidden ground", {220, 40, 50, 255}, 4, scene::Dash::kSolid};
constexpr Pen kUnknown{"Unknown ground", {190, 195, 205, 255}, 4, scene::Dash::kDashed};

Item itemOf(const Pen& pen, std::vector<scene::Path> lines) {
  return {.id = scene::newId(),
          .name = pen.name,
          .style = {.stroke = pen.colour, .width = pen.width, .dash = pen.dash, .labelled = false},
          .shape = scene::Shape(scene::Drawing{.figure = {.lines = std::move(lines)}})};
}

// `chart` is that of the line's own report.
std::vector<Item> groundOf(const LosReport& report, const Chart& chart) {
  std::vector<scene::Path> inSight, hidden, unknown;
  double reached = 0;
  const auto extend = [&](std::vector<scene::Path>& lines, double to) {
    if (to - reached > 0.01) lines.push_back({{report.placeAt(reached)}, {report.placeAt(to)}});
    reached = to;
  };
  for (const Chart::Stretch& stretch : chart.stretches) {
    if (stretch.ofLine) continue;
    extend(unknown, stretch.from);
    const bool known = stretch.tone != Tone::kUnknown;
    extend(!known ? unknown : stretch.tone == Tone::kGood ? inSight : hidden, stretch.to);
  }
  extend(unknown, report.profile.metres);

  std::vector<Item> items;
  for (const auto& [pen, lines] :
       {std::pair(kUnknown, &unknown), {kHidden, &hidden}, {kInSight, &inSight}}) {
    if (!lines->empty()) items.push_back(itemOf(pen, std::move(*lines)));
  }
  return items;
}

// It lies on the ground if the target's height is unknown.
Item rayOf(const LosReport& report, const Chart& chart, const SightQuestion& question) {
  const bool aloft = !std::isnan(report.to.eye.metres);
  scene::Path path;
  for (int i = 0; i <= kRaySteps; ++i) {
    const double metres = report.profile.metres * i / kRaySteps;
    path.push_back({report.placeAt(metres)});
    if (aloft) path.back().height = {chart.sampleAt(metres).line, Datum::kSeaLevel};
  }
  const bool clear = report.line.verdict == Verdict::kVisible;
  Item ray = itemOf(
      {"", {255, 255, 255, 255}, 1.5, clear ? scene::Dash::kSolid : scene::Dash::kDashed}, {path});
  ray.clamped = !aloft;
  ray.attributes.set(kEyeKey, {textOf(question.line.from.height)});
  ray.attributes.set(kTargetKey, {textOf(question.line.to.height)});
  ray.attributes.set(kRefractionKey, {refractionName(question.line.refraction)});
  if (question.radio) ray.attributes.set(kRadioKey, {titleOf(*question.radio)});
  return ray;
}

std::string detailOf(const LosReport& report) {
  const SightLine& line = report.line;
  if (line.verdict == Verdict::kUnknown) return "The line crosses ground without data";
  if (!line.firstObstruction)
    return "Least clearance " + metresText(report.clearanceMetres().value_or(0));
  std::string text = "Blocked at " + distanceText(line.firstObstruction->metresAlong);
  const double mast = line.leastEye.metres - report.from.ground.metres;
  if (std::isfinite(mast) &&
      std::ranges::all_of(report.profile.stretches, &Profile::Stretch::isKnown)) {
    text += fmt::format("\nClear from {} agl", metresText(std::ceil(mast * 10) / 10));
  }
  return text;
}

std::string detailOf(const LinkReport& report) {
  const auto level = report.receivedDbm();
  if (!level) return "The path crosses ground without data";
  std::string text = fmt::format("{:.0f} dBm, margin {:+.0f} dB", *level, *report.marginDb());
  if (const auto& tightest = report.path.tightest)
    text += fmt::format("\nFresnel clearance {:.2f} zones", tightest->clearanceZones());
  return text;
}

SightAnswer answerOf(const LosReport& report, const SightQuestion& question,
                     const std::string& detail, std::optional<Chart> ofLink = {}) {
  Chart chart = chartOf(report, question.line.refraction);
  std::vector<Item> items = groundOf(report, chart);
  items.push_back(rayOf(report, chart, question));
  SightAnswer answer{.chart = std::make_shared<const Chart>(std::move(ofLink ? *ofLink : chart)),
                     .from = report.from.place,
                     .to = report.to.place};
  answer.figures =
      fmt::format("{}, {}\n{}", answer.chart->verdict, distanceText(report.profile.metres), detail);
  for (Item& item : items) item.attributes.set(kSightLineAttribute, {answer.chart->verdict});
  answer.items = scene::shared(std::move(items));
  if (const auto& first = report.line.firstObstruction)
    answer.obstruction = report.placeAt(first->metresAlong);
  return answer;
}

}  // namespace

bool SightQuestion::operator==(const SightQuestion& other) const {
  const auto partsOf = [](const StatedSite& site) {
    return std::tie(site.place, site.height, site.snapMetres, site.name);
  };
  return partsOf(line.from) == partsOf(other.line.from) &&
         partsOf(line.to) == partsOf(other.line.to) && line.refraction == other.line.refraction &&
         line.ground.builtInEarth == other.line.ground.builtInEarth && radio == other.radio;
}

Result<SightAnswer> answerTo(const World& world, const SightQuestion& question,
                             const std::stop_token& stop) {
  if (!question.radio) {
    return lineOfSight(world, question.line, stop).map([&](const LosReport& report) {
      return answerOf(report, question, detailOf(report));
    });
  }
  return radioLink(world, {question.line, *question.radio}, stop).map([&](const LinkReport& link) {
    return answerOf(link.sight, question, detailOf(link), chartOf(link));
  });
}

std::optional<SightQuestion> questionIn(const Item& item) {
  const auto* drawing = item.as<scene::Drawing>();
  if (!drawing || drawing->figure.lines.size() != 1) return std::nullopt;
  const auto text = [&](const char* key) {
    return item.attributes.find(key).value_or(scene::Attributes::Value{}).text;
  };
  const auto eye = parseSiteHeight(text(kEyeKey)), target = parseSiteHeight(text(kTargetKey));
  const auto refraction = parseRefraction(text(kRefractionKey));
  if (!eye || !target || !refraction) return std::nullopt;
  const scene::Path& path = drawing->figure.lines.front();
  SightQuestion question{{{path.front().place, *eye}, {path.back().place, *target}, *refraction}};
  if (const Radio* radio = radioTitled(text(kRadioKey))) question.radio = *radio;
  return question;
}

}  // namespace tellurion::viewer
