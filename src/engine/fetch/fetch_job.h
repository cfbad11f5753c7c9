// Downloads an area into a pack, in two steps, so that users see the size and licences first.
#pragma once

#include "engine/fetch/source_plan.h"
#include "engine/pack_job.h"

namespace tellurion {

struct FetchRequest {
  Catalogue catalogue;
  std::vector<std::string> sources;  // None means the catalogue's defaults.
  Bounds area;
  // Without it, each source gives its usual detail, or less where the area is large.
  std::optional<std::uint32_t> maxLevel;
  std::filesystem::path output;  // May be empty for a plan that will not be run.
  bool refresh = false;          // Downloads even what the pack holds.
  HttpPolicy policy;             // A source's rules narrow it.
};

struct FetchPlan {
  std::uint64_t bytes() const;  // To download.
  bool sampled() const;         // That is an estimate.
  bool addsNothing() const;

  FetchRequest request;
  std::vector<SourcePlan> sources;
  std::stop_token stop;
};

// Refuses a source on a host that bans bulk downloads.
[[nodiscard]] Result<> checkAllowed(const Source& source);

// Reads indexes and headers, and samples tiles. It writes nothing beside the output. `stop` also
// cancels the plan's run.
[[nodiscard]] Result<FetchPlan> planFetch(const FetchRequest& request,
                                          const std::stop_token& stop = {});

// Only a fetch that succeeds changes the pack. After any other, the downloads so far stay beside it
// in OUTPUT.download, where the next plan finds them.
[[nodiscard]] Result<> runFetch(const FetchPlan& plan, const WarningSink& warn,
                                const ProgressSink& progress = {});

// "12.3 MB", "about 40 MB" or "in the pack".
std::string sizeText(const SourcePlan& plan);
std::string sizeText(const FetchPlan& plan);

}  // namespace tellurion
