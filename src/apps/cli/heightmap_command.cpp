#include "apps/cli/area_arguments.h"
#include "apps/cli/command.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/option_values.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/report.h"
#include "apps/cli/text_output.h"
#include "engine/heightmap_job.h"
#include "tiles/store_metadata.h"

namespace tellurion {
namespace {

Result<HeightmapFormat> parseHeightmapFormat(std::string_view text) {
  if (text == "raw16") return HeightmapFormat::kRaw16;
  if (text == "fp32") return HeightmapFormat::kFloat32;
  return fail(ErrorKind::kUsage, "'{}' is no format of heightmap. Give raw16 or fp32.", text);
}

Result<HeightmapRange> parseHeightmapRange(std::string_view text) {
  const std::vector<double> ends = numbersIn(text);
  if (ends.size() == 2 && ends[0] < ends[1]) return HeightmapRange{ends[0], ends[1]};
  return fail(ErrorKind::kUsage, "'{}' is no range. Give two heights in metres, such as -500,4000.",
              text);
}

Printout printoutOf(const HeightmapReport& map, const std::string& file) {
  const bool whole = map.format == HeightmapFormat::kRaw16;
  const glm::dvec2 sides = map.cellMetres * glm::dvec2(map.size - 1);
  std::string text = printable(file) + "\n";
  text +=
      labelledLine("Format", whole ? "RAW16, little-endian" : "RAW-FP32, little-endian, in metres");
  text += labelledLine("Size", fmt::format("{} × {} samples, over {:.0f} × {:.0f} m", map.size.x,
                                           map.size.y, sides.x, sides.y));
  text +=
      labelledLine("Cell", fmt::format("{:.3f} × {:.3f} m", map.cellMetres.x, map.cellMetres.y));
  text += labelledLine("Heights",
                       fmt::format("{:.2f} to {:.2f} m", map.ground.lowest, map.ground.highest));
  if (whole)
    text += labelledLine("Scale", fmt::format("0 is {:.3f} m, and 65535 is {:.3f} m", map.offset,
                                              map.offset + 65535 * map.scale));
  text += labelledLine("Header", map.header.string());
  return {text, Json::object({{"format", std::string(whole ? "raw16" : "fp32")},
                              {"size", Json::array({map.size.x, map.size.y})},
                              {"bounds", map.bounds},
                              {"cell_m", Json::array({map.cellMetres.x, map.cellMetres.y})},
                              {"range_m", Json::array({map.ground.lowest, map.ground.highest})},
                              {"scale", map.scale},
                              {"offset", map.offset},
                              {"header", map.header.string()}})};
}

class Heightmap : public Command {
 public:
  void declare(Options& options) override {
    declareInputs(options, inputs_).required = true;
    options
        .value("-o,--output", "FILE", request_.output, parseText,
               "A .r16 file (RAW16), a .r32 or .f32 file (RAW-FP32), or a .raw file")
        .required = true;
    area_.declare(options);
    options.value("--size", "WxH", request_.size, parseSize,
                  "Samples (default: 1025 on the longer side)");
    options.value("--format", "raw16|fp32", request_.format, parseHeightmapFormat,
                  "Of a .raw file (default: raw16)");
    options.value("--range", "LOW,HIGH", request_.range, parseHeightmapRange,
                  "The metres that 0 and 65535 stand for (default: the lowest and highest ground)");
    declareInputOptions(options, inputOptions_);
    notePositions(options);
    options.note("The heights' range, the cells' size and the position are saved in FILE.hdr.");
  }

  Result<Printout> run() override {
    inputOptions_.bulk = true;
    const auto world = openWorld(inputs_, inputOptions_, reportWarning);
    if (!world) return failure(world);
    const auto area =
        checkOneBody(*world, inputOptions_).and_then([&] { return area_.areaOn(*world); });
    if (!area) return failure(area);
    request_.bounds = *area;
    ProgressBar bar;
    return writeHeightmap(*world, request_, reportWarning, bar.sink(), stop)
        .map([&](const HeightmapReport& map) { return printoutOf(map, request_.output.string()); });
  }

 private:
  std::vector<std::string> inputs_;
  InputOptions inputOptions_;
  AreaArguments area_;
  HeightmapRequest request_;
};

}  // namespace

std::unique_ptr<Command> heightmapCommand() {
  return std::make_unique<Heightmap>();
}

}  // namespace tellurion
