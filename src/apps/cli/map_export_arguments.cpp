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
  return extensionOf(output) == ".mbtiles" || PrintArguments::suits(output);
}

void MapExportArguments::declare(Options& options) {
  options.heading("For .mbtiles and .pdf");
  options.value("--bounds", "W,S,E,N", request_.bounds, parseBounds,
                "In degrees (default: around the items, or else the inputs)");
  options.heading("For .mbtiles");
  options.value("--min-level", "LEVEL", request_.minLevel, parseLevel,
                "Default: where the area fits in one tile");
  options.value("--max-level", "LEVEL", request_.maxLevel, parseLevel,
                "Default: 16 or the finest data's, within 2,000 tiles");
  options.value("--tile-format", "FORMAT", request_.jpeg, parseIsJpeg, "png (default) or jpg");
  print_.declare(options);
  options.heading("Options");
}

Result<> MapExportArguments::check(const std::filesystem::path& output) const {
  if (request_.bounds && !suits(output)) {
    return fail(ErrorKind::kUsage, "{}: --bounds is for an output that ends in .mbtiles or .pdf.",
                output.string());
  }
  if (extensionOf(output) == ".mbtiles" ||
      !(request_.minLevel || request_.maxLevel || request_.jpeg))
    return print_.check(output);
  return fail(
      ErrorKind::kUsage,
      "{}: --min-level, --max-level and --tile-format are for an output that ends in .mbtiles.",
      output.string());
}

bool MapExportArguments::readsInBulk(const std::filesystem::path& output) const {
  return !PrintArguments::suits(output) || print_.readsInBulk();
}

Result<Printout> MapExportArguments::run(const World& world, const Picture& picture,
                                         const std::filesystem::path& output) const {
  if (PrintArguments::suits(output)) return print_.run(world, picture, request_.bounds, output);
  MapExportRequest request = request_;
  request.picture = picture;
  request.output = output;
  request.warn = reportWarning;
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
