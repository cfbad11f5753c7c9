#include <algorithm>

#include "apps/cli/area_arguments.h"
#include "apps/cli/command.h"
#include "apps/cli/option_values.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/report.h"
#include "base/text.h"
#include "engine/area.h"
#include "engine/check/check_text.h"
#include "engine/check/coverage_map.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

constexpr std::size_t kFaultsShown = 20, kGapsInJson = 1000;

// For a POSIX shell.
std::string shellWord(const std::string& word) {
  const auto plain = [](char c) {
    return std::isalnum(c & 0xff) || std::string_view("._-/").find(c) != std::string::npos;
  };
  if (std::ranges::all_of(word, plain)) return word;
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return text + "'";
}

// The fetch that fills a part of the area. Empty if no source is a default for that content.
std::string remedyFor(const CheckReport& report, const Catalogue& catalogue, Content content,
                      const Bounds& part) {
  const auto source = std::ranges::find_if(catalogue.sources, [&](const Source& one) {
    return one.byDefault && one.content == content;
  });
  if (source == catalogue.sources.end()) return {};
  // A large area would be given less detail unasked.
  const std::uint32_t level =
      report.request.level.value_or(std::min(source->usualLevel, source->maxZoom));
  const auto pack = std::filesystem::path(report.request.pack).replace_extension(".pack");
  return fmt::format("tellurion fetch {} --bounds {} --max-level {} -o {}", source->id,
                     boundsText(part), level, shellWord(pack.string()));
}

std::string remedyText(const CheckReport& report, const Catalogue& catalogue,
                       const ContentCover& cover) {
  if (!report.request.area || cover.gaps.empty()) return {};
  Bounds all = cover.gaps.front().bounds;
  for (const Gap& gap : cover.gaps) all = united(all, gap.bounds);
  const std::string remedy = remedyFor(report, catalogue, cover.content, all);
  return remedy.empty() ? "" : fmt::format("  To fill: {}\n", printable(remedy));
}

std::string textOf(const CheckReport& report, const Catalogue& catalogue) {
  std::string text = fmt::format("{}: read and decoded {}\n",
                                 printable(report.request.pack.string()), verifiedText(report));
  for (const InputSummary& layer : report.layers) {
    text += fmt::format("  {:<11} {}", layer.kind, printable(layer.name));
    if (layer.zooms)
      text += fmt::format(", levels {} to {}", layer.zooms->first, layer.zooms->last);
    text += fmt::format(
        ", {}\n", layer.body.empty() ? sidesText(layer.bounds) : "on " + printable(layer.body));
  }
  const Verification& verified = report.verified;
  if (verified.faultCount > 0) text += "\nDamage\n";
  for (std::size_t i = 0; i < std::min(verified.faults.size(), kFaultsShown); ++i) {
    text += fmt::format("  {}\n", printable(verified.faults[i]));
  }
  if (verified.faultCount > kFaultsShown)
    text += fmt::format("  and {} more\n", verified.faultCount - kFaultsShown);

  if (!report.covers.empty())
    text += fmt::format("\nArea {}: {}\n", boundsText(report.area), sidesText(report.area));
  for (const ContentCover& cover : report.covers) {
    text += fmt::format("\n{}", coverText(cover, report.request.area.has_value()));
    text += remedyText(report, catalogue, cover);
  }
  return text + "\n" + verdictText(report) + "\n";
}

Json jsonOf(const CheckReport& report, const Catalogue& catalogue) {
  const auto ofLayer = [](const InputSummary& layer) {
    return Json::object(
        {{"name", layer.name},
         {"kind", layer.kind},
         {"bounds", layer.bounds},
         {"resolution_m", layer.resolutionMetres},
         {"levels", layer.zooms ? Json::array({layer.zooms->first, layer.zooms->last}) : Json()}});
  };
  const auto ofClass = [](const CoverClass& one) {
    return Json::object({{"state", nameOf(one.cover)},
                         {"resolution_m", one.metres > 0 ? Json(one.metres) : Json()},
                         {"percent", 100 * one.share}});
  };
  const auto ofCover = [&](const ContentCover& cover) {
    return Json::object({{"kind", nameOf(cover.content)},
                         {"percent", 100 * cover.coveredShare()},
                         {"needed_resolution_m", cover.neededMetres},
                         {"parts", Json::arrayOf(cover.classes, ofClass)}});
  };
  Json gaps = Json::array();
  for (const ContentCover& cover : report.covers) {
    const std::size_t count = report.request.area ? std::min(cover.gaps.size(), kGapsInJson) : 0;
    for (const Gap& gap : std::span(cover.gaps).first(count)) {
      const std::string remedy = remedyFor(report, catalogue, cover.content, gap.bounds);
      gaps.append(Json::object({{"kind", nameOf(cover.content)},
                                {"state", nameOf(gap.cover)},
                                {"centre", gap.bounds.centre()},
                                {"bounds", gap.bounds},
                                {"area_m2", gap.squareMetres},
                                {"fetch", remedy.empty() ? Json() : Json(remedy)}}));
    }
  }
  const Verification& verified = report.verified;
  return Json::object(
      {{"ok", report.passed()},
       {"tiles", verified.tiles},
       {"chunks", verified.chunks},
       {"places", verified.places},
       {"fault_count", verified.faultCount},
       {"faults", Json::arrayOf(verified.faults, [](const std::string& one) { return Json(one); })},
       {"layers", Json::arrayOf(report.layers, ofLayer)},
       {"bounds", report.area},
       {"coverage", Json::arrayOf(report.covers, ofCover)},
       {"gaps", gaps}});
}

Result<std::filesystem::path> parsePngName(std::string_view text) {
  if (lowerCase(text).ends_with(".png")) return text;
  return fail(ErrorKind::kUsage, "The map is a PNG. End its name in .png.");
}

class Check : public Command {
 public:
  void declare(Options& options) override {
    options.positional("PACK", packs_, "A .pack, .mbtiles or .pmtiles file").required = true;
    area_.declare(options);
    options.value("--max-level", "N", request_.level, parseLevel,
                  "Count what is coarser than this level as a gap");
    options.value("--map", "FILE.png", map_, parsePngName, "Draw the coverage");
    options.note("It exits with 1 if there is damage, or a gap in the area that was given.");
  }

  Result<Printout> run() override {
    if (packs_.size() != 1) return fail(ErrorKind::kUsage, "check takes one file.");
    const auto area = area_.area(packs_);
    if (!area) return failure(area);
    request_.pack = packs_[0];
    request_.area = *area;
    ProgressBar bar;
    const auto report = checkPack(request_, reportWarning, bar.sink(), stop);
    if (!report) return failure(report);
    if (!map_.empty()) {
      const auto written = drawCoverageMap(*report).and_then(encodePng).and_then(
          [&](const Bytes& png) { return writeFileAtomically(map_, png); });
      if (!written) return failure(written);
    }
    // It only suggests sources, so a fault in it is left for fetch to report.
    const Catalogue catalogue = loadCatalogue().value_or(Catalogue{});
    return Printout{textOf(*report, catalogue), jsonOf(*report, catalogue),
                    report->passed() ? 0 : 1};
  }

 private:
  std::vector<std::string> packs_;
  AreaArguments area_;
  CheckRequest request_;
  std::filesystem::path map_;
};

}  // namespace

std::unique_ptr<Command> checkCommand() {
  return std::make_unique<Check>();
}

}  // namespace tellurion
