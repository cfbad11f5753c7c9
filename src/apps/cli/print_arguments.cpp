#include "apps/cli/print_arguments.h"

#include "apps/cli/option_values.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/report.h"
#include "base/counted.h"
#include "base/text.h"
#include "engine/drawn/shapes.h"

namespace tellurion {
namespace {

Result<Paper> parsePaper(std::string_view text) {
  const std::string name = lowerCase(text);
  if (name == "a4" || name == "a3") return name == "a4" ? Paper::kA4 : Paper::kA3;
  return fail(ErrorKind::kUsage, "'{}' is not a size of paper. Use a4 or a3.", text);
}

// "25000", "1:25,000" or "1:25 000".
Result<double> parseScale(std::string_view text) {
  std::string digits(text.starts_with("1:") ? text.substr(2) : text);
  std::erase_if(digits, [](char c) { return c == ',' || c == ' '; });
  if (const auto number = numberIn<int>(digits); number && *number >= 100) return *number;
  return fail(ErrorKind::kUsage, "'{}' is not a scale. Write it as 1:25000, from 1:100 on.", text);
}

Result<int> parseDots(std::string_view text) {
  return parseWholeNumber(text, 72, 600);
}

Json jsonOf(const PlannedSheet& sheet) {
  return Json::object({{"sector", sheet.sector.empty() ? Json() : Json(sheet.sector)},
                       {"scale", std::llround(sheet.scale)},
                       {"landscape", sheet.landscape},
                       {"centre", sheet.centre},
                       {"bounds", sheet.bounds},
                       {"cut_off", sheet.cutOff}});
}

}  // namespace

bool PrintArguments::suits(const std::filesystem::path& output) {
  return extensionOf(output) == ".pdf";
}

void PrintArguments::declare(Options& options) {
  const std::size_t first = options.declared.size();
  options.heading("For .pdf");
  options.value("--title", "TEXT", request_.title, parseText, "Default: the file's name");
  options.value("--paper", "SIZE", request_.paper, parsePaper, "a4 (default) or a3");
  options.flag("--portrait", request_.landscape, std::optional(false),
               "Default: whichever shows the area larger");
  options.flag("--landscape", request_.landscape, std::optional(true),
               "The paper lies on its side");
  options.value("--scale", "1:N", request_.scale, parseScale,
                "Default: the next round one that fits");
  options.value("--centre", "POS", centre_, parseStatedPosition,
                "The middle of the sheet (default scale 1:25000)");
  options.flag("--per-sector", request_.perSector, true,
               "Add a sheet for each area, ring and grid cell");
  options.flag("--no-grid", request_.grid, std::optional(scene::GridKind::kNone),
               "Default: --grid's, or UTM");
  options.flag("--tinted-ground", request_.plainGround, false,
               "Colour bare heights as on the screen");
  options.value("--dpi", "DOTS", request_.dotsPerInch, parseDots,
                "Of the map, from 72 to 600 (default 300)");
  for (Option& option : std::span(options.declared).subspan(first)) {
    option.take = [this, name = option.name, take = option.take](const std::string& text) {
      if (firstGiven_.empty()) firstGiven_ = name;
      return take(text);
    };
  }
}

Result<> PrintArguments::check(const std::filesystem::path& output) const {
  if (suits(output) || firstGiven_.empty()) return {};
  return fail(ErrorKind::kUsage, "{}: {} is for an output that ends in .pdf.", output.string(),
              firstGiven_);
}

Result<Printout> PrintArguments::run(const World& world, const Picture& picture,
                                     const std::optional<Bounds>& bounds,
                                     const std::filesystem::path& output) const {
  PrintRequest request = request_;
  request.picture = picture;
  request.bounds = bounds;
  request.warn = reportWarning;
  request.output = output;
  if (centre_) {
    const auto found = PositionFinder(&world, reportWarning).find(*centre_);
    if (!found) return failure(found);
    request.centre = found->place.position;
  }
  const auto report = printMap(world, request, ProgressBar().sink());
  if (!report) return failure(report);
  for (const PlannedSheet& sheet : report->sheets) {
    if (!sheet.cutOff) continue;
    reportWarning(
        fmt::format("{}: {} does not fit on the sheet at 1:{}, and is cut off. Try --paper a3, or "
                    "a smaller scale.",
                    output.string(), sheet.sector.empty() ? "the area" : sheet.sector,
                    groupedText(sheet.scale)));
  }
  const PlannedSheet& first = report->sheets[0];
  const std::size_t sectors = report->sheets.size() - 1;
  return Printout{
      fmt::format("{}: {} {} at 1:{}{}, {}\n", printable(output.string()),
                  request.paper == Paper::kA4 ? "A4" : "A3",
                  first.landscape ? "landscape" : "portrait", groupedText(first.scale),
                  sectors == 0 ? "" : ", and " + counted(sectors, "sector sheet"),
                  bytesText(report->bytes)),
      Json::object({{"sheets", Json::arrayOf(report->sheets, jsonOf)}, {"bytes", report->bytes}})};
}

}  // namespace tellurion
