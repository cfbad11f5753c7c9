// The options that the analysis commands share.
#pragma once

#include "apps/cli/json.h"
#include "apps/cli/options.h"
#include "engine/analysis/site_list.h"
#include "engine/analysis/site_view.h"
#include "engine/stated_position.h"

namespace tellurion {

// The geometry of a sight line holds for heights well below the Earth's radius.
inline constexpr double kHighestSiteMetres = 1000e3;

// "optical", "radio" or a coefficient.
[[nodiscard]] Result<double> parseRefraction(std::string_view text);
// Above the ground, unless it names its datum.
[[nodiscard]] Result<StatedHeight> parseSiteHeight(std::string_view text);

// The inputs, and how they become a ground.
struct GroundArguments {
  // To be called last, as it brings its own headings.
  void declare(Options& declared);
  Result<World> open() const;

  std::vector<std::string> inputs;
  InputOptions inputOptions{.builtInEarth = false, .forAnalysis = true};
  GroundOptions options;
};

// --height, --target-height, --refraction and --snap.
struct SightArguments {
  void declare(Options& options);
  // Unless it was stated, there is none off the Earth.
  double refractionOn(const World& world) const;
  // With the target's height, and that.
  Outlook outlookOn(const World& world, Outlook outlook) const;
  // With `height`, and `snapMetres`.
  Result<StatedSite> siteAt(const StatedPosition& position, PositionFinder& finder) const;

  StatedHeight height{2, Datum::kGround}, targetHeight{2, Datum::kGround};
  double refraction = kOpticalRefraction;
  bool refractionStated = false;
  double snapMetres = 0;
};

// --at, --sites, --radius and the rest of where they look.
struct SitesArguments {
  void declare(Options& options);
  // Before the inputs are opened.
  Result<> check() const;
  // Those of --at come first. The file is added to the world's documents.
  Result<std::vector<ListedSite>> sites(World& world, const SightArguments& sight,
                                        const InputOptions& inputOptions) const;

  std::vector<StatedPosition> at;
  std::filesystem::path file;
  Outlook outlook{.outerMetres = 10e3};  // Without what SightArguments has.
};

// A box, or the polygons of a file, which is added to the world's documents.
Result<std::vector<std::vector<LatLon>>> areaOf(const std::string& text, World& world,
                                                const InputOptions& inputOptions);

Json jsonOf(const Site& site);
std::string textOf(const Site& site);
// Adds sources, resolution_m and resampled.
void addGround(Json& json, const GroundFacts& facts);

}  // namespace tellurion
