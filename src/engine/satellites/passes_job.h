// When satellites rise and set for a site, behind its terrain.
#pragma once

#include "analysis/skyline.h"
#include "astro/satellites/condition.h"
#include "astro/satellites/passes.h"
#include "base/progress.h"
#include "engine/analysis/site.h"
#include "scene/time.h"

namespace tellurion {

inline constexpr std::chrono::days kLongestPassesPeriod{366};
inline constexpr double kMostSatelliteDays = 500'000;

struct PassesRequest {
  // Of several sets for one satellite, that nearest to the start is used.
  std::vector<astro::Satellite> satellites;
  StatedSite site;
  scene::Period period;
  Degrees minElevation;
  double radiusMetres = 100e3;  // Ground counts up to this far.
  bool onlyVisible = false;     // Only passes that are sunlit in a dark sky at some time.
  GroundOptions ground;
};

// What a satellite rises from or sets behind.
enum class PassLimit : std::uint8_t {
  kTerrain,
  kMinElevation,
  kUnknown,  // Ground of which there is no data might still hide it.
  kPeriod,   // Nothing: the period, or the satellite's life, ends there.
};
std::string_view nameOf(PassLimit limit);

struct SatellitePass : astro::Pass {
  std::size_t satellite;  // Among the report's.
  astro::Condition condition;
};

struct PassesReport {
  std::vector<astro::Satellite> satellites;
  Site site;
  scene::Period period;
  Degrees minElevation;
  double radiusMetres;
  // Without elevation among the inputs there are neither, and the site is on the built-in Earth.
  std::optional<Skyline> skyline;
  std::optional<GroundFacts> ground;
  std::vector<SatellitePass> passes;  // By the time of their rise.

  // Of a rise or a set.
  PassLimit limitOf(const astro::Look& look) const;
  // The share of the horizon, above minElevation, that ground without data might raise.
  double unknownShare() const;
};

// `warn` hears of old and decayed elements.
[[nodiscard]] Result<PassesReport> findPasses(const World& world, PassesRequest request,
                                              const WarningSink& warn,
                                              const ProgressSink& progress = {},
                                              const std::stop_token& stop = {});

// "yes", "no" or "partly".
std::string_view sunlitText(const astro::Pass& pass);
// At its culmination: "day", "twilight" or "dark".
std::string_view skyText(const astro::Pass& pass);

// One row for each pass.
[[nodiscard]] Result<> writePassesTable(const PassesReport& report,
                                        const std::filesystem::path& file);

}  // namespace tellurion
