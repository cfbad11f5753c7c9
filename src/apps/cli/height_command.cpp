#include "apps/cli/command.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/option_values.h"
#include "apps/cli/report.h"
#include "apps/cli/text_output.h"
#include "engine/height_job.h"
#include "engine/points_file.h"
#include "engine/positions.h"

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
  return fmt::format("{}  {:.2f} m msl  {:.2f} m hae  {}from {}, {} cells\n", placeText(place),
                     ground->height.metres, aboveEllipsoid.metres,
                     ground->sea && ground->height.metres < 0 ? "sea floor, " : "",
                     printable(ground->source), resolutionText(ground->resolutionMetres));
}

class Heights : public Command {
 public:
  void declare(Options& options) override {
    declareInputs(options, inputs_);
    declareNoBase(options, inputOptions_);
    options.repeated("--at", "POS", places_, parsePosition, "A place (repeats)");
    options.value("--points", "FILE", pointsFile_, parseText,
                  "A CSV file with lat and lon columns");
    declareInputOptions(options, inputOptions_);
    notePositions(options);
  }

  Result<Printout> run() override {
    if (places_.empty() && pointsFile_.empty()) {
      return fail(ErrorKind::kUsage, "height needs places: give --at POS or --points FILE.");
    }
    if (!pointsFile_.empty()) {
      const auto listed = readPoints(pointsFile_, reportWarning);
      if (!listed) return failure(listed);
      places_.insert(places_.end(), listed->begin(), listed->end());
    }
    const auto world = openWorld(inputs_, inputOptions_, reportWarning);
    if (!world) return failure(world);
    const auto points = heightsAt(*world, places_);
    if (!points) return failure(points);

    std::string text;
    for (const PointHeight& point : *points) text += textOf(point);
    return Printout{text, Json::object({{"points", Json::arrayOf(*points, jsonOf)}})};
  }

 private:
  std::vector<std::string> inputs_;
  InputOptions inputOptions_;
  std::vector<LatLon> places_;
  std::filesystem::path pointsFile_;
};

}  // namespace

std::unique_ptr<Command> heightCommand() {
  return std::make_unique<Heights>();
}

}  // namespace tellurion
