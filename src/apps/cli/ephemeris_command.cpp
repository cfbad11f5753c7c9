#include <glm/geometric.hpp>

#include <chrono>
#include <cmath>

#include "apps/cli/addition_printout.h"
#include "apps/cli/command.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/option_values.h"
#include "apps/cli/report.h"
#include "apps/cli/text_output.h"
#include "base/joined.h"
#include "engine/ephemeris_job.h"
#include "engine/quantities.h"
#include "engine/stated_position.h"
#include "io/satellites/elements_file.h"
#include "scene/time.h"

namespace tellurion {
namespace {

std::optional<double> litShareOf(const Ephemeris& found) {
  return found.phase ? std::optional((1 + std::cos(found.phase->radians())) / 2) : std::nullopt;
}

Json jsonOf(const Ephemeris& found, scene::Time time) {
  const auto inKilometres = [](const glm::dvec3& metres) {
    return Json::array({Json::precise(metres.x / 1000), Json::precise(metres.y / 1000),
                        Json::precise(metres.z / 1000)});
  };
  const auto known = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
  Json json = Json::object(
      {{"body", found.target},
       {"center", found.centre},
       {"time", scene::timeText(time)},
       {"sources", Json::arrayOf(found.sources, [](const std::string& one) { return Json(one); })},
       {"position_km", inKilometres(found.state.position.xyz)},
       {"velocity_km_s", inKilometres(found.state.velocity.xyz)},
       {"distance_km", glm::length(found.state.position.xyz) / 1000},
       {"ra_deg", Json::precise(found.direction.rightAscension.degrees)},
       {"dec_deg", Json::precise(found.direction.declination.degrees)},
       {"range_km", found.rangeMetres / 1000},
       {"light_time_s", found.rangeMetres / astro::kLightMetresPerSecond},
       {"phase_deg", found.phase ? Json(found.phase->degrees) : Json()},
       {"lit_fraction", known(litShareOf(found))},
       {"diameter_arcsec", found.diameter ? Json(found.diameter->degrees * 3600) : Json()},
       {"magnitude", known(found.magnitude)}});
  if (found.horizon && found.site) {
    Json site(found.site->place);
    site.add("hae", found.site->height.metres);
    json.add("from", site);
    json.add("azimuth_deg", Json::precise(found.horizon->azimuth.degrees));
    json.add("elevation_deg", Json::precise(found.horizon->elevation.degrees));
  }
  if (found.elementsAgeDays) json.add("elements_age_days", *found.elementsAgeDays);
  return json;
}

std::string distanceText(double metres) {
  const double au = metres / astro::kAuMetres;
  return au < 0.1 ? fmt::format("{:.1f} km", metres / 1000) : fmt::format("{:.6f} au", au);
}

std::string skyText(const astro::Pole& direction) {
  const long tenths = std::lround(direction.rightAscension.degrees * 2400) % 864'000;
  const long seconds = std::lround(std::abs(direction.declination.degrees) * 3600);
  return fmt::format("{:02}h {:02}m {:02}.{}s  {}{:02}° {:02}′ {:02}″ (J2000)", tenths / 36'000,
                     tenths / 600 % 60, tenths / 10 % 60, tenths % 10,
                     direction.declination.degrees < 0 ? '-' : '+', seconds / 3600,
                     seconds / 60 % 60, seconds % 60);
}

std::string diameterText(Degrees angle) {
  return angle.degrees >= 0.1 ? fmt::format("{:.4f}°", angle.degrees)
                              : fmt::format("{:.2f}″", angle.degrees * 3600);
}

std::string textOf(const Ephemeris& found, scene::Time time) {
  const glm::dvec3 position = found.state.position.xyz / 1000.0;
  const glm::dvec3 velocity = found.state.velocity.xyz / 1000.0;
  std::string text = fmt::format("{} from {} at {}\n", printable(found.target),
                                 printable(found.centre), scene::timeText(time));
  text += labelledLine("Position", fmt::format("{:.3f}, {:.3f}, {:.3f} km (geometric, ICRF)",
                                               position.x, position.y, position.z));
  text += labelledLine(
      "Velocity", fmt::format("{:.6f}, {:.6f}, {:.6f} km/s", velocity.x, velocity.y, velocity.z));
  text += labelledLine("Distance", distanceText(glm::length(found.state.position.xyz)));
  text += labelledLine("Source", joined(found.sources, ", "));
  if (found.elementsAgeDays)
    text += labelledLine("Age", fmt::format("{:.1f} days", *found.elementsAgeDays));

  text += fmt::format("Seen from {}\n",
                      found.site ? placeText(found.site->place) : printable(found.centre));
  if (found.horizon) {
    const double elevation = found.horizon->elevation.degrees;
    text += labelledLine("Azimuth", fmt::format("{:.4f}°", found.horizon->azimuth.degrees));
    text += labelledLine("Elevation", fmt::format("{:.4f}° without refraction{}", elevation,
                                                  elevation < 0 ? ", below the horizon" : ""));
  }
  text += labelledLine("RA, Dec", skyText(found.direction));
  text += labelledLine("Range",
                       fmt::format("{}, or {:.3f} light seconds", distanceText(found.rangeMetres),
                                   found.rangeMetres / astro::kLightMetresPerSecond));
  if (found.phase) {
    text += labelledLine("Phase", fmt::format("{:.2f}°, {:.1f}% lit", found.phase->degrees,
                                              100 * litShareOf(found).value_or(0)));
  }
  if (found.diameter) text += labelledLine("Diameter", diameterText(*found.diameter));
  if (found.magnitude) text += labelledLine("Magnitude", fmt::format("{:.2f}", *found.magnitude));
  return text;
}

class EphemerisCommand : public Command {
 public:
  void declare(Options& options) override {
    options.positional("INPUT", words_, "The body, and then any kernels, bodies, elements or DEMs");
    options.value("--time", "TIME", time_, parseTime, "In ISO 8601 (default: now)");
    options.value("--centre,--center", "BODY", request_.centre, parseText,
                  "The origin of the position (default: Earth)");
    options.value("--from", "POS", site_, parseStatedPosition,
                  "Give its azimuth and elevation from this place");
    options.value(
        "--height", "H", request_.height,
        [](std::string_view text) { return parseHeight(text, Datum::kGround); },
        "Of that place (default: 2 m above the ground)");
    options.value("--elements", "FILE", request_.elements, parseText,
                  "TLE or OMM: the body is one of its satellites, by name or number");
    options.flag("--list", list_, true, "List the bodies instead");
    declareInputOptions(options, inputOptions_);
    options.note("For example: tellurion ephemeris Jupiter de440s.bsp --from Innsbruck");
    notePositions(options);
  }

