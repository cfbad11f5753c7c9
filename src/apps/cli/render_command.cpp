#include "apps/cli/command.h"
#include "apps/cli/map_export_arguments.h"
#include "apps/cli/option_values.h"
#include "apps/cli/report.h"
#include "apps/cli/text_output.h"
#include "apps/cli/view_arguments.h"
#include "engine/render_job.h"

namespace tellurion {
namespace {

Json jsonOf(const std::optional<SurfaceHit>& hit) {
  if (!hit) return {};
  Json json(hit->place);
  json.add("msl", hit->height.metres);
  json.add("known", hit->known);
  return json;
}

std::string textOf(const std::optional<SurfaceHit>& hit) {
  if (!hit) return "sky\n";
  return fmt::format("{}  {:.2f} m msl{}\n", placeText(hit->place), hit->height.metres,
                     hit->known ? "" : "  (a guess: no data here)");
}

class Render : public Command {
 public:
  void declare(Options& options) override {
    options.value("-o,--output", "FILE", output_, parseText, "A .png, .jpg, .pdf or .mbtiles file")
        .required = true;
    options.repeated("--pick", "X,Y", picks_, parsePixel, "Print the place at a pixel (repeats)");
    flatMap_.declare(options);
    declareView(options, view_);
  }

  Result<Printout> run() override {
    if (const auto fit = flatMap_.check(output_); !fit) return failure(fit);
    if (MapExportArguments::suits(output_)) return exportFlatMap();
    const glm::ivec2 size = view_.size;
    for (const glm::ivec2 pick : picks_) {
      if (pick.x < size.x && pick.y < size.y) continue;
      return fail(ErrorKind::kUsage, "--pick: {},{} is outside the picture, which ends at {},{}.",
                  pick.x, pick.y, size.x - 1, size.y - 1);
    }
    const auto opened = openView(view_);
    if (!opened) return failure(opened);
    const RenderRequest request{opened->camera, opened->picture, size, picks_, output_};
    const auto report = renderToFile(opened->world, request, reportWarning);
    if (!report) return failure(report);

    std::string text;
    for (const auto& hit : report->picks) text += textOf(hit);
    return Printout{text, Json::object({{"picks", Json::arrayOf(report->picks, jsonOf)}})};
  }

 private:
  Result<Printout> exportFlatMap() {
    if (!picks_.empty() || view_.camera.at || view_.camera.lookAt) {
      return fail(ErrorKind::kUsage,
                  "{}: a flat map has no camera, so no --at, --look-at or --pick. Give its "
                  "area with --bounds, or for a sheet with --centre.",
                  output_.string());
    }
    view_.inputOptions.bulk = flatMap_.readsInBulk(output_);
    return openView(view_).and_then([&](const OpenedView& opened) {
      return flatMap_.run(opened.world, opened.picture, output_);
    });
  }

  MapExportArguments flatMap_;
  ViewArguments view_;
  std::filesystem::path output_;
  std::vector<glm::ivec2> picks_;
};

}  // namespace

std::unique_ptr<Command> renderCommand() {
  return std::make_unique<Render>();
}

}  // namespace tellurion
