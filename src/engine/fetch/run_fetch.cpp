#include <algorithm>
#include <atomic>

#include "base/in_parallel.h"
#include "engine/area.h"
#include "engine/fetch/daily_limit.h"
#include "engine/fetch/fetch_job.h"
#include "engine/fetch/geonames.h"
#include "engine/fetch/ledger.h"
#include "io/pack/pack_file.h"
#include "tiles/connection.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

// The downloads, then the new pack beside the old one.
Result<> checkRoom(const FetchPlan& plan) {
  std::error_code error;
  const fs::path output = fs::absolute(plan.request.output);
  const std::uint64_t earlier = fs::exists(output, error) ? fs::file_size(output, error) : 0;
  const std::uint64_t needed = plan.bytes() + earlier;
  const std::uint64_t available = fs::space(output.parent_path(), error).available;
  if (error || needed <= available) return {};
  return fail(ErrorKind::kUnavailable,
              "{}: this needs over {} on its disk, which has {}. Make room, or fetch less.",
              plan.request.output.string(), bytesText(needed), bytesText(available));
}

Result<> download(const SourcePlan& plan, const Spool& spool, ProgressMeter& meter,
                  const std::stop_token& stop) {
  meter.setStage("Downloading " + plan.source.id);
  // Counted beforehand, so that a kill cannot hide them.
  std::atomic<std::int64_t> unmade = std::ssize(plan.downloads);
  if (auto counted = countRequests(plan.source, unmade); !counted) return counted;
  const auto done =
      inParallel(plan.downloads.size(), static_cast<int>(plan.source.connections), stop,
                 [&](std::size_t i, const std::stop_token& abandon) {
                   --unmade;
                   const Download& one = plan.downloads[i];
                   return one.run(spool, abandon).map([&] { meter.advance(one.bytes); });
                 });
  const auto counted = countRequests(plan.source, -unmade);
  return done ? counted : done;
}

// Turns what is in the spools into a job for the packer.
class Delivery {
 public:
  Delivery(const FetchPlan& plan, Ledger ledger) : plan_(plan), ledger_(std::move(ledger)) {
    if (const auto pack = PackFile::open(plan.request.output)) earlier_ = (*pack)->layers();
  }

  Result<> add(const SourcePlan& part, const Spool& spool) {
    const Source& source = part.source;
    const bool arrived = spool.keepOnly(part.pieces);
    if (part.pieces.empty()) return {};
    auto& page = ledger_[source.id];
    if (source.content == Content::kPlaces) {
      if (plan_.request.refresh) page.clear();
      auto places = spooledPlaces(part, spool, plan_.request.area, page, plan_.stop);
      if (!places) return failure(places);
      request_.places.push_back({layerName(source), source.credit, std::move(*places)});
    } else {
      for (const std::string& piece : part.pieces) page[piece];
      if (arrived) {
        const std::string kind =
            source.content == Content::kMap ? "" : fmt::format("{}:", nameOf(source.content));
        request_.inputs.push_back(kind + source.prefixes + spool.pieces().string());
        folders_.emplace_back(spool.pieces().string(), &part);
      }
    }
    page["licence"] = source.licence + (source.terms.empty() ? "" : ". " + source.terms);
    for (const auto& [name, text] : part.documents) page[name] = text;
    return {};
  }

  Result<> pack(const WarningSink& warn, const ProgressSink& progress) {
    const fs::path& output = plan_.request.output;
    const auto anyPlaces = [](const PlaceList& list) { return !list.places.empty(); };
    if (request_.inputs.empty() && request_.places.empty() && !earlier_.empty()) return {};
    if (request_.inputs.empty() && std::ranges::none_of(request_.places, anyPlaces) &&
        earlier_.empty()) {
      return fail(ErrorKind::kMissing,
                  "{}: these sources have nothing in the area {}. Check its "
                  "position, or choose other sources.",
                  output.string(), boundsText(plan_.request.area));
    }
    request_.output = output;
    request_.addToOutput = true;
    request_.editLayers = [&](std::vector<OpenedLayer>& layers, const WarningSink&) {
      for (OpenedLayer& layer : layers) label(layer);
      return Result<>();
    };
    request_.annotate = [&](const fs::path& file) {
      return writeLedger(file, ledger_).and_then([&] { return markImagery(file); });
    };
    return runPack(request_, warn, progress, plan_.stop).map([](const PackReport&) {});
  }

 private:
  // The packer merges the tiles of pictures or vectors that have one name, but replaces other
  // layers. What only completes an earlier layer therefore needs a name of its own.
  std::string layerName(const Source& source) const {
    const bool merges = source.content == Content::kMap ||
                        (source.content == Content::kImagery && source.type != SourceType::kCells);
    std::string name = source.id;
    if (merges || plan_.request.refresh) return name;
    for (int n = 2; std::ranges::count(earlier_, name, &PackLayer::name) > 0; ++n) {
      name = fmt::format("{} ({})", source.id, n);
    }
    return name;
  }

  // Or a later fetch of a wide area would hide the detail of an earlier one.
  Result<> markImagery(const fs::path& file) const {
    Connection database(file, Connection::Access::kWrite, plan_.request.output.string());
    for (const auto& [folder, part] : folders_) {
      auto marked = database.run(
          "REPLACE INTO layer_metadata SELECT id, ?, 'true' FROM layers WHERE kind = 'imagery' AND "
          "name = ?",
          {kFinestOnTop, layerName(part->source)});
      if (!marked) return marked;
    }
    return {};
  }

  void label(OpenedLayer& layer) const {
    for (const auto& [folder, part] : folders_) {
      if (!layer.summary.name.starts_with(folder)) continue;
      layer.summary.name = layerName(part->source);
      layer.summary.credit = part->source.credit;
      if (part->source.type == SourceType::kCells) layer.deepestPacked = part->level;
      return;
    }
  }

  const FetchPlan& plan_;
  Ledger ledger_;
  std::vector<PackLayer> earlier_;
  PackRequest request_;
  std::vector<std::pair<std::string, const SourcePlan*>> folders_;
};

}  // namespace

Result<> runFetch(const FetchPlan& plan, const WarningSink& warn, const ProgressSink& progress) {
  const fs::path& output = plan.request.output;
  const auto spoolOf = [&](const SourcePlan& part) { return Spool(output, part.source.id); };
  std::error_code ignored;
  if (!plan.addsNothing() || !fs::exists(output, ignored)) {
    if (auto room = checkRoom(plan); !room) return room;
    ProgressMeter meter(progress, plan.bytes());
    for (const SourcePlan& part : plan.sources) {
      const auto done = download(part, spoolOf(part), meter, plan.stop);
      if (done) continue;
      return fail(done.error().kind, "{} What has arrived is kept: fetch again to carry on.",
                  done.error().message);
    }

    auto ledger = readLedger(output);
    if (!ledger) return failure(ledger);
    Delivery delivery(plan, std::move(*ledger));
    for (const SourcePlan& part : plan.sources) {
      if (auto added = delivery.add(part, spoolOf(part)); !added) return added;
    }
    if (auto packed = delivery.pack(warn, progress); !packed) return packed;
  }
  for (const SourcePlan& part : plan.sources) spoolOf(part).remove();
  return {};
}

}  // namespace tellurion
