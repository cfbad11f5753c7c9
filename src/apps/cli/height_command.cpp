#include "apps/cli/command.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/option_values.h"
#include "apps/cli/report.h"
#include "apps/cli/text_output.h"
#include "engine/height_job.h"
#include "engine/points_file.h"
#include "engine/stated_position.h"

namespace tellurion {
namespace {

Json jsonOf(const PointHeight& point) {
  const std::optional<GroundSample>& ground = point.ground;
  Json json(point.place);
  json.add("msl", ground ? Json(ground->height.metres) : Json());
  json.add("hae", ground ? Json(point.aboveEllipsoid.metres) : Json());
  json.add("source", ground ? Json(ground->source) : Json());
  json.add("resolution_m", ground ? Json(ground->resolutionMetres) : Json());
  return json;
}

std::string textOf(const PointHeight& point) {
  const auto& [place, ground, aboveEllipsoid] = point;
  if (!ground) return placeText(place) + "  unknown: no data here\n";
  const double cell = ground->resolutionMetres;  // 0 on a smooth ellipsoid.
  return fmt::format(
      "{}  {:.2f} m msl  {:.2f} m hae  {}from {}{}\n", placeText(place), ground->height.metres,
      aboveEllipsoid.metres, ground->sea && ground->height.metres < 0 ? "sea floor, " : "",
      printable(ground->source), cell > 0 ? fmt::format(", {} cells", resolutionText(cell)) : "");
}

class Heights : public Command {
 public:
  void declare(Options& options) override {
    declareInputs(options, inputs_);
    declareNoBase(options, inputOptions_);
    options.repeated("--at", "POS", stated_, parseStatedPosition, "A place (repeats)");
    options.value("--points", "FILE", pointsFile_, parseText,
                  "A CSV file with lat and lon columns");
    declareInputOptions(options, inputOptions_);
    notePositions(options);
  }

  Result<Printout> run() override {
    if (stated_.empty() && pointsFile_.empty()) {
      return fail(ErrorKind::kUsage, "height needs places: give --at POS or --points FILE.");
    }
    auto places =
        pointsFile_.empty() ? std::vector<LatLon>() : readPoints(pointsFile_, reportWarning);
    if (!places) return failure(places);
    const auto world = openWorld(inputs_, inputOptions_, reportWarning);
    if (!world) return failure(world);
    if (const auto one = checkOneBody(*world, inputOptions_); !one) return failure(one);
    PositionFinder finder(&*world, reportWarning);
    auto next = places->begin();
    for (const StatedPosition& stated : stated_) {
      const auto found = finder.find(stated);
      if (!found) return failure(found);
      next = places->insert(next, found->place.position) + 1;
    }
    const auto points = heightsAt(*world, *places);
    if (!points) return failure(points);

    std::string text;
    for (const PointHeight& point : *points) text += textOf(point);
    return Printout{text, Json::object({{"points", Json::arrayOf(*points, jsonOf)}})};
  }

 private:
  std::vector<std::string> inputs_;
  InputOptions inputOptions_;
  std::vector<StatedPosition> stated_;
  std::filesystem::path pointsFile_;
};

}  // namespace

std::unique_ptr<Command> heightCommand() {
  return std::make_unique<Heights>();
}

}  // namespace tellurion
