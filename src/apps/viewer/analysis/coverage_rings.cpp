#include "apps/viewer/analysis/coverage_rings.h"

#include "apps/cli/sight_arguments.h"
#include "apps/viewer/analysis/terms.h"
#include "apps/viewer/inspector/property_forms.h"
#include "apps/viewer/tools/sketch_tool.h"
#include "geo/geodesic.h"

namespace tellurion::viewer {
namespace {

using scene::Item;
using scene::Ring;
using scene::Sensor;
using State = RingCoverage::State;

void setSensor(Item& item, const std::optional<Sensor>& sensor) {
  Ring ring = *item.as<Ring>();
  ring.sensor = sensor;
  item.shape = scene::Shape(ring);
}

class CoverageRingTool : public SketchTool {
 public:
  explicit CoverageRingTool(Canvas& canvas)
      : SketchTool(canvas,
                   {2,
                    2,
                    false,
                    {"Click the sensor, or drag from it. Begun on an entity, it follows that.",
                     "Click at the range. Esc cancels."}}) {}

  std::vector<Option> options() override {
    constexpr int kWidth = 68;
    return {colourOption(canvas_),
            textOption("Eye", sensor_.eyeMetres, metresText, parseDistance, kWidth),
            heightOption("Target", sensor_.target, kWidth)};
  }

 private:
  Item ringOf(const scene::Path& points) const {
    const double reach =
        courseBetween(points[0].place, points[1].place, canvas_.ellipsoid()).metres;
    const double rounded = roundedOff(reach, canvas_.metresPerPoint(points[1].place));
    Item item = sketched(Ring{.outerMetres = rounded > 0 ? rounded : reach, .follows = anchor()});
    item.position = {points[0].place};
    setSensor(item, sensor_);
    return item;
  }

  Draft draftOf(const scene::Path& points) const override {
    const auto item = std::make_shared<const Item>(ringOf(points));
    return {.items = {item}, .figures = "Range " + metresText(item->as<Ring>()->outerMetres)};
  }

  Result<> finish(const scene::Path& points) override {
    keep(ringOf(points), "Coverage");
    return {};
  }

  Sensor sensor_;
};

bool hasSensor(Now /*now*/, const Item& item) {
  return item.as<Ring>() && item.as<Ring>()->sensor;
}

template <auto Member, class Value>
Property sensorProperty(const char* label, const char* tip, const Form<Value>& form) {
  return editable<Value>(
      {.label = label, .tip = tip, .applies = hasSensor}, form,
      [](Now, const Item& item) { return *item.as<Ring>()->sensor.*Member; },
      [](Now, Item& item, const Value& value) {
        Sensor sensor = *item.as<Ring>()->sensor;
        sensor.*Member = value;
        setSensor(item, sensor);
      });
}

// Null if the ring was not in the last frame.
const RingCoverage* coverageOf(Now now, const Item& item) {
  const auto found = std::ranges::find(now.coverages, item.id, &RingCoverage::ring);
  return found == now.coverages.end() ? nullptr : &*found;
}

bool hasFault(Now now, const Item& item) {
  const RingCoverage* coverage = hasSensor(now, item) ? coverageOf(now, item) : nullptr;
  return coverage && coverage->state == State::kUnknown;
}

bool mayHaveFigures(Now now, const Item& item) {
  return hasSensor(now, item) && !hasFault(now, item);
}

std::string visibleText(Now now, const Item& item) {
  const RingCoverage* coverage = coverageOf(now, item);
  if (!coverage) return "Not on the map";
  if (coverage->state == State::kPending) return "Working…";
  const double seen = coverage->visibleSquareMetres, known = seen + coverage->hiddenSquareMetres;
  // Whole cells miss a ring's area by about the root of the number that its edge crosses.
  const double cell = coverage->cellMetres;
  const double slack = cell * cell * std::sqrt(4 * std::sqrt(known) / cell);
  const double unknown = coverage->unknownSquareMetres > slack ? coverage->unknownSquareMetres : 0;
  const double all = std::max(known + unknown, 1e-9);
  return fmt::format("{}, {:.0f}%", areaText(seen), 100 * seen / all) +
         (unknown == 0 ? "" : fmt::format("; {:.0f}% unknown", std::ceil(100 * unknown / all)));
}

std::string cellsText(Now now, const Item& item) {
  const RingCoverage* coverage = coverageOf(now, item);
  if (!coverage || coverage->state == State::kPending) return "";
  return metresText(coverage->cellMetres) +
         (coverage->state == State::kCoarse ? ", until it rests" : "");
}

}  // namespace

std::unique_ptr<Tool> makeCoverageRingTool(Canvas& canvas) {
  return std::make_unique<CoverageRingTool>(canvas);
}

std::vector<Property> coverageProperties() {
  const Form<StatedHeight> height{
      [](Now, const StatedHeight& value) { return statedHeightText(value); },
      [](Now, const std::string& typed) { return parseSiteHeight(typed); }};
  const Form<Degrees> angle{
      [](Now, const Degrees& value) { return decimalText(value.degrees, 1) + "°"; },
      [](Now, const std::string& typed) {
        return parseNumber(typed, "°", -90, 90).map([](double value) { return Degrees(value); });
      }};
  return {
      editable(
          {.label = "Show what it sees",
           .tip = "Fills only the ground that is in sight of its centre, and hatches the unknown",
           .applies = [](Now, const Item& item) { return item.as<Ring>() != nullptr; }},
          flagForm(), hasSensor,
          [](Now now, Item& item, const bool& on) {
            if (on != hasSensor(now, item))
              setSensor(item, on ? std::optional(Sensor()) : std::nullopt);
          }),
      fact("Visible", mayHaveFigures, visibleText),
      fact("Cells", mayHaveFigures, cellsText),
      fact("No answer", hasFault,
           [](Now now, const Item& item) { return coverageOf(now, item)->fault; }),
      sensorProperty<&Sensor::eyeMetres>("Eye",
                                         "Above the ground, or above an entity that is aloft",
                                         numberForm(metresText, parseDistance)),
      sensorProperty<&Sensor::target>(
          "Target", "Above the ground (agl), sea level (msl) or the ellipsoid (hae)", height),
      sensorProperty<&Sensor::refraction>("Refraction", "optical, radio or a coefficient below 1",
                                          numberForm(refractionName, parseRefraction)),
      sensorProperty<&Sensor::lowestElevation>("Looks from",
                                               "Its lowest angle above the horizontal", angle),
      sensorProperty<&Sensor::highestElevation>("Up to", "Its highest angle above the horizontal",
                                                angle)};
}

}  // namespace tellurion::viewer
