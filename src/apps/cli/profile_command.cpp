#include "apps/cli/command.h"
#include "apps/cli/option_values.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/report.h"
#include "apps/cli/route_arguments.h"
#include "apps/cli/text_output.h"
#include "engine/analysis/measure_text.h"
#include "engine/analysis/route_chart.h"
#include "engine/analysis/viewshed_rasters.h"

namespace tellurion {
namespace {

// --json has them all.
constexpr int kListedStretches = 20;

const char* nameOf(Verdict verdict) {
  return verdict == Verdict::kHidden    ? "hidden"
         : verdict == Verdict::kVisible ? "visible"
                                        : "unknown";
}

Json jsonOf(const std::optional<RoutePoint>& point, bool flown) {
  if (!point) return {};
  Json json(point->place);
  json.add("distance_m", point->metresAlong);
  json.add("ground_msl", point->ground);
  if (flown) {
    json.add("path_msl", point->path);
    json.add("clearance_m", point->clearanceMetres());
  }
  return json;
}

Json jsonOf(const RouteReport& report, const RouteJob& job) {
  const RouteProfile& profile = report.profile;
  const bool whole = profile.unknownMetres == 0;
  const auto known = [&](double value) { return whole ? Json(value) : Json(); };
  const std::optional<RoutePoint> tightest = report.flown ? profile.tightest : std::nullopt;
  Json json = Json::object({
      {"name", report.name.empty() ? Json() : Json(report.name)},
      {"distance_m", profile.metres},
      {"unknown_m", profile.unknownMetres},
      {"climb_m", known(report.climb.upMetres)},
      {"descent_m", known(report.climb.downMetres)},
      {"walk_s", known(report.walking.outSeconds)},
      {"walk_back_s", known(report.walking.backSeconds)},
      {"lowest", jsonOf(profile.lowest, false)},
      {"highest", jsonOf(profile.highest, false)},
      {"clearance_m", tightest ? known(tightest->clearanceMetres()) : Json()},
      {"least_clearance", jsonOf(tightest, true)},
  });
  if (report.control) {
    json.add("control", jsonOf(*report.control));
    json.add("hidden_m", report.metresSeenAs(Verdict::kHidden));
    json.add("refraction", Json::precise(job.refraction));
    json.add("stretches", Json::arrayOf(report.stretches, [&](const RouteStretch& stretch) {
               return Json::object({{"result", nameOf(stretch.verdict)},
                                    {"from", jsonOf(stretch.from, report.flown)},
                                    {"to", jsonOf(stretch.to, report.flown)}});
             }));
  }
  addGround(json, report.ground->facts());
  return json;
}

std::string whereText(const RoutePoint& point) {
  return fmt::format("after {}, at {}", distanceText(point.metresAlong), placeText(point.place));
}

std::string sightText(const RouteReport& report, const RouteJob& job) {
  std::string text = labelledLine("control", textOf(*report.control));
  const double unknown = report.metresSeenAs(Verdict::kUnknown);
  text += labelledLine(
      "in sight",
      fmt::format(
          "{}, hidden {}{}{}", distanceText(report.metresSeenAs(Verdict::kVisible)),
          distanceText(report.metresSeenAs(Verdict::kHidden)),
          unknown > 0 ? ", unknown " + distanceText(unknown) : "",
          report.flown ? "" : fmt::format(", for a target at {:g} m agl", job.targetMetres)));
  int count = 0;
  for (const RouteStretch& stretch : report.stretches) {
    if (stretch.verdict == Verdict::kVisible || ++count > kListedStretches) continue;
    text += labelledLine(
        nameOf(stretch.verdict),
        fmt::format("for {}, {}", distanceText(stretch.metres()), whereText(stretch.from)));
  }
  if (count > kListedStretches)
    text +=
        labelledLine("", fmt::format("and {} more, which --json lists", count - kListedStretches));
  return text + labelledLine("refraction", refractionText(job.refraction));
}

std::string textOf(const RouteReport& report, const RouteJob& job) {
  const RouteProfile& profile = report.profile;
  const bool whole = profile.unknownMetres == 0;
  const char* bound = whole ? "" : "at least ";
  const char* ofKnown = whole ? "" : ", of the known ground";
  std::string text =
      fmt::format("{}{}{}, {}{:.0f} m up and {:.0f} m down\n", printable(report.name),
                  report.name.empty() ? "" : ": ", distanceText(profile.metres), bound,
                  report.climb.upMetres, report.climb.downMetres);
  if (!whole)
    text += labelledLine(
        "no data", distanceText(profile.unknownMetres) + " lies over voids or outside the data");
  if (profile.segments.size() > 1)
    text += labelledLine(
        "segments", fmt::format("{}; the gaps between them do not count", profile.segments.size()));
  for (const auto& [label, point] :
       {std::pair("highest", profile.highest), {"lowest", profile.lowest}}) {
    if (point)
      text += labelledLine(
          label, fmt::format("{:.1f} m msl {}{}", point->ground, whereText(*point), ofKnown));
  }
  if (!report.flown) {
    text += labelledLine("walking",
                         fmt::format("{}{}, and {} back, at {:g} km/h on the level",
                                     whole ? "" : "roughly ", hoursText(report.walking.outSeconds),
                                     hoursText(report.walking.backSeconds), job.paceKmh));
    if (job.route.hasHeights() && !job.altitude)
      text += labelledLine("heights", "the ground's; for a flight at its own, add --flight");
  } else if (const auto& point = profile.tightest) {
    text += labelledLine(
        "clearance",
        fmt::format("{:.1f} m {}{}{}", point->clearanceMetres(), whereText(*point), ofKnown,
                    point->clearanceMetres() < 0 ? ": the path meets the ground" : ""));
  }
  return text + (report.control ? sightText(report, job) : "") +
         labelledLine("ground", textOf(report.ground->facts()));
}

auto numberBetween(double lowest, double highest) {
  return [=](std::string_view text) { return parseNumber(text, lowest, highest); };
}

class Profiles : public Command {
 public:
  void declare(Options& options) override {
    options.value("-o,--output", "FILE", chart_, parseText,
                  "The profile, as a .png chart or a .csv table");
    route_.declare(options);
    options.value("--altitude", "HEIGHT", job_.altitude, parseAltitude,
                  "Fly it at this height: above sea level, or end in agl or hae");
    options.flag("--flight", job_.ownHeights, true,
                 "Fly it at its own heights, even if its file lays it on the ground");
    options.value("--pace", "KMH", job_.paceKmh, numberBetween(0.1, 100),
                  "Of walking on the level (default 5)");
    options.value("--climb-threshold", "METRES", job_.climbThresholdMetres, numberBetween(0, 1000),
                  "Smaller rises and dips are noise (default 5)");
    options.value("--control", "POS", control_, parseStatedPosition,
                  "Find the stretches that this observer cannot see");
    sight_.declare(options);
    ground_.declare(options);
  }

