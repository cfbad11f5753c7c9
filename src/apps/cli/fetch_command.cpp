#include <algorithm>
#include <iostream>

#include "apps/cli/area_arguments.h"
#include "apps/cli/command.h"
#include "apps/cli/option_values.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/report.h"
#include "base/counted.h"
#include "base/system.h"
#include "base/text.h"
#include "engine/area.h"
#include "engine/fetch/fetch_elements.h"
#include "engine/fetch/fetch_job.h"
#include "net/url.h"

namespace tellurion {
namespace {

constexpr std::uint64_t kLargeDownload = 500'000'000;

// Each on one line, so that a notice can be copied exactly.
std::string licenceText(const Source& source) {
  std::string text;
  for (const auto& [label, value] : {std::pair("Licence", source.licence),
                                     {"Credit", source.credit},
                                     {"Terms", source.terms},
                                     {"Note", source.note}}) {
    if (!value.empty()) text += fmt::format("  {:<9}{}\n", label, printable(value));
  }
  return text;
}

Json jsonOf(const Source& source) {
  const auto optional = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  return Json::object({{"name", source.id},
                       {"title", source.title},
                       {"kind", nameOf(source.content)},
                       {"default", source.byDefault},
                       {"url", withoutKeys(source.url)},
                       {"licence", source.licence},
                       {"credit", source.credit},
                       {"terms", optional(source.terms)},
                       {"note", optional(source.note)}});
}

Printout listOf(Catalogue catalogue) {
  std::ranges::copy(catalogue.elementSources, std::back_inserter(catalogue.sources));
  std::string text =
      fmt::format("  {:<15} {:<10} {:<31} {}\n", "Source", "Kind", "What it is", "Licence");
  for (const Source& source : catalogue.sources) {
    text += fmt::format("{} {:<15} {:<10} {:<31} {}\n", source.byDefault ? '*' : ' ', source.id,
                        nameOf(source.content), printable(source.title), printable(source.licence));
  }
  text += fmt::format("\n* is fetched when no source is named. Add your own in {}\n",
                      userCataloguePath().string());
  return {text, Json::object({{"sources", Json::arrayOf(catalogue.sources, jsonOf)}})};
}

std::string statementOf(const FetchPlan& plan) {
  std::string text =
      fmt::format("Area {}: {}\n", boundsText(plan.request.area), sidesText(plan.request.area));
  for (const SourcePlan& part : plan.sources) {
    text += fmt::format("\n{}: {}\n  Size     {}", part.source.id, printable(part.source.title),
                        sizeText(part));
    if (!part.detail.empty()) text += ", " + part.detail;
    if (!part.downloads.empty() && part.held + part.resumed > 0) {
      text += fmt::format(", besides {} pieces that are here already", part.held + part.resumed);
    }
    text += fmt::format("\n{}", licenceText(part.source));
    for (const std::string& remark : part.remarks)
      text += fmt::format("  Note     {}\n", printable(remark));
  }
  return text + fmt::format("\nTo download: {}\n", sizeText(plan));
}

Json jsonOf(const FetchPlan& plan, bool done) {
  const auto jsonOfPart = [](const SourcePlan& part) {
    Json json = jsonOf(part.source);
    json.add("download_bytes", part.bytes());
    json.add("estimated", part.sampled);
    json.add("pieces", part.pieces.size());
    json.add("pieces_held", part.held);
    json.add("pieces_resumed", part.resumed);
    return json;
  };
  return Json::object({{"output", plan.request.output.string()},
                       {"bounds", plan.request.area},
                       {"download_bytes", plan.bytes()},
                       {"fetched", done},
                       {"sources", Json::arrayOf(plan.sources, jsonOfPart)}});
}

bool agrees(const FetchPlan& plan) {
  std::cerr << "Download " << sizeText(plan) << "? [y/N] ";
  std::string answer;
  std::getline(std::cin, answer);
  answer = lowerCase(trimmed(answer));
  return answer == "y" || answer == "yes";
}

class Fetch : public Command {
 public:
  void declare(Options& options) override {
    options.positional("SOURCE", request_.sources,
                       "By default elevation, imagery, a street map and place names");
    options.value("-o,--output", "FILE", request_.output, parseText,
                  "The pack to make or to add to, or a .csv for elements");
    area_.declare(options);
    options.value("--max-level", "N", request_.maxLevel, parseLevel,
                  "The finest level; by default each source's usual one, or less for a large area");
    options.value("--group", "NAME", group_, parseText,
                  "Of satellites, such as visual or active, or one's number (default stations)");
    options.flag("--dry-run", dryRun_, true, "Only state the size and the licences");
    options.flag("-y,--yes", yes_, true, "Do not ask before a large download");
    options.flag("--refresh", request_.refresh, true, "Download even what the pack holds");
    options.flag("--list", list_, true, "List the sources");
    options.repeated("--catalogue", "FILE", catalogues_, parseText,
                     "More sources, or changes to them");
    options.note("Example: tellurion fetch --at 54.6,-3.13 --radius 25km -o lakes.pack");
    options.note("Satellites' elements: tellurion fetch celestrak --group visual -o visual.csv");
  }

