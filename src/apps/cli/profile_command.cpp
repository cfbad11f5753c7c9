#include "analysis/radio/radio_units.h"
#include "apps/cli/command.h"
#include "apps/cli/option_values.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/radio_arguments.h"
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

const char* nameOf(Verdict verdict, bool ofLink) {
  if (verdict == Verdict::kUnknown) return "unknown";
  if (ofLink) return verdict == Verdict::kVisible ? "link" : "no link";
  return verdict == Verdict::kVisible ? "visible" : "hidden";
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

Json jsonOf(const std::vector<RouteStretch>& stretches, bool flown, bool ofLink) {
  return Json::arrayOf(stretches, [&](const RouteStretch& stretch) {
    return Json::object({{"result", nameOf(stretch.verdict, ofLink)},
                         {"from", jsonOf(stretch.from, flown)},
                         {"to", jsonOf(stretch.to, flown)}});
  });
}

Json linkJson(const RouteReport& report) {
  const std::vector<RouteStretch>& stretches = report.signal.stretches;
  const double unknown = metresOf(stretches, Verdict::kUnknown);
  const auto weakest = report.signal.weakest();
  Json where;
  if (weakest) {
    where = jsonOf(weakest->point, report.flown);
    where.add("margin_db", weakest->marginDb);
  }
  return Json::object({{"no_link_m", metresOf(stretches, Verdict::kHidden)},
                       {"unknown_m", unknown},
                       {"margin_db", weakest && unknown == 0 ? Json(weakest->marginDb) : Json()},
                       {"least_margin", where},
                       {"stretches", jsonOf(stretches, report.flown, /*ofLink=*/true)},
                       {"refraction", Json::precise(report.link->refraction)},
                       {"radio", jsonOf(report.link->radio)}});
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
    json.add("hidden_m", metresOf(report.stretches, Verdict::kHidden));
    json.add("refraction", Json::precise(job.refraction));
    json.add("stretches", jsonOf(report.stretches, report.flown, /*ofLink=*/false));
  }
  if (report.link) json.add("link", linkJson(report));
  addGround(json, report.ground->facts());
  return json;
}

std::string whereText(const RoutePoint& point) {
  return fmt::format("after {}, at {}", distanceText(point.metresAlong), placeText(point.place));
}

std::string gapsText(const std::vector<RouteStretch>& stretches, bool ofLink) {
  std::string text;
  int count = 0;
  for (const RouteStretch& stretch : stretches) {
    if (stretch.verdict == Verdict::kVisible || ++count > kListedStretches) continue;
    text += labelledLine(
        nameOf(stretch.verdict, ofLink),
        fmt::format("for {}, {}", distanceText(stretch.metres()), whereText(stretch.from)));
  }
  if (count > kListedStretches)
    text +=
        labelledLine("", fmt::format("and {} more, which --json lists", count - kListedStretches));
  return text;
}

std::string sightText(const RouteReport& report, const RouteJob& job) {
  std::string text = labelledLine("control", textOf(*report.control));
  const double unknown = metresOf(report.stretches, Verdict::kUnknown);
  text += labelledLine(
      "in sight",
      fmt::format(
          "{}, hidden {}{}{}", distanceText(metresOf(report.stretches, Verdict::kVisible)),
          distanceText(metresOf(report.stretches, Verdict::kHidden)),
          unknown > 0 ? ", unknown " + distanceText(unknown) : "",
          report.flown ? "" : fmt::format(", for a target at {:g} m agl", job.targetMetres)));
  return text + gapsText(report.stretches, /*ofLink=*/false) +
         labelledLine("refraction", refractionText(job.refraction));
}

std::string linkText(const RouteReport& report) {
  const std::vector<RouteStretch>& stretches = report.signal.stretches;
  const double unknown = metresOf(stretches, Verdict::kUnknown);
  std::string text =
      labelledLine("link", fmt::format("{}, none {}{}, for a margin of {:g} dB",
                                       distanceText(metresOf(stretches, Verdict::kVisible)),
                                       distanceText(metresOf(stretches, Verdict::kHidden)),
                                       unknown > 0 ? ", unknown " + distanceText(unknown) : "",
                                       report.link->marginDb));
  if (const auto weakest = report.signal.weakest()) {
    text += labelledLine(
        "weakest", fmt::format("margin {:+.1f} dB {}{}", weakest->marginDb,
                               whereText(weakest->point), unknown > 0 ? ", of what is known" : ""));
  }
  return text + gapsText(stretches, /*ofLink=*/true) + linesOf(report.link->radio);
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
         (report.link ? linkText(report) : "") +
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
    radio_.declare(options);
    options.value("--margin", "DB", marginDb_, parseDecibels,
                  "What a link must have above the sensitivity (default 0)");
    options.note("With any radio option, it checks the link from --control along the whole route.");
    ground_.declare(options);
  }

  Result<Printout> run() override {
    if (sight_.targetHeight.datum != Datum::kGround || sight_.targetHeight.metres < 0)
      return fail(
          ErrorKind::kUsage,
          "--target-height is that of a walker above the ground. For a flight, give --altitude.");
    if (wantsLink() && !control_)
      return fail(ErrorKind::kUsage, "A link needs its other end. Give --control with the radio.");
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
  bool wantsLink() const { return radio_.given() || marginDb_; }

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
    if (wantsLink()) {
      const auto radio = radio_.radio();
      if (!radio) return failure(radio);
      SightArguments byRadio = sight_;
      if (!byRadio.refractionStated) byRadio.refraction = kRadioRefraction;
      job_.link = RouteLink{*radio, marginDb_.value_or(0), byRadio.refractionOn(world)};
    }
    return sight_.siteAt(*control_, finder).map([&](const StatedSite& site) {
      job_.control = site;
    });
  }

  std::filesystem::path chart_;
  std::optional<StatedPosition> control_;
  RouteArguments route_;
  SightArguments sight_;
  RadioArguments radio_;
  std::optional<double> marginDb_;
  GroundArguments ground_;
  RouteJob job_;
};

}  // namespace

std::unique_ptr<Command> profileCommand() {
  return std::make_unique<Profiles>();
}

}  // namespace tellurion
