#include "apps/cli/command.h"
#include "apps/cli/line_arguments.h"
#include "apps/cli/radio_arguments.h"
#include "apps/cli/text_output.h"
#include "engine/analysis/link_chart.h"
#include "engine/analysis/measure_text.h"
#include "engine/analysis/radio_text.h"
#include "engine/analysis/viewshed_rasters.h"

namespace tellurion {
namespace {

const char* resultOf(const LinkReport& report) {
  const auto margin = report.marginDb();
  return !margin ? "unknown" : *margin >= 0 ? "link" : "no link";
}

// Rounded up, so that it does clear.
double metresToClear(const RadioPath& path) {
  return std::ceil(path.metresToClear() * 10) / 10;
}

Json fresnelJson(const LinkReport& report) {
  const auto& point = report.path.tightest;
  if (!point || !report.path.known) return {};
  Json json(report.sight.placeAt(point->metresAlong));
  json.add("distance_m", point->metresAlong);
  json.add("zones", point->clearanceZones());
  json.add("clearance_m", point->clearanceMetres());
  json.add("radius_m", point->fresnelMetres);
  json.add("raise_both_m", metresToClear(report.path));
  return json;
}

Json jsonOf(const LinkReport& report) {
  const RadioPath& path = report.path;
  const auto known = [&](double value) { return path.known ? Json(value) : Json(); };
  Json json = Json::object({
      {"result", resultOf(report)},
      {"received_dbm", known(report.receivedDbm().value_or(0))},
      {"margin_db", known(report.marginDb().value_or(0))},
      {"at_most_dbm", path.known || path.points.empty()
                          ? Json()
                          : Json(report.radio.losslessDbm() - path.loss.total())},
      {"path_loss_db", known(path.loss.total())},
      {"free_space_db", known(path.loss.freeSpace)},
      {"terrain_db", known(path.loss.terrain)},
      {"smooth_earth_db", known(path.loss.smoothEarth)},
      {"clutter_db", known(path.loss.clutter)},
      {"fresnel", fresnelJson(report)},
      {"distance_m", report.sight.profile.metres},
      {"bearing_deg", std::fmod(report.sight.profile.bearing.degrees + 360, 360)},
      {"from", jsonOf(report.sight.from)},
      {"to", jsonOf(report.sight.to)},
      {"radio", jsonOf(report.radio)},
      {"refraction", Json::precise(report.refraction)},
  });
  addGround(json, report.sight.ground->facts());
  return json;
}

std::string textOf(const LinkReport& report) {
  const LosReport& sight = report.sight;
  const RadioPath& path = report.path;
  std::string text = fmt::format(
      "{}: {}, over {} at {:.1f}°\n", resultOf(report),
      path.known
          ? fmt::format("{:.1f} dBm, margin {:+.1f} dB", *report.receivedDbm(), *report.marginDb())
          : "the path crosses a void or leaves the data",
      distanceText(sight.profile.metres), std::fmod(sight.profile.bearing.degrees + 360, 360));
  text +=
      labelledLine("transmitter", textOf(sight.from)) + labelledLine("receiver", textOf(sight.to));
  if (path.known) {
    text += labelledLine("path loss", textOf(path.loss));
  } else if (!path.points.empty()) {
    text += labelledLine("at most", fmt::format("{:.1f} dBm, by the known ground",
                                                report.radio.losslessDbm() - path.loss.total()));
  }
  if (const auto& point = path.tightest; point && path.known) {
    text += labelledLine(
        "Fresnel", fmt::format("{}; tightest after {}, at {}, where its radius is {:.1f} m",
                               clearanceText(*point), distanceText(point->metresAlong),
                               placeText(sight.placeAt(point->metresAlong)), point->fresnelMetres));
    if (point->clearanceZones() < kClearZones)
      text += labelledLine("60% clear",
                           fmt::format("with both antennas {:.1f} m higher", metresToClear(path)));
  }
  return text + linesOf(report.radio) +
         labelledLine("refraction", refractionText(report.refraction)) +
         labelledLine("ground", textOf(sight.ground->facts()));
}

class Link : public Command {
 public:
  void declare(Options& options) override {
    line_.sight.refraction = kRadioRefraction;
    line_.declare(options);
    radio_.declare(options);
    line_.ground.declare(options);
  }

  Result<Printout> run() override {
    const auto radio = radio_.radio();
    if (!radio) return failure(radio);
    const auto world = line_.ground.open();
    if (!world) return failure(world);
    const auto report = line_.request(*world).and_then([&](const LosRequest& sight) {
      return radioLink(*world, {sight, *radio});
    });
    if (!report) return failure(report);
    return (line_.chart.empty() ? Result<>() : writeChart(*world, chartOf(*report), line_.chart))
        .map([&] {
          return Printout{textOf(*report), jsonOf(*report)};
        });
  }

 private:
  LineArguments line_;
  RadioArguments radio_;
};

}  // namespace

std::unique_ptr<Command> linkCommand() {
  return std::make_unique<Link>();
}

}  // namespace tellurion