  Result<Printout> run() override {
    auto catalogue = loadCatalogue(catalogues_);
    if (!catalogue) return failure(catalogue);
    if (list_) return listOf(*catalogue);
    for (const Source& source : catalogue->elementSources) {
      if (std::ranges::count(request_.sources, source.id) > 0) return fetchElementsOf(source);
    }
    if (group_)
      return fail(ErrorKind::kUsage, "--group goes with a source of elements: fetch celestrak.");
    const auto area = area_.area();
    if (!area) return failure(area);
    if (!*area)
      return fail(ErrorKind::kUsage, "fetch needs an area: --bounds, or --at with --radius.");
    if (request_.output.empty() && !dryRun_)
      return fail(ErrorKind::kUsage, "fetch needs -o NAME.pack.");
    request_.catalogue = std::move(*catalogue);
    request_.area = **area;

    const auto plan = planFetch(request_);
    if (!plan) return failure(plan);
    if (dryRun_) return Printout{statementOf(*plan), jsonOf(*plan, false)};
    std::cerr << statementOf(*plan);
    if (plan->bytes() >= kLargeDownload && !yes_ && isTerminal(stdin) && !agrees(*plan)) {
      return fail(ErrorKind::kCancelled, "Nothing was fetched.");
    }
    ProgressBar bar;
    if (const auto done = runFetch(*plan, reportWarning, bar.sink()); !done) return failure(done);

    const std::string name = printable(request_.output.string());
    std::error_code ignored;
    return Printout{
        plan->addsNothing()
            ? fmt::format("{} already holds all that these sources have there.\n", name)
            : fmt::format("Wrote {}, {}.\n", name, bytesText(file_size(request_.output, ignored))),
        jsonOf(*plan, true)};
  }

 private:
  Result<Printout> fetchElementsOf(const Source& source) const {
    if (request_.sources.size() > 1)
      return fail(ErrorKind::kUsage, "{} gives a file of elements, not a pack. Fetch it alone.",
                  source.id);
    ElementsRequest request{.source = source, .output = request_.output};
    request.group = group_.value_or(request.group);
    const auto url = urlOf(request);
    if (!url) return failure(url);
    const std::string statement =
        fmt::format("{}: {}\n  Address  {}\n{}", source.id, printable(source.title),
                    printable(withoutKeys(*url)), licenceText(source));
    Json json = Json::object({{"output", request.output.string()},
                              {"fetched", !dryRun_},
                              {"sources", Json::array({jsonOf(source)})}});
    if (dryRun_) return Printout{statement, json};
    const auto fetched = fetchElements(request, reportWarning, stop);
    if (!fetched) return failure(fetched);
    std::cerr << statement;
    const std::string time = scene::timeText(floor<std::chrono::seconds>(fetched->downloaded));
    json.add("satellites", fetched->satellites);
    json.add("downloaded", time);
    json.add("reused", fetched->reused);
    return Printout{fmt::format("Wrote {}, {}{}.\n", printable(request.output.string()),
                                counted(fetched->satellites, "satellite"),
                                fetched->reused ? ", as downloaded at " + time +
                                                      ": a group is asked for once in two hours"
                                                : ""),
                    json};
  }

  std::optional<std::string> group_;
  FetchRequest request_;
  AreaArguments area_;
  std::vector<std::string> catalogues_;
  bool dryRun_ = false, yes_ = false, list_ = false;
};

}  // namespace

std::unique_ptr<Command> fetchCommand() {
  return std::make_unique<Fetch>();
}

}  // namespace tellurion
