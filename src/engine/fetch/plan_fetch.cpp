#include <algorithm>

#include "engine/area.h"
#include "engine/fetch/daily_limit.h"
#include "engine/fetch/fetch_job.h"
#include "engine/fetch/indexes.h"
#include "engine/fetch/ledger.h"
#include "io/pack/pack_file.h"
#include "net/url.h"

namespace tellurion {
namespace {

// At its finest level. This keeps full detail up to about 100 km across.
constexpr std::uint64_t kUsualTiles = 8192;

Result<std::vector<Source>> chosenSources(const FetchRequest& request) {
  std::vector<Source> chosen;
  std::string names;
  for (const Source& source : request.catalogue.sources) {
    names += source.id + ", ";
    if (request.sources.empty() && source.byDefault) chosen.push_back(source);
  }
  for (const std::string& id : request.sources) {
    const Source* source = request.catalogue.find(id);
    if (!source) {
      return fail(ErrorKind::kUsage, "{}: there is no such source. Choose from {}or add it to {}.",
                  withoutKeys(id), names, userCataloguePath().string());
    }
    if (std::ranges::count(chosen, id, &Source::id) == 0) chosen.push_back(*source);
  }
  if (chosen.empty()) return fail(ErrorKind::kUsage, "No source is a default one, so name some.");
  return chosen;
}

Result<Ledger> ledgerOf(const FetchRequest& request) {
  const std::filesystem::path& output = request.output;
  if (output.empty()) return {};
  if (extensionOf(output) != ".pack") {
    return fail(ErrorKind::kUsage, "{}: a fetch makes a pack. End the name in .pack.",
                output.string());
  }
  std::error_code ignored;
  if (!std::filesystem::is_directory(std::filesystem::absolute(output).parent_path(), ignored)) {
    return fail(ErrorKind::kMissing, "{}: there is no such folder. Make it first.",
                output.parent_path().string());
  }
  if (!std::filesystem::exists(output, ignored)) return {};
  return PackFile::open(output).and_then([&](const auto&) { return readLedger(output); });
}

std::uint32_t levelFor(const FetchRequest& request, const Source& source) {
  if (request.maxLevel) return *request.maxLevel;
  std::uint32_t level = std::min(source.usualLevel, source.maxZoom + source.tileSize / 512);
  while (TileBlock(request.area, level).count() > kUsualTiles) --level;
  return level;
}

Planner plannerFor(const FetchPlan& whole, const Source& source, const Ledger& ledger) {
  const FetchRequest& request = whole.request;
  HttpPolicy policy = request.policy;
  policy.connections = static_cast<int>(source.connections);
  if (!source.retries) policy.attempts = 1;
  Planner planner{.plan = {.source = source, .level = levelFor(request, source)},
                  .area = request.area,
                  .spool = {request.output, source.id},
                  .client = std::make_shared<HttpClient>(policy),
                  .stop = whole.stop};
  if (ledger.contains(source.id) && !request.refresh) planner.held = ledger.at(source.id);
  return planner;
}

Result<> addAttribution(Planner& planner) {
  const std::string& url = planner.plan.source.attributionUrl;
  if (url.empty() || planner.plan.pieces.empty()) return {};
  const auto list = planner.get(url);
  if (!list) return failure(list);
  if (!isJson(*list)) return badDownload(url, "no list of attributions");
  planner.plan.documents["attribution.json"].assign(list->begin(), list->end());
  return {};
}

// `cells` are those that another source lacked, if this one is its fallback.
Result<> addSource(FetchPlan& whole, const Source& source, const Ledger& ledger,
                   std::optional<std::vector<Cell>> cells = {}) {
  if (auto allowed = checkAllowed(source); !allowed) return allowed;
  if (auto allowed = checkDailyLimit(source, 1); !allowed) return allowed;
  Planner planner = plannerFor(whole, source, ledger);
  std::vector<Cell> absent;
  const auto planAllCells = [&] {
    return (cells ? *cells : cellsOf(planner.area, source))
        .and_then([&](const std::vector<Cell>& all) { return planCells(planner, all); })
        .map([&](std::vector<Cell> lacking) { absent = std::move(lacking); });
  };
  auto planned = source.type == SourceType::kCells     ? planAllCells()
                 : source.type == SourceType::kTiles   ? planTiles(planner)
                 : source.type == SourceType::kPmtiles ? planPmtiles(planner)
                                                       : planGeoNames(planner);
  planned = planned.and_then([&] { return checkDailyLimit(source, planner.plan.downloads.size()); })
                .and_then([&] { return addAttribution(planner); });
  if (!planned) return planned;

  // A fallback that has nothing either is not worth a mention.
  if (!cells || !planner.plan.pieces.empty() || planner.plan.held > 0) {
    whole.sources.push_back(std::move(planner.plan));
  }
  if (absent.empty()) return {};
  const Source* fallback = whole.request.catalogue.find(source.fallback);
  if (!fallback) {
    whole.sources.back().remarks.push_back(fmt::format(
        "It has nothing in {} of the area's square degrees, as is usual at sea.", absent.size()));
    return {};
  }
  // One that was asked for by name has its own plan, for all the cells.
  if (std::ranges::count(whole.request.sources, fallback->id) > 0) return {};
  return addSource(whole, *fallback, ledger, absent);
}

}  // namespace

Result<> checkAllowed(const Source& source) {
  for (const std::string& url : {source.url, source.regionalUrl}) {
    if (!forbidsBulkUse(url)) continue;
    return fail(ErrorKind::kInvalid,
                "{}: the terms of {} forbid downloading areas. For a street map use protomaps, and "
                "for imagery sentinel-2.",
                source.id, hostOf(url));
  }
  return {};
}

std::uint64_t FetchPlan::bytes() const {
  std::uint64_t sum = 0;
  for (const SourcePlan& source : sources) sum += source.bytes();
  return sum;
}

bool FetchPlan::sampled() const {
  return std::ranges::any_of(sources, &SourcePlan::sampled);
}

bool FetchPlan::addsNothing() const {
  return std::ranges::all_of(sources, [](const SourcePlan& one) { return one.pieces.empty(); });
}

Result<FetchPlan> planFetch(const FetchRequest& request, const std::stop_token& stop) {
  const auto sources = chosenSources(request);
  if (!sources) return failure(sources);
  const auto ledger = ledgerOf(request);
  if (!ledger) return failure(ledger);

  FetchPlan plan{.request = request, .stop = stop};
  plan.request.sources.clear();
  for (const Source& source : *sources) plan.request.sources.push_back(source.id);
  for (const Source& source : *sources) {
    if (const auto added = addSource(plan, source, *ledger); !added) return failure(added);
  }
  return plan;
}

std::string sizeText(const FetchPlan& plan) {
  return (plan.sampled() ? "about " : "") + bytesText(plan.bytes());
}

std::string sizeText(const SourcePlan& plan) {
  if (plan.pieces.empty()) return plan.held > 0 ? "in the pack" : "nothing here";
  if (plan.downloads.empty()) return "downloaded";
  return (plan.sampled ? "about " : "") + bytesText(plan.bytes());
}

}  // namespace tellurion