  Result<Printout> run() override {
    if (sight_.targetHeight.datum != Datum::kGround || sight_.targetHeight.metres < 0)
      return fail(
          ErrorKind::kUsage,
          "--target-height is that of a walker above the ground. For a flight, give --altitude.");
    auto world = route_.open(ground_);
    if (!world) return failure(world);
    PositionFinder finder(&*world, reportWarning);
    if (const auto ready = prepare(*world, finder); !ready) return failure(ready);

    ProgressBar bar;
    const auto report = runRoute(*world, job_, bar.sink(), stop);
    if (!report) return failure(report);
    return (chart_.empty() ? Result<>() : writeChart(*world, chartOf(*report), chart_)).map([&] {
      return Printout{textOf(*report, job_), jsonOf(*report, job_)};
    });
  }

 private:
  Result<> prepare(const World& world, PositionFinder& finder) {
    if (auto checked = chart_.empty() ? Result<>() : checkChartPath(world, chart_); !checked)
      return checked;
    auto route = route_.route(ground_, finder);
    if (!route) return failure(route);
    job_.route = std::move(*route);
    if (job_.ownHeights && (job_.altitude || !job_.route.hasHeights())) {
      return fail(
          ErrorKind::kUsage, "{}",
          job_.altitude
              ? "Give --flight or --altitude, and not both."
              : "The route has no heights of its own. Give --altitude in place of --flight.");
    }
    job_.targetMetres = sight_.targetHeight.metres;
    job_.refraction = sight_.refractionOn(world);
    job_.ground = ground_.options;
    if (!control_) return {};
    return sight_.siteAt(*control_, finder).map([&](const StatedSite& site) {
      job_.control = site;
    });
  }

  std::filesystem::path chart_;
  std::optional<StatedPosition> control_;
  RouteArguments route_;
  SightArguments sight_;
  GroundArguments ground_;
  RouteJob job_;
};

}  // namespace

std::unique_ptr<Command> profileCommand() {
  return std::make_unique<Profiles>();
}

}  // namespace tellurion
