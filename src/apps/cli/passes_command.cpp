#include "apps/cli/command.h"
#include "apps/cli/option_values.h"
#include "apps/cli/passes_output.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/report.h"
#include "apps/cli/sight_arguments.h"
#include "engine/open_scene.h"
#include "engine/output_path.h"
#include "engine/scene_inputs.h"
#include "io/satellites/elements_file.h"
#include "scene/orbit.h"

namespace tellurion {
namespace {

auto numberBetween(double lowest, double highest) {
  return [=](const std::string& text) { return parseNumber(text, lowest, highest); };
}

class Passes : public Command {
 public:
  void declare(Options& options) override {
    options.value("-o,--output", "FILE", output_, parseText,
                  "Write the passes as CSV, in place of the table");
    options.heading("Satellites");
    options.repeated("--elements", "FILE", elementFiles_, parseText,
                     "TLE or OMM; an INPUT may be that too (repeats)");
    options.repeated("--satellite", "NAME", names_, parseText,
                     "Only those of this name or number (repeats)");
    options.flag("--visible", request_.onlyVisible, true,
                 "Only passes that are sunlit in a dark sky");
    options.heading("Period");
    options.value("--time", "TIME", start_, parseTime, "Its start (default: now)");
    options.value("--hours", "NUMBER", hours_,
                  numberBetween(1e-3, 24.0 * kLongestPassesPeriod.count()),
                  "Its length (default 24)");
    options.value("--until", "TIME", end_, parseTime, "Or its end");
    options.heading("Site");
    options.value("--at", "POS", at_, parseStatedPosition, "Where the observer is").required = true;
    options.value("--height", "HEIGHT", sight_.height, parseSiteHeight,
                  "Above the ground, or end in msl or hae (default 2)");
    options.value("--min-elevation", "ANGLE", request_.minElevation.degrees, numberBetween(-90, 90),
                  "What lies lower is hidden too (default 0)");
    options.value("--radius", "LENGTH", request_.radiusMetres, parseRange,
                  "How far the ground counts (default 100km)");
    ground_.declare(options);
    options.note("Example: tellurion passes stations.csv alps.tif --at 46.02,7.75 --satellite ISS");
  }

  Result<Printout> run() override {
    if (hours_ && end_) return fail(ErrorKind::kUsage, "Give --hours or --until, and not both.");
    if (const auto read = readElements(); !read) return failure(read);
    // It gives the site its height where there is no DEM.
    ground_.inputOptions.builtInEarth = std::ranges::all_of(
        ground_.inputs, [](const std::string& input) { return isSceneInput({.path = input}); });
    auto world = ground_.open();
    if (!world) return failure(world);
    world->documents.insert(world->documents.end(), elementFiles_.begin(), elementFiles_.end());
    if (!output_.empty()) {
      if (const auto free = checkOutputPath(*world, output_, "a table of passes", {".csv"}); !free)
        return failure(free);
    }
    PositionFinder finder(&*world, reportWarning);
    const auto site = sight_.siteAt(*at_, finder);
    if (!site) return failure(site);
    const scene::Time start =
        start_.value_or(floor<std::chrono::seconds>(std::chrono::system_clock::now()));
    request_.period = {start, end_.value_or(start + hours_.value_or(24) * std::chrono::hours(1))};
    request_.site = *site;
    request_.ground = ground_.options;

    ProgressBar bar;
    const auto report = findPasses(*world, std::move(request_), reportWarning, bar.sink(), stop);
    if (!report) return failure(report);
    if (output_.empty()) return Printout{summaryOf(*report) + tableOf(*report), jsonOf(*report)};
    return writePassesTable(*report, output_).map([&] {
      return Printout{summaryOf(*report) + fmt::format("Wrote {}.\n", printable(output_.string())),
                      jsonOf(*report)};
    });
  }

 private:
  // Takes them out of the inputs. A scene stays among those, for its maps.
  Result<> readElements() {
    std::vector<astro::Satellite> all;
    for (const std::string& input : std::exchange(ground_.inputs, {})) {
      (isElementsFile(input) ? elementFiles_ : ground_.inputs).push_back(input);
      if (!isSceneInput({.path = input})) continue;
      const auto scene = loadSceneInput(input, ground_.inputOptions, {});
      if (!scene) return failure(scene);
      for (const scene::ItemPtr& item : satellitesOf(*scene)) all.push_back(satelliteOf(*item));
    }
    for (const std::string& file : elementFiles_) {
      const auto read = readSatellites(file, reportWarning);
      if (!read) return failure(read);
      all.insert(all.end(), read->begin(), read->end());
    }
    if (all.empty()) {
      return fail(ErrorKind::kUsage,
                  "{}There are no satellites' elements. Give a TLE or OMM file, or a scene with "
                  "satellites. To get one: tellurion fetch celestrak -o stations.csv",
                  ground_.inputs.size() == 1 ? ground_.inputs[0] + ": " : "");
    }
    if (names_.empty()) request_.satellites = all;
    return astro::satellitesCalled(all, names_).map([&](const std::vector<std::size_t>& named) {
      for (const std::size_t index : named) request_.satellites.push_back(all[index]);
    });
  }

  PassesRequest request_;
  std::vector<std::string> elementFiles_, names_;
  std::filesystem::path output_;
  std::optional<scene::Time> start_, end_;
  std::optional<double> hours_;
  std::optional<StatedPosition> at_;
  SightArguments sight_;
  GroundArguments ground_;
};

}  // namespace

std::unique_ptr<Command> passesCommand() {
  return std::make_unique<Passes>();
}

}  // namespace tellurion
