#include "apps/cli/passes_output.h"

#include <algorithm>

#include "apps/cli/report.h"
#include "apps/cli/sight_arguments.h"
#include "apps/cli/text_output.h"
#include "engine/analysis/measure_text.h"

namespace tellurion {
namespace {

using astro::Look;

// "2025-06-01 09:30:00".
std::string secondText(scene::Time time) {
  std::string text = scene::timeText(round<std::chrono::seconds>(time)).substr(0, 19);
  text[10] = ' ';
  return text;
}

std::string clockText(scene::Time time) {
  return secondText(time).substr(11);
}

std::string horizonText(const PassesReport& report) {
  if (!report.skyline) return "unknown, and taken as level. Give a DEM of the site";
  const auto& rays = report.skyline->rays;
  const auto [low, high] = std::ranges::minmax(rays, {}, &Skyline::Ray::degrees);
  return fmt::format("{:.1f}° to {:.1f}°, from {}", low.degrees, high.degrees,
                     textOf(*report.ground));
}

std::string unknownText(const PassesReport& report) {
  if (!report.skyline || report.unknownShare() == 0) return "";
  const auto [near, far] =
      std::ranges::minmax(report.skyline->rays, {}, &Skyline::Ray::knownMetres);
  return fmt::format(
      "{:.0f}% of the horizon may be higher: the data reaches {} to {} of {}. --use-base estimates "
      "the rest",
      std::ceil(100 * report.unknownShare()), distanceText(near.knownMetres),
      distanceText(far.knownMetres), distanceText(report.radiusMetres));
}

std::string notesOf(const SatellitePass& pass) {
  std::string notes;
  const auto add = [&](const std::string& note) { notes += (notes.empty() ? "" : ", ") + note; };
  if (pass.visible)
    add(fmt::format("visible {}-{}", clockText(pass.visible->first),
                    clockText(pass.visible->second)));
  for (std::size_t i = 1; i < pass.spells.size(); ++i)
    add(fmt::format("hidden {}-{}", clockText(pass.spells[i - 1].set.time),
                    clockText(pass.spells[i].rise.time)));
  if (pass.set().time - pass.rise().time > std::chrono::hours(12))
    add("until " + secondText(pass.set().time).substr(0, 10));
  if (pass.condition == astro::Condition::kOld) add("old elements");
  return notes;
}

Json jsonOf(const Look& look) {
  return Json::object({{"time", scene::timeText(look.time)},
                       {"azimuth_deg", look.azimuth.degrees},
                       {"elevation_deg", look.elevation.degrees},
                       {"range_km", look.rangeMetres / 1000},
                       {"sunlit", look.sunlit}});
}

Json jsonOf(const SatellitePass& pass, const PassesReport& report) {
  const auto edgeJson = [&](const Look& look) {
    Json json = jsonOf(look);
    json.add("limit", nameOf(report.limitOf(look)));
    return json;
  };
  Json hidden = Json::array();
  for (std::size_t i = 1; i < pass.spells.size(); ++i)
    hidden.append(Json::object(
        {{"from", edgeJson(pass.spells[i - 1].set)}, {"until", edgeJson(pass.spells[i].rise)}}));
  const astro::Satellite& satellite = report.satellites[pass.satellite];
  return Json::object(
      {{"name", satellite.name},
       {"number", satellite.elements.number},
       {"rise", edgeJson(pass.rise())},
       {"culmination", jsonOf(pass.culmination)},
       {"set", edgeJson(pass.set())},
       {"hidden", hidden},
       {"sunlit", pass.sunlitShare > 0},
       {"sunlit_share", pass.sunlitShare},
       {"sky", skyText(pass)},
       {"sun_elevation_deg", pass.culmination.sunElevation.degrees},
       {"visible", pass.visible ? Json::object({{"from", scene::timeText(pass.visible->first)},
                                                {"until", scene::timeText(pass.visible->second)}})
                                : Json()},
       {"age_days", ageInDays(satellite.elements, pass.culmination.time)},
       {"status", nameOf(pass.condition)}});
}

Json horizonJson(const PassesReport& report) {
  if (!report.skyline) return {};
  using Ray = Skyline::Ray;
  const auto& rays = report.skyline->rays;
  Json json = Json::object(
      {{"radius_m", report.radiusMetres},
       {"unknown_share", report.unknownShare()},
       {"step_deg", 360.0 / Skyline::kRays},
       {"elevation_deg", Json::arrayOf(rays, [](const Ray& ray) { return Json(ray.degrees); })},
       {"known_m",
        Json::arrayOf(rays, [](const Ray& ray) { return Json(std::lround(ray.knownMetres)); })}});
  addGround(json, *report.ground);
  return json;
}

}  // namespace

std::string summaryOf(const PassesReport& report) {
  const std::size_t passes = report.passes.size(), satellites = report.satellites.size();
  return fmt::format("{} {} of {} above {:g}°, from {} to {} UTC\n", passes,
                     passes == 1 ? "pass" : "passes",
                     satellites == 1 ? printable(report.satellites[0].name)
                                     : fmt::format("{} satellites", satellites),
                     report.minElevation.degrees, secondText(report.period.start),
                     secondText(report.period.end)) +
         labelledLine("site", textOf(report.site)) + labelledLine("horizon", horizonText(report)) +
         labelledLine("unknown", unknownText(report));
}

std::string tableOf(const PassesReport& report) {
  if (report.passes.empty()) return "";
  std::size_t width = std::string_view("Satellite").size();
  for (const SatellitePass& pass : report.passes)
    width = std::max(width, report.satellites[pass.satellite].name.size());
  std::string text = fmt::format(
      "\n{:<{}}  {:<19} {:>3} {:>5}   {:<8} {:>3} {:>5}   {:<8} {:>3} {:>5}   {:<7} {}\n",
      "Satellite", width, "Rise", "Az", "El", "Highest", "Az", "El", "Set", "Az", "El", "Sunlit",
      "Sky");
  bool unknown = false, cut = false;
  const auto markOf = [&](const Look& look) {
    const PassLimit limit = report.limitOf(look);
    if (limit == PassLimit::kPeriod) return cut = true, '*';
    if (limit == PassLimit::kUnknown && report.skyline) return unknown = true, '?';
    return ' ';
  };
  const auto anglesOf = [](const Look& look) {
    return fmt::format("{:3} {:5.1f}", std::lround(look.azimuth.degrees) % 360,
                       look.elevation.degrees);
  };
  for (const SatellitePass& pass : report.passes) {
    const char riseMark = markOf(pass.rise()), setMark = markOf(pass.set());
    std::string line = fmt::format("{:<{}}  {} {}{}  {} {}   {} {}{}  {:<7} {:<9} {}",
                                   printable(report.satellites[pass.satellite].name), width,
                                   secondText(pass.rise().time), anglesOf(pass.rise()), riseMark,
                                   clockText(pass.culmination.time), anglesOf(pass.culmination),
                                   clockText(pass.set().time), anglesOf(pass.set()), setMark,
                                   sunlitText(pass), skyText(pass), notesOf(pass));
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  if (unknown || cut) text += '\n';
  if (unknown) text += "? Ground of which there is no data might still hide it there.\n";
  if (cut) text += "* It is in sight where the period, or its life, starts or ends.\n";
  return text;
}

Json jsonOf(const PassesReport& report) {
  return Json::object(
      {{"site", jsonOf(report.site)},
       {"start", scene::timeText(report.period.start)},
       {"end", scene::timeText(report.period.end)},
       {"min_elevation_deg", report.minElevation.degrees},
       {"satellites", report.satellites.size()},
       {"passes", Json::arrayOf(report.passes,
                                [&](const SatellitePass& pass) { return jsonOf(pass, report); })},
       {"horizon", horizonJson(report)}});
}

}  // namespace tellurion