  Result<Printout> run() override {
    if (words_.empty() && !list_) {
      return fail(ErrorKind::kUsage,
                  "ephemeris needs a body, such as Mars. --list shows them all.");
    }
    // Elements may stand among the inputs, as they do for other commands.
    if (!list_ && request_.elements.empty()) {
      const auto file = std::find_if(words_.begin() + 1, words_.end(), isElementsFile);
      if (file != words_.end()) {
        request_.elements = *file;
        words_.erase(file);
      }
    }
    auto world = openWorld(std::span(words_).subspan(list_ ? 0 : 1), inputOptions_, reportWarning);
    // A world stands on a body that an input adds, but here that is more often what is looked at.
    if (world && inputOptions_.body.empty() && world->inputs.empty())
      world = worldOn(*world, kEarth);
    if (!world) return failure(world);
    if (list_) {
      return systemOf(*world).map(
          [](const auto& system) { return bodiesPrintout(system->bodies(), *system); });
    }
    if (site_) {
      const auto found = PositionFinder(&*world, reportWarning).find(*site_);
      if (!found) return failure(found);
      request_.site = found->place.position;
    }
    const scene::Time time =
        time_.value_or(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()));
    request_.target = words_.front();
    request_.time = time;
    return ephemerisOf(*world, request_, reportWarning).map([&](const Ephemeris& found) {
      return Printout{textOf(found, time), jsonOf(found, time)};
    });
  }

 private:
  std::vector<std::string> words_;
  InputOptions inputOptions_;
  EphemerisRequest request_;
  std::optional<scene::Time> time_;
  std::optional<StatedPosition> site_;
  bool list_ = false;
};

}  // namespace

std::unique_ptr<Command> ephemerisCommand() {
  return std::make_unique<EphemerisCommand>();
}

}  // namespace tellurion
