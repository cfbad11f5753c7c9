#include "apps/cli/command.h"
#include "apps/cli/line_arguments.h"
#include "apps/cli/text_output.h"
#include "engine/analysis/chart.h"
#include "engine/analysis/measure_text.h"
#include "engine/analysis/viewshed_rasters.h"

namespace tellurion {
namespace {

const char* nameOf(Verdict verdict) {
  return verdict == Verdict::kVisible  ? "visible"
         : verdict == Verdict::kHidden ? "hidden"
                                       : "unknown";
}

const Profile::Stretch* firstUnknown(const Profile& profile) {
  const auto found = std::ranges::find(profile.stretches, false, &Profile::Stretch::isKnown);
  return found != profile.stretches.end() ? &*found : nullptr;
}

// Above an end's ground, rounded up so that it does clear. Nothing if no height is sure to.
std::optional<double> mastToClear(const LosReport& report, MslHeight least, const Site& end) {
  const double metres = least.metres - end.ground.metres;
  if (!std::isfinite(metres) || firstUnknown(report.profile) != nullptr) return std::nullopt;
  return std::max(std::ceil(metres * 100 - 1e-4) / 100, 0.0) + 0.0;
}

Json jsonOf(const LosReport& report, double refraction) {
  const auto orNull = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
  const auto pointJson = [&](const std::optional<SightLine::Point>& point) {
    if (!point) return Json();
    Json json(report.placeAt(point->metresAlong));
    json.add("distance_m", point->metresAlong);
    json.add("ground_msl", point->ground);
    json.add("line_msl", point->line);
    return json;
  };
  const SightLine& line = report.line;
  const Profile::Stretch* unknown = firstUnknown(report.profile);
  Json json = Json::object({
      {"result", nameOf(line.verdict)},
      {"distance_m", report.profile.metres},
      {"clearance_m",
       line.verdict == Verdict::kUnknown ? Json() : orNull(report.clearanceMetres())},
      {"bearing_deg", std::fmod(report.profile.bearing.degrees + 360, 360)},
      {"elevation_deg", std::isnan(line.elevation.degrees) ? Json() : Json(line.elevation.degrees)},
      {"first_obstruction", pointJson(line.firstObstruction)},
      {"least_clearance", pointJson(line.tightest)},
      {"unknown_from_m", unknown != nullptr ? Json(unknown->start) : Json()},
      {"height_to_clear_m", orNull(mastToClear(report, line.leastEye, report.from))},
      {"target_height_to_clear_m", orNull(mastToClear(report, line.leastTarget, report.to))},
      {"from", jsonOf(report.from)},
      {"to", jsonOf(report.to)},
      {"refraction", Json::precise(refraction)},
  });
  addGround(json, report.ground->facts());
  return json;
}

std::string clearanceText(const LosReport& report) {
  const auto metres = report.clearanceMetres();
  if (!metres || !report.line.tightest) return "";
  const double along = report.line.tightest->metresAlong;
  const std::string where =
      along < 0.01 ? "at the observer"
      : along > report.profile.metres - 0.01
          ? "at the target"
          : fmt::format("after {}, at {}", distanceText(along), placeText(report.placeAt(along)));
  return fmt::format("{:.2f} m {}{}", *metres, where,
                     firstUnknown(report.profile) != nullptr ? ", of the known ground" : "");
}

std::string textOf(const LosReport& report, double refraction) {
  const SightLine& line = report.line;
  std::string text =
      fmt::format("{}: {} at {:.1f}°\n", nameOf(line.verdict), distanceText(report.profile.metres),
                  std::fmod(report.profile.bearing.degrees + 360, 360));
  text += labelledLine("observer", textOf(report.from));
  text +=
      labelledLine("target", textOf(report.to) +
                                 (report.to.aboveGround().metres < 0 ? ", under the ground" : ""));
  if (const auto& first = line.firstObstruction) {
    text += labelledLine(
        "blocked",
        fmt::format("after {}, at {}, by ground at {:.1f} m msl", distanceText(first->metresAlong),
                    placeText(report.placeAt(first->metresAlong)), first->ground));
  }
  if (const Profile::Stretch* unknown = firstUnknown(report.profile)) {
    const bool covered = report.ground->covers(report.placeAt((unknown->start + unknown->end) / 2));
    text += labelledLine("unknown",
                         fmt::format("after {}, where the line {}", distanceText(unknown->start),
                                     covered ? "crosses a void" : "leaves the data"));
  }
  text += labelledLine("clearance", clearanceText(report));
  std::string masts;
  if (const auto mast = mastToClear(report, line.leastEye, report.from))
    masts = fmt::format("observer at {:.2f} m agl", *mast);
  if (const auto mast = mastToClear(report, line.leastTarget, report.to))
    masts += fmt::format("{}target at {:.2f} m agl", masts.empty() ? "" : ", or ", *mast);
  return text + labelledLine("clear with", masts) +
         labelledLine("refraction", refractionText(refraction)) +
         labelledLine("ground", textOf(report.ground->facts()));
}

class Los : public Command {
 public:
  void declare(Options& options) override {
    line_.declare(options);
    line_.ground.declare(options);
  }

  Result<Printout> run() override {
    const auto world = line_.ground.open();
    if (!world) return failure(world);
    const auto report = line_.request(*world).and_then(
        [&](const LosRequest& request) { return lineOfSight(*world, request); });
    if (!report) return failure(report);
    const double refraction = line_.sight.refractionOn(*world);
    return (line_.chart.empty() ? Result<>()
                                : writeChart(*world, chartOf(*report, refraction), line_.chart))
        .map([&] {
          return Printout{textOf(*report, refraction), jsonOf(*report, refraction)};
        });
  }

 private:
  LineArguments line_;
};

}  // namespace

std::unique_ptr<Command> losCommand() {
  return std::make_unique<Los>();
}

}  // namespace tellurion
