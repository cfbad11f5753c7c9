#include "engine/analysis/link_chart.h"

#include "analysis/radio/path_shape.h"
#include "engine/analysis/measure_text.h"
#include "engine/analysis/radio_text.h"

namespace tellurion {
namespace {

using Tone = Chart::Tone;

// Less is soon lost to fading and to what the model leaves out.
constexpr double kSafeMarginDb = 10;

Chart::Stretch stretchAt(const Chart::Sample& sample, double from) {
  const double clearance =
      sample.line - sample.ground - (std::isnan(sample.clutter) ? 0 : sample.clutter);
  const auto [tone, label] = std::isnan(clearance)
                                 ? std::pair(Tone::kUnknown, "Over unknown ground")
                             : clearance < -1e-3 ? std::pair(Tone::kBad, "Blocked")
                             : clearance < kClearZones * sample.fresnel
                                 ? std::pair(Tone::kFair, "Under 60% of the zone clear")
                                 : std::pair(Tone::kGood, "Clear");
  return {from, sample.metresAlong, tone, label, true};
}

void addZone(Chart& chart, const LinkReport& report) {
  const double metres = report.sight.profile.metres;
  const PathShape shape(metres, {}, {}, 1, report.radio.clutterMetres);
  double last = 0;
  for (Chart::Sample& sample : chart.samples) {
    const double along = sample.metresAlong;
    sample.fresnel = report.radio.fresnelMetres(along, metres - along);
    if (report.radio.clutterMetres > 0 && !std::isnan(sample.ground))
      sample.clutter = shape.clutterAt(along, sample.ground);
    const Chart::Stretch next = stretchAt(sample, std::exchange(last, along));
    if (!chart.stretches.empty() && chart.stretches.back().tone == next.tone) {
      chart.stretches.back().to = next.to;
    } else if (next.to > next.from) {
      chart.stretches.push_back(next);
    }
  }
}

}  // namespace

Chart chartOf(const LinkReport& report) {
  const LosReport& sight = report.sight;
  const RadioPath& path = report.path;
  Chart chart = chartOf(sight, report.refraction);
  chart.lineName = "Ray";
  chart.source = textOf(report.radio) + ". " + chart.source;
  chart.stretches.clear();
  if (!path.points.empty()) addZone(chart, report);

  chart.marks = {{0, sight.from.eye.metres,
                  sight.from.name.empty() ? "Transmitter" : sight.from.name, Tone::kPlain, true},
                 {sight.profile.metres, sight.to.eye.metres,
                  sight.to.name.empty() ? "Receiver" : sight.to.name, Tone::kPlain, true}};
  if (path.tightest && path.tightest->clearanceZones() < 1) {
    const double zones = path.tightest->clearanceZones();
    std::string label = clearanceText(*path.tightest);
    if (zones < 0) label[0] = 'B';
    chart.marks.push_back({path.tightest->metresAlong, path.tightest->clutterTop, label,
                           zones < 0             ? Tone::kBad
                           : zones < kClearZones ? Tone::kFair
                                                 : Tone::kPlain});
  }

  const auto margin = report.marginDb();
  chart.verdict = !margin                   ? "Unknown"
                  : *margin < 0             ? "No link"
                  : *margin < kSafeMarginDb ? "Marginal"
                                            : "Link";
  chart.tone = !margin                   ? Tone::kUnknown
               : *margin < 0             ? Tone::kBad
               : *margin < kSafeMarginDb ? Tone::kFair
                                         : Tone::kGood;
  const auto mastOf = [](const Site& site) {
    return std::isnan(site.ground.metres) ? "unknown"
                                          : fmt::format("{:.1f} m agl", site.aboveGround().metres);
  };
  chart.facts = {{"Distance", distanceText(sight.profile.metres)},
                 {"Transmitter", mastOf(sight.from)},
                 {"Receiver", mastOf(sight.to)}};
  if (margin) {
    chart.facts.insert(
        chart.facts.end(),
        {{"Received", fmt::format("{:.1f} dBm", *report.receivedDbm())},
         {"Margin", fmt::format("{:+.1f} dB", *margin)},
         {"Path loss", fmt::format("{:.1f} dB", path.loss.total())},
         {"Beyond free space", fmt::format("{:.1f} dB", path.loss.total() - path.loss.freeSpace)}});
  }
  return chart;
}

}  // namespace tellurion
