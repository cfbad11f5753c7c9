#include "apps/cli/command.h"
#include "apps/cli/option_values.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/report.h"
#include "apps/cli/route_arguments.h"
#include "apps/cli/text_output.h"
#include "base/wire.h"
#include "engine/analysis/measure_text.h"
#include "engine/analysis/searched_job.h"
#include "engine/open_scene.h"
#include "engine/output_path.h"
#include "engine/scene_inputs.h"
#include "scene/motion.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

// A team on foot logs fixes much closer than this.
constexpr double kSuspectStepMetres = 500;
constexpr std::size_t kListedTracks = 12;

bool isTable(const fs::path& path) {
  return extensionOf(path) == ".csv";
}

// A mistyped name must not pass for a map, and leave a team out unnoticed.
Result<> checkInput(const std::string& input) {
  const auto spec = parseInput(input);
  if (!spec) return failure(spec);
  if (isImported(input) || isSceneInput(*spec)) return {};
  if (std::error_code ignored; !fs::exists(spec->path, ignored))
    return fail(ErrorKind::kMissing, "{}: there is no such file. Check its name.", spec->path);
  reportWarning(fmt::format("Left out {}: it is neither a scene nor a file that can be imported.",
                            spec->path));
  return {};
}

Json jsonOf(const SearchedReport& report, const SearchedJob& job) {
  const auto sectorJson = [](const SearchedSector& sector) {
    return Json::object(
        {{"name", sector.name},
         {"area_km2", Json::precise(sector.squareMetres / kSquareKilometre)},
         {"searched_km2", Json::precise(sector.searchedSquareMetres / kSquareKilometre)},
         {"share", Json::precise(sector.share())},
         {"track_m", sector.trackMetres},
         {"effort", sector.effort}});
  };
  return Json::object(
      {{"searched_km2", Json::precise(report.searchedSquareMetres / kSquareKilometre)},
       {"track_m", report.trackMetres},
       {"sweep_width_m", job.sweepMetres},
       {"longest_step_m", report.longestStepMetres},
       {"tracks", Json::arrayOf(job.tracks, [](const Route& track) { return Json(track.name); })},
       {"sectors", Json::arrayOf(report.sectors, sectorJson)},
       {"resolution_m", report.searched.ground->cellMetres()}});
}

std::string textOf(const SearchedReport& report, const SearchedJob& job) {
  std::string names;
  for (std::size_t i = 0; i < std::min(job.tracks.size(), kListedTracks); ++i)
    names.append(i > 0 ? ", " : "")
        .append(job.tracks[i].name.empty() ? "unnamed" : job.tracks[i].name);
  if (job.tracks.size() > kListedTracks)
    names += fmt::format(" and {} more", job.tracks.size() - kListedTracks);
  std::string text = fmt::format("{} searched, by {} of track at a sweep of {:g} m\n",
                                 areaText(report.searchedSquareMetres),
                                 distanceText(report.trackMetres), job.sweepMetres) +
                     labelledLine("tracks", names);
  if (!report.sectors.empty())
    text += fmt::format("\n{:>10}{:>14}{:>11}{:>8}  {}\n", "searched", "of", "track", "effort",
                        "sector");
  for (const SearchedSector& sector : report.sectors) {
    // Rounded down, so that 100% leaves nothing out.
    text +=
        fmt::format("{:>9.1f}%{:>14}{:>11}{:>8.2f}  {}\n",
                    std::floor(1000 * sector.share() + 1e-6) / 10, areaText(sector.squareMetres),
                    distanceText(sector.trackMetres), sector.effort, printable(sector.name));
  }
  return text;
}

