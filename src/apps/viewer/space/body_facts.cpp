#include "apps/viewer/space/body_facts.h"

#include <cmath>

#include "astro/brightness.h"
#include "navigation/scale_bar.h"
#include "render/space/space_view.h"

namespace tellurion::viewer {
namespace {

using Kind = astro::CelestialBody::Kind;

std::string periodText(double days) {
  if (days < 1) return fmt::format("{:.3g} hours", days * 24);
  return days < 999 ? fmt::format("{:.4g} days", days) : fmt::format("{:.4g} years", days / 365.25);
}

}  // namespace

std::string kindText(const astro::CelestialBody& body) {
  switch (body.kind) {
    case Kind::kStar:
      return "Star";
    case Kind::kPlanet:
      return body.parent == "Sun" ? "Planet" : "Planet of " + body.parent;
    case Kind::kDwarfPlanet:
      return "Dwarf planet";
    case Kind::kMoon:
      return "Moon of " + body.parent;
    case Kind::kMinor:
      break;
  }
  return isUndescribed(body) ? "Point of a kernel" : "Minor body";
}

std::vector<std::pair<std::string, std::string>> factsOf(const SeenBody& seen,
                                                         const SpaceView& space) {
  std::vector<std::pair<std::string, std::string>> facts{
      {"Distance", farDistanceText(seen.metres)}};
  if (isUndescribed(*seen.body)) return facts;
  facts.emplace_back("Diameter", farDistanceText(2 * seen.radius()));
  if (!seen.isStar()) {
    const Degrees phase =
        astro::phaseAngle({seen.star->centre - seen.centre}, {space.eye - seen.centre});
    facts.emplace_back("Phase", fmt::format("{:.0f}% lit{}", 50 * (1 + std::cos(phase.radians())),
                                            seen.sunlit < 0.5 ? ", eclipsed" : ""));
  }
  if (std::isfinite(seen.magnitude)) {
    facts.emplace_back("Magnitude", fmt::format("{}{:.1f}", seen.magnitude < 0 ? "−" : "+",
                                                std::abs(seen.magnitude)));
  }
  if (!seen.isStar())
    facts.emplace_back("Orbit", periodText(space.system->periodDaysOf(*seen.body)));
  return facts;
}

}  // namespace tellurion::viewer
