#include "apps/cli/map_export_arguments.h"

#include "apps/cli/option_values.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/report.h"

namespace tellurion {
namespace {

Result<bool> parseIsJpeg(std::string_view text) {
  if (text == "png" || text == "jpg") return text == "jpg";
  return fail(ErrorKind::kUsage, "'{}' is not a format for tiles. Use png or jpg.", text);
}

}  // namespace

bool MapExportArguments::suits(const std::filesystem::path& output) {
  return extensionOf(output) == ".mbtiles";
}

void MapExportArguments::declare(Options& options) {
  options.heading("For .mbtiles");
  options.value("--bounds", "W,S,E,N", request_.bounds, parseBounds,
                "In degrees (default: around the items, or else the inputs)");
  options.value("--min-level", "LEVEL", request_.minLevel, parseLevel,
                "Default: where the area fits in one tile");
  options.value("--max-level", "LEVEL", request_.maxLevel, parseLevel,
                "Default: 16 or the finest data's, within 2,000 tiles");
  options.value("--tile-format", "FORMAT", request_.jpeg, parseIsJpeg, "png (default) or jpg");
  options.heading("Options");
}

Result<> MapExportArguments::check(const std::filesystem::path& output) const {
  if (suits(output) ||
      !(request_.bounds || request_.minLevel || request_.maxLevel || request_.jpeg)) {
    return {};
  }
  return fail(ErrorKind::kUsage,
              "{}: --bounds, --min-level, --max-level and --tile-format are for an output that "
              "ends in .mbtiles.",
              output.string());
}

Result<Printout> MapExportArguments::run(const World& world, const Picture& picture,

                                         const std::filesystem::path& output) const {
  MapExportRequest request = request_;
  request.picture = picture;
  request.output = output;
  ProgressBar bar;
  return exportMap(world, request, bar.sink()).map([&](const MapExportReport& report) {
    const auto& [bounds, levels, tiles] = report.plan;
    return Printout{fmt::format("{}: {} tiles at levels {} to {}, {}\n", printable(output.string()),
                                tiles, levels.first, levels.last, bytesText(report.bytes)),
                    Json::object({{"bounds", bounds},
                                  {"levels", Json::array({levels.first, levels.last})},
                                  {"tiles", tiles},
                                  {"bytes", report.bytes}})};
  });
}

}  // namespace tellurion
