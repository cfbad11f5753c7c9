#include "engine/analysis/route_chart.h"

#include "engine/analysis/measure_text.h"
#include "engine/analysis/radio_text.h"

namespace tellurion {
namespace {

using Tone = Chart::Tone;

std::vector<Chart::Sample> samplesOf(const RouteReport& report) {
  const RouteProfile& profile = report.profile;
  const auto sampleOf = [&](const RoutePoint& point) {
    return Chart::Sample{point.metresAlong, point.place, point.ground,
                         report.flown ? point.path : NAN};
  };
  std::vector<Chart::Sample> samples;
  for (const std::vector<RoutePoint>& segment : profile.segments)
    std::ranges::transform(segment, std::back_inserter(samples), sampleOf);
  for (const auto& point : {profile.lowest, profile.highest, profile.tightest}) {
    if (!point) continue;
    const auto next = std::ranges::lower_bound(samples, point->metresAlong - 1e-3, {},
                                               &Chart::Sample::metresAlong);
    if (next != samples.end() && next->metresAlong > point->metresAlong + 1e-3)
      samples.insert(next, sampleOf(*point));
  }
  return samples;
}

void addFlight(Chart& chart, const RouteReport& report) {
  const auto& tightest = report.profile.tightest;
  if (!tightest) return;
  const double metres = tightest->clearanceMetres();
  const bool whole = report.profile.unknownMetres == 0;
  chart.verdict = metres < 0 ? "Meets the ground" : whole ? "Clear" : "Unknown";
  chart.tone = metres < 0 ? Tone::kBad : whole ? Tone::kGood : Tone::kUnknown;
  chart.facts.emplace_back(whole ? "Least clearance" : "Least known clearance",
                           fmt::format("{:.1f} m", metres));
  chart.marks.push_back({tightest->metresAlong, tightest->ground,
                         fmt::format("Clearance {:.1f} m", metres),
                         metres < 0 ? Tone::kBad : Tone::kPlain});
}

void addWalk(Chart& chart, const RouteReport& report) {
  const char* bound = report.profile.unknownMetres > 0 ? "at least " : "";
  const char* roughly = report.profile.unknownMetres > 0 ? "roughly " : "";
  chart.facts.insert(chart.facts.end(),
                     {{"Climb", fmt::format("{}{:.0f} m", bound, report.climb.upMetres)},
                      {"Descent", fmt::format("{}{:.0f} m", bound, report.climb.downMetres)},
                      {"Walking", roughly + hoursText(report.walking.outSeconds)},
                      {"Back", roughly + hoursText(report.walking.backSeconds)}});
}

void addStretches(Chart& chart, std::span<const RouteStretch> stretches, bool ofLine,
                  const char* good, const char* bad, const char* unknown) {
  for (const RouteStretch& stretch : stretches) {
    const auto [tone, label] = stretch.verdict == Verdict::kVisible ? std::pair(Tone::kGood, good)
                               : stretch.verdict == Verdict::kHidden
                                   ? std::pair(Tone::kBad, bad)
                                   : std::pair(Tone::kUnknown, unknown);
    chart.stretches.push_back(
        {stretch.from.metresAlong, stretch.to.metresAlong, tone, label, ofLine});
  }
}

// Between the nearest two levels.
double marginAt(std::span<const RouteSignal::Level> levels, double metresAlong) {
  const auto next = std::ranges::lower_bound(
      levels, metresAlong, {}, [](const auto& level) { return level.point.metresAlong; });
  if (next == levels.end()) return levels.back().marginDb;
  if (next == levels.begin() || next->point.metresAlong == metresAlong) return next->marginDb;
  const double last = next[-1].point.metresAlong;
  return std::lerp(next[-1].marginDb, next->marginDb,
                   (metresAlong - last) / (next->point.metresAlong - last));
}

// The link colours the route in place of the sight.
void addLink(Chart& chart, const RouteReport& report) {
  const RouteSignal& signal = report.signal;
  const double lost = metresOf(signal.stretches, Verdict::kHidden);
  const bool whole = metresOf(signal.stretches, Verdict::kUnknown) == 0;
  if (chart.tone != Tone::kBad) {
    const bool doubt = !whole || chart.tone == Tone::kUnknown;
    chart.verdict = lost > 0       ? "Loses the link"
                    : doubt        ? "Unknown"
                    : report.flown ? "Clear and linked"
                                   : "Linked";
    chart.tone = lost > 0 ? Tone::kBad : doubt ? Tone::kUnknown : Tone::kGood;
  }
  chart.facts.emplace_back("No link", (whole ? "" : "at least ") + distanceText(lost));
  if (const auto weakest = signal.weakest()) {
    const std::string margin = fmt::format("{:.1f} dB", weakest->marginDb);
    chart.facts.emplace_back(whole ? "Least margin" : "Least known margin", margin);
    chart.marks.insert(
        chart.marks.begin(),
        {weakest->point.metresAlong, report.flown ? weakest->point.path : weakest->point.ground,
         "Margin " + margin, lost > 0 ? Tone::kBad : Tone::kPlain});
  }
  if (report.link->marginDb != 0)
    chart.facts.emplace_back("Margin needed", fmt::format("{:g} dB", report.link->marginDb));
  chart.source = "Radio: " + textOf(report.link->radio) + ". " + chart.source;
  addStretches(chart, signal.stretches, report.flown, "Link", "No link", "Perhaps a link");
  Chart::Column& column = chart.columns.emplace_back(Chart::Column{"margin_db"});
  for (const Chart::Sample& sample : chart.samples)
    column.values.push_back(marginAt(signal.levels, sample.metresAlong));
}

}  // namespace

Chart chartOf(const RouteReport& report) {
  const RouteProfile& profile = report.profile;
  Chart chart{.title = report.name.empty() ? "Profile" : report.name,
              .facts = {{"Distance", distanceText(profile.metres)}},
              .source = "Ground: " + textOf(report.ground->facts()),
              .lineName = "Flight path",
              .samples = samplesOf(report)};
  for (const std::string& credit : report.ground->facts().credits) chart.source += ". " + credit;
  (report.flown ? addFlight : addWalk)(chart, report);
  if (profile.unknownMetres > 0)
    chart.facts.emplace_back("Unknown ground", distanceText(profile.unknownMetres));
  for (const auto& [name, point] :
       {std::pair("Highest", profile.highest), {"Lowest", profile.lowest}}) {
    if (!point || (report.flown && profile.tightest &&
                   std::abs(profile.tightest->metresAlong - point->metresAlong) < 1))
      continue;
    chart.marks.push_back(
        {point->metresAlong, point->ground, fmt::format("{} {:.0f} m", name, point->ground)});
  }

  if (!report.control) return chart;
  chart.facts.emplace_back("Out of sight",
                           distanceText(metresOf(report.stretches, Verdict::kHidden)));
  if (report.link) {
    addLink(chart, report);
  } else {
    addStretches(chart, report.stretches, report.flown, "In sight", "Out of sight",
                 "Perhaps in sight");
  }
  return chart;
}

}  // namespace tellurion
