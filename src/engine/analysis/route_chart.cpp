#include "engine/analysis/route_chart.h"

#include "engine/analysis/measure_text.h"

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

  if (report.control)
    chart.facts.emplace_back("Out of sight", distanceText(report.metresSeenAs(Verdict::kHidden)));
  for (const RouteStretch& stretch : report.stretches) {
    const auto [tone, label] =
        stretch.verdict == Verdict::kVisible  ? std::pair(Tone::kGood, "In sight")
        : stretch.verdict == Verdict::kHidden ? std::pair(Tone::kBad, "Out of sight")
                                              : std::pair(Tone::kUnknown, "Perhaps in sight");
    chart.stretches.push_back(
        {stretch.from.metresAlong, stretch.to.metresAlong, tone, label, report.flown});
  }
  return chart;
}

}  // namespace tellurion