class Searched : public Command {
 public:
  void declare(Options& options) override {
    options.positional("INPUT", inputs_, "Files or scenes with the teams' tracks").required = true;
    options
        .value("--sweep-width", "LENGTH", job_.sweepMetres, parseRange,
               "The whole width that a team searches as it goes")
        .required = true;
    options.repeated("--sectors", "FILE", sectorFiles_, parseText,
                     "Areas, rings or sector grids (repeats; default: those of the inputs)");
    options.repeated("-o,--output", "FILE", outputs_, parseText,
                     "The searched ground as a map, or the sectors as a .csv table (repeats)");
    options.flag("--count-lines", linesToo_, true,
                 "Count lines without times too, beside timed tracks");
    options.value("--max-gap", "LENGTH", job_.longestStepMetres, parseRange,
                  "Do not join fixes that are farther apart");
    options.value("--resolution", "LENGTH", job_.cellMetres, parseRange,
                  "Of the map's cells (default: a tenth of the sweep)");
    options.value("--crs", "CRS", inputOptions_.crs, parseText,
                  "For files that state none, such as EPSG:27700");
  }

  Result<Printout> run() override {
    World world;
    addDocuments(world, inputs_);
    addDocuments(world, sectorFiles_);
    for (const fs::path path : outputs_) {
      const auto checked = isTable(path) ? checkOutputPath(world, path, "a table", {".csv"})
                                         : checkResultPath(world, path);
      if (!checked) return failure(checked);
    }
    if (const auto read = readInputs(); !read) return failure(read);

    ProgressBar bar;
    const auto report = runSearched(job_, bar.sink(), stop);
    if (!report) return failure(report);
    if (job_.longestStepMetres == 0 &&
        report->longestStepMetres > std::max(kSuspectStepMetres, 2 * job_.sweepMetres)) {
      reportWarning(
          fmt::format("A track steps {} between two fixes, which counts as searched. If its GPS "
                      "lost the signal, add --max-gap.",
                      distanceText(report->longestStepMetres)));
    }
    for (const fs::path path : outputs_) {
      const auto written = isTable(path) ? writeFileAtomically(path, bytesIn(csvOf(*report)))
                                         : writeResult(world, report->searched, path);
      if (!written) return failure(written);
    }
    return Printout{textOf(*report, job_), jsonOf(*report, job_)};
  }

 private:
  Result<> readInputs() {
    for (const std::string& input : inputs_) {
      if (auto checked = checkInput(input); !checked) return checked;
    }
    const auto scene = sceneOfInputs(inputs_, inputOptions_, reportWarning);
    if (!scene) return failure(scene);
    if (const std::string& home = scene->settings.home.name; home != kEarth)
      return fail(ErrorKind::kUsage, "searched is only for the Earth, and this is {}.", home);
    job_.tracks = tracksOf(*scene, linesToo_);
    if (!linesToo_ && !job_.tracks.empty() && !periodOf(*scene))
      reportWarning(
          "No track has times, so plain lines count as walked. Leave out any that is only a plan.");
    if (const std::size_t planned = routesOf(*scene).size() - job_.tracks.size(); planned > 0)
      reportWarning(
          fmt::format("Routes and lines without times may be plans, and do not count: {} left out. "
                      "--count-lines counts the plain lines on the ground.",
                      planned));
    if (sectorFiles_.empty()) job_.sectors = sectorsOf(*scene);
    for (const std::string& file : sectorFiles_) {
      const auto own =
          sceneOfInputs({&file, 1}, inputOptions_, reportWarning).map([](const scene::Scene& one) {
            return sectorsOf(one);
          });
      if (!own) return failure(own);
      if (own->empty())
        return fail(ErrorKind::kInvalid,
                    "{}: it has no areas, rings or sector grids. Give a file with some.", file);
      job_.sectors.insert(job_.sectors.end(), own->begin(), own->end());
    }
    if (job_.sectors.empty() && std::ranges::any_of(outputs_, isTable))
      return fail(ErrorKind::kUsage,
                  "A table lists sectors, and there are none. Give --sectors FILE.");
    return {};
  }

  std::vector<std::string> inputs_, sectorFiles_, outputs_;
  InputOptions inputOptions_;
  SearchedJob job_;
  bool linesToo_ = false;
};

}  // namespace

std::unique_ptr<Command> searchedCommand() {
  return std::make_unique<Searched>();
}

}  // namespace tellurion
