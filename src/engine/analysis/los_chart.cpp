#include <fmt/format.h>

#include "engine/analysis/chart.h"
#include "engine/analysis/los_job.h"
#include "engine/analysis/measure_text.h"
#include "engine/drawn/shapes.h"

namespace tellurion {
namespace {

using Tone = Chart::Tone;

constexpr double kLeastSamples = 400;

std::string heightText(double metres) {
  return std::isfinite(metres) ? groupedText(metres, 0.1) + " m" : "unknown";
}

// Each patch's start and summit, and enough between them for its curve.
std::vector<Chart::Sample> groundOf(const LosReport& report) {
  const Profile& profile = report.profile;
  std::vector<Chart::Sample> samples;
  bool joined = false;
  for (const Profile::Stretch& stretch : profile.stretches) {
    const double length = stretch.end - stretch.start;
    const int parts =
        length > 0 ? static_cast<int>(std::ceil(length / profile.metres * kLeastSamples)) : 1;
    std::vector<double> shares;
    for (int i = joined && stretch.isKnown() ? 1 : 0; i <= parts; ++i)
      shares.push_back(1.0 * i / parts);
    const auto addWithin = [&](double share) {
      if (share > 1e-6 && share < 1 - 1e-6) shares.push_back(share);
    };
    if (stretch.height.square < -1e-3)
      addWithin(-stretch.height.linear / (2 * stretch.height.square));
    for (const auto& point : {report.line.tightest, report.line.firstObstruction}) {
      if (point && length > 0) addWithin((point->metresAlong - stretch.start) / length);
    }
    std::ranges::sort(shares);
    for (const double share : shares) {
      const double metres = std::lerp(stretch.start, stretch.end, share);
      samples.push_back({metres, report.placeAt(metres), stretch.height.at(share)});
    }
    joined = stretch.isKnown();
  }
  return samples;
}

void extend(Chart& chart, const Chart::Stretch& next) {
  if (!chart.stretches.empty() && chart.stretches.back().label == next.label &&
      chart.stretches.back().to == next.from) {
    chart.stretches.back().to = next.to;
  } else if (next.to > next.from) {
    chart.stretches.push_back(next);
  }
}

void addLineAndShadows(Chart& chart, const LosReport& report, double refraction) {
  const Sight<double> sight = sightFrom(report.profile, report.from.eye, refraction);
  const auto slopeTo = [&](double height, double metres) {
    const double reach = std::max(sight.reachAt(metres), 1e-9);
    return sight.rise(height, reach) / reach;
  };
  const double slope = slopeTo(report.to.eye.metres, report.profile.metres);
  double horizon = -INFINITY, last = 0, firstVoid = INFINITY;
  for (Chart::Sample& sample : chart.samples) {
    const double metres = sample.metresAlong, reach = sight.reachAt(metres);
    sample.line = sight.heightOf(slope * reach, reach);
    const double from = std::exchange(last, metres);
    if (std::isnan(sample.ground)) firstVoid = std::min(firstVoid, metres);
    if (std::isnan(sample.ground) || metres == 0) continue;
    const double seenAt = slopeTo(sample.ground, metres);
    if (seenAt < horizon - 1e-12) {
      extend(chart, {from, metres, Tone::kPlain, "Hidden ground"});
    } else if (firstVoid < metres) {
      extend(chart, {from, metres, Tone::kUnknown, "Ground perhaps in sight"});
    } else {
      extend(chart, {from, metres, Tone::kGood, "Ground in sight"});
    }
    horizon = std::max(horizon, seenAt);
  }
  if (std::isnan(slope)) return;
  const auto& obstruction = report.line.firstObstruction;
  const double blocked = obstruction ? obstruction->metresAlong : last;
  extend(chart, {0, std::min(blocked, firstVoid), Tone::kPlain, "Clear line", true});
  extend(chart, {firstVoid, blocked, Tone::kUnknown, "Line perhaps clear", true});
  extend(chart, {blocked, last, Tone::kBad, "Blocked line", true});
}

std::string textOf(const Site& site) {
  return fmt::format("{} agl, {} msl", heightText(site.aboveGround().metres),
                     heightText(site.eye.metres));
}

}  // namespace

Chart chartOf(const LosReport& report, double refraction) {
  const SightLine& line = report.line;
  const bool visible = line.verdict == Verdict::kVisible, hidden = line.verdict == Verdict::kHidden;
  const auto nameOf = [](const Site& site, const std::string& role) {
    return site.name.empty() ? role : site.name;
  };
  const auto placeOf = [&](const Site& site) {
    return nameOf(site,
                  fmt::format("{:.5f}, {:.5f}", site.place.lat.degrees, site.place.lon.degrees));
  };
  Chart chart{
      .title = fmt::format("From {} to {}", placeOf(report.from), placeOf(report.to)),
      .verdict = visible  ? "Visible"
                 : hidden ? "Hidden"
                          : "Unknown",
      .tone = visible  ? Tone::kGood
              : hidden ? Tone::kBad
                       : Tone::kUnknown,
      .facts = {{"Distance", distanceText(report.profile.metres)},
                {"Bearing",
                 fmt::format("{:.1f}° true", std::fmod(report.profile.bearing.degrees + 360, 360))},
                {"Observer", textOf(report.from)},
                {"Target", std::isnan(report.to.eye.metres) ? "unknown" : textOf(report.to)}},
      .source = "Ground: " + textOf(report.ground->facts()),
      .refraction = refraction,
      .samples = groundOf(report),
      .marks = {{0, report.from.eye.metres, nameOf(report.from, "Observer"), Tone::kPlain, true},
                {report.profile.metres, report.to.eye.metres, nameOf(report.to, "Target"),
                 Tone::kPlain, true}}};
  for (const std::string& credit : report.ground->facts().credits) chart.source += ". " + credit;
  if (report.profile.on != kWgs84) chart.radiusMetres = report.profile.on.equatorialRadius;
  addLineAndShadows(chart, report, refraction);

  if (const auto& first = line.firstObstruction) {
    chart.marks.push_back({first->metresAlong, first->ground,
                           "Blocked at " + distanceText(first->metresAlong), Tone::kBad});
  }
  if (const auto clearance = report.clearanceMetres()) {
    chart.facts.emplace_back(
        "Least clearance",
        heightText(*clearance) + (line.verdict == Verdict::kUnknown ? ", where known" : ""));
    const double along = line.tightest->metresAlong;
    if (along > 0 && along < report.profile.metres) {
      chart.marks.push_back(
          {along, line.tightest->ground,
           heightText(std::abs(*clearance)) + (hidden ? " above the line" : " below the line"),
           hidden ? Tone::kBad : Tone::kPlain});
    }
  }
  const bool allKnown = std::ranges::all_of(report.profile.stretches, &Profile::Stretch::isKnown);
  const auto addMast = [&](const char* name, MslHeight least, const Site& site) {
    const double metres = least.metres - site.ground.metres;
    if (hidden && allKnown && std::isfinite(metres))
      chart.facts.emplace_back(name, heightText(std::ceil(metres * 10) / 10) + " agl");
  };
  addMast("Observer to clear", line.leastEye, report.from);
  addMast("Or target", line.leastTarget, report.to);
  return chart;
}

}  // namespace tellurion
