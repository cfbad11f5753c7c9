#include "apps/cli/sight_arguments.h"

#include "apps/cli/input_arguments.h"
#include "apps/cli/option_values.h"
#include "apps/cli/report.h"
#include "apps/cli/text_output.h"
#include "apps/cli/work_values.h"
#include "base/text.h"
#include "engine/quantities.h"

namespace tellurion {
namespace {

Result<double> parseDistance(std::string_view text) {
  auto metres = parseLength(text);
  if (!metres || *metres >= 0) return metres;
  return fail(ErrorKind::kUsage, "'{}' is below 0.", text);
}

Result<double> parseSnap(std::string_view text) {
  auto metres = parseDistance(text);
  if (!metres || *metres <= kMaxViewshedMetres) return metres;
  return fail(ErrorKind::kUsage, "'{}' is past the limit of {} km.", text,
              kMaxViewshedMetres / 1e3);
}

auto angleBetween(double lowest, double highest) {
  return [=](std::string_view text) {
    return parseNumber(text, lowest, highest).map([](double number) { return Degrees(number); });
  };
}

}  // namespace

Result<double> parseRefraction(std::string_view text) {
  if (text == "optical" || text == "1/7") return kOpticalRefraction;
  if (text == "radio" || text == "1/4") return kRadioRefraction;
  const auto number = numberIn(text);
  if (number && *number < 1 && *number >= -10) return *number;
  if (text == "4/3" || (number && *number >= 1)) {
    return fail(
        ErrorKind::kUsage,
        "'{}' is not a coefficient of refraction, which is below 1. For radio's K factor of "
        "1.33, give radio; for another K, give 1 - 1/K.",
        text);
  }
  return fail(ErrorKind::kUsage,
              "'{}' will not do. Give optical, radio or a number from -10 to below 1.", text);
}

Result<StatedHeight> parseSiteHeight(std::string_view text) {
  auto height = parseHeight(text, Datum::kGround);
  if (!height || std::abs(height->metres) <= kHighestSiteMetres) return height;
  return fail(ErrorKind::kUsage, "'{}' is past the limit of {} km for a height.", text,
              kHighestSiteMetres / 1e3);
}

void GroundArguments::declare(Options& declared) {
  declared.heading("Ground");
  declareInputs(declared, inputs);
  declared.flag("--use-base", options.builtInEarth, true,
                "Let the built-in Earth's 9 km cells fill in where the inputs have none");
  declared.flag("--no-base", options.builtInEarth, false, "Leave it out, as is the default");
  declared.value("--resolution", "LENGTH", options.cellMetres, parseDistance,
                 "Average the cells, by twos, up to this size (default: keep them)");
  declared.value("--threads", "N", options.threads, parseThreads,
                 "How many work at once (default: one on each processor)");
  declareInputOptions(declared, inputOptions);
  notePositions(declared);
  declared.note("Lengths are metres, or end in km, ft or nm. Angles are degrees.");
}

Result<World> GroundArguments::open() const {
  return openWorld(inputs, inputOptions, reportWarning).and_then([&](World world) {
    return checkOneBody(world, inputOptions).map([&] { return std::move(world); });
  });
}

void SightArguments::declare(Options& options) {
  options.heading("Sight");
  options.value("--height", "HEIGHT", height, parseSiteHeight,
                "Of the observer: above the ground, or end in msl or hae (default 2)");
  options.value("--target-height", "HEIGHT", targetHeight, parseSiteHeight,
                "Of the target, likewise (default 2)");
  const auto parse = [this](std::string_view text) {
    refractionStated = true;
    return parseRefraction(text);
  };
  options.value("--refraction", "optical|radio|NUMBER", refraction, parse,
                "The coefficient: 1/7, 1/4 or a number below 1");
  options.value("--snap", "LENGTH", snapMetres, parseSnap,
                "Move the observer to the highest ground this near");
}

double SightArguments::refractionOn(const World& world) const {
  return refractionStated || world.body.isEarth() ? refraction : 0;
}

Outlook SightArguments::outlookOn(const World& world, Outlook outlook) const {
  outlook.target = targetHeight;
  outlook.refraction = refractionOn(world);
  return outlook;
}

Result<StatedSite> SightArguments::siteAt(const StatedPosition& position,
                                          PositionFinder& finder) const {
  return finder.find(position).map([&](const FoundPlace& found) {
    const bool named = std::holds_alternative<std::string>(position);
    return StatedSite{found.place.position, height, snapMetres, named ? found.place.name : ""};
  });
}

void SitesArguments::declare(Options& options) {
  options.heading("Sites");
  options.repeated("--at", "POS", at, parseStatedPosition, "A site (repeats)");
  options.value("--sites", "FILE", file, parseText,
                "A table or a file of points, each maybe with a name, height and radius");
  options.value("--radius", "LENGTH", outlook.outerMetres, parseRange,
                "How far each looks (default 10km)");
  options.value("--inner-radius", "LENGTH", outlook.innerMetres, parseDistance,
                "Leave out what is nearer");
  options.value("--bearing", "ANGLE", outlook.bearing, angleBetween(-360, 360),
                "The middle of a sector, clockwise from north");
  options.value("--sweep", "ANGLE", outlook.sweep, angleBetween(0, 360),
                "The sector's whole width (default 360)");
  options.value("--min-elevation", "ANGLE", outlook.lowestElevation, angleBetween(-90, 90),
                "What lies lower is hidden");
  options.value("--max-elevation", "ANGLE", outlook.highestElevation, angleBetween(-90, 90),
                "What lies higher is hidden");
}

Result<> SitesArguments::check() const {
  if (at.empty() && file.empty())
    return fail(ErrorKind::kUsage, "There is no site. Give --at POS or --sites FILE.");
  if (outlook.bearing.degrees != 0 && outlook.sweep.degrees >= 360)
    return fail(ErrorKind::kUsage,
                "--bearing is the middle of a sector. Give its width with --sweep.");
  // A file may give each site its own radius.
  return at.empty() && outlook.outerMetres <= kMaxViewshedMetres ? Result<>()
                                                                 : checkOutlook(outlook);
}

Result<std::vector<ListedSite>> SitesArguments::sites(World& world, const SightArguments& sight,
                                                      const InputOptions& inputOptions) const {
  std::vector<ListedSite> all;
  PositionFinder finder(&world, reportWarning);
  for (const StatedPosition& position : at) {
    const auto site = sight.siteAt(position, finder);
    if (!site) return failure(site);
    all.push_back({*site});
  }
  if (file.empty()) return all;
  world.documents.push_back(file);
  return readSites(file, {.height = sight.height, .snapMetres = sight.snapMetres}, inputOptions,
                   reportWarning)
      .map([&](const std::vector<ListedSite>& listed) {
        all.insert(all.end(), listed.begin(), listed.end());
        return all;
      });
}

Result<std::vector<std::vector<LatLon>>> areaOf(const std::string& text, World& world,
                                                const InputOptions& inputOptions) {
  if (text.find_first_not_of("0123456789+-., ") == std::string::npos)
    return parseBounds(text).map([](const Bounds& box) { return ringsOf(box); });
  world.documents.emplace_back(text);
  return readArea(text, inputOptions, reportWarning);
}

Json jsonOf(const Site& site) {
  const auto known = [](double metres) { return std::isnan(metres) ? Json() : Json(metres); };
  Json json(site.place);
  json.add("name", site.name.empty() ? Json() : Json(site.name));
  json.add("ground_msl", known(site.ground.metres));
  json.add("msl", known(site.eye.metres));
  json.add("agl", known(site.aboveGround().metres));
  json.add("moved_m", site.movedMetres);
  return json;
}

std::string textOf(const Site& site) {
  std::string text = site.name + (site.name.empty() ? "" : " at ") + placeText(site.place);
  if (!std::isnan(site.ground.metres))
    text += fmt::format(", {:.1f} m agl", site.aboveGround().metres);
  if (!std::isnan(site.eye.metres)) text += fmt::format(", {:.1f} m msl", site.eye.metres);
  if (std::isnan(site.ground.metres)) text += ", where the ground is unknown";
  if (site.movedMetres > 0) text += fmt::format(", snapped by {:.0f} m", site.movedMetres);
  return text;
}

void addGround(Json& json, const GroundFacts& facts) {
  json.add("sources",
           Json::arrayOf(facts.sources, [](const std::string& name) { return Json(name); }));
  json.add("body", facts.body);
  json.add("resolution_m", facts.cellMetres);
  json.add("coarsest_m", facts.coarsestMetres);
  json.add("resampled", facts.resampled);
}

}  // namespace tellurion
