#include "apps/cli/command.h"
#include "apps/cli/map_export_arguments.h"
#include "apps/cli/option_values.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/report.h"
#include "apps/cli/scene_scripts.h"
#include "apps/cli/still_arguments.h"
#include "apps/cli/text_output.h"
#include "apps/cli/view_arguments.h"
#include "engine/render_job.h"
#include "scene/hex.h"
#include "scene/lightning.h"

namespace tellurion {
namespace {

Json jsonOf(const std::optional<Pick>& hit) {
  if (!hit) return {};
  Json json(hit->place);
  json.add("msl", hit->height.metres);
  json.add("known", hit->known);
  if (hit->item) {
    json.add("item", scene::idText(hit->item));
    json.add("name", hit->name);
    if (!hit->part.empty()) json.add("part", hit->part);
  }
  return json;
}

std::string textOf(const std::optional<Pick>& hit) {
  if (!hit) return "sky\n";
  std::string note = hit->known ? "" : "  (a guess: no data here)";
  if (hit->item)
    note = printable(fmt::format("  on \"{}\" ({})", hit->name, scene::idText(hit->item)));
  return fmt::format("{}  {:.2f} m msl{}\n", placeText(hit->place), hit->height.metres, note);
}

Result<> waitForStrike(OpenedView& view) {
  const auto time =
      scene::nextStrikeAhead(view.picture.scene->settings, view.camera, view.picture.time);
  if (!time) {
    return fail(ErrorKind::kUsage,
                "--next-strike: no lightning strikes in view within an hour. Set or raise "
                "--lightning.");
  }
  view.picture.time = *time;
  return view.direct ? view.direct(view.picture, view.camera) : Result<>();
}

constexpr glm::ivec2 kPanoramaSize(4096, 2048);

class Render : public Command {
 public:
  void declare(Options& options) override {
    options
        .value("-o,--output", "FILE", output_, parseText,
               "A .png, .jpg, .tif, .hdr, .exr, .pdf or .mbtiles file")
        .required = true;
    options.repeated("--pick", "X,Y", picks_, parsePixel, "Print the place at a pixel (repeats)");
    declareStill(options, still_,
                 "Average so many views (default 4 for sun at high quality, else 1)");
    options.flag("--panorama", panorama_, true, "All round the camera (default size 4096x2048)");
    options.flag("--next-strike", nextStrike_, true, "Move the time on until lightning is in view");
    options.flag("--no-georeference", georeferenced_, false,
                 "With --2d, write no world file or GeoTIFF tags");
    flatMap_.declare(options);
    declareView(options, view_);
  }

  Result<Printout> run() override {
    view_.caller = caller;
    if (const auto fit = flatMap_.check(output_); !fit) return failure(fit);
    if (MapExportArguments::suits(output_)) return exportFlatMap();
    const glm::ivec2 size =
        panorama_ && view_.size == ViewArguments().size ? kPanoramaSize : view_.size;
    for (const glm::ivec2 pick : picks_) {
      if (pick.x < size.x && pick.y < size.y) continue;
      return fail(ErrorKind::kUsage, "--pick: {},{} is outside the picture, which ends at {},{}.",
                  pick.x, pick.y, size.x - 1, size.y - 1);
    }
    auto opened = openView(view_);
    if (!opened) return failure(opened);
    if (nextStrike_) {
      if (const auto struck = waitForStrike(*opened); !struck) return failure(struck);
    }
    const RenderRequest request{opened->camera, opened->picture, size,      picks_,
                                output_,        still_,          panorama_, georeferenced_};
    ProgressBar bar;
    const CommandStop interruption(caller);
    const auto report =
        renderToFile(opened->world, request, reportWarning, bar.sink(), interruption.token());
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
    if (panorama_ || still_.samples || still_.scale) {
      return fail(ErrorKind::kUsage,
                  "{}: --panorama, --samples and --text-scale are for a picture, such as a .png.",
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
  StillOptions still_;
  bool panorama_ = false, nextStrike_ = false, georeferenced_ = true;
};

}  // namespace

std::unique_ptr<Command> renderCommand() {
  return std::make_unique<Render>();
}

}  // namespace tellurion
