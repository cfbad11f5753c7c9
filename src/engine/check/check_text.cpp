#include "engine/check/check_text.h"

#include <algorithm>
#include <array>

#include "base/counted.h"
#include "engine/analysis/measure_text.h"
#include "engine/area.h"

namespace tellurion {
namespace {

std::string gapText(const Gap& gap) {
  const LatLon centre = gap.bounds.centre();
  const char* what = gap.cover == Cover::kVoid     ? "Void"
                     : gap.cover == Cover::kCoarse ? "Too coarse"
                                                   : "Missing";
  return fmt::format("{}: {} in {} around {:.5f},{:.5f}", what, areaText(gap.squareMetres),
                     sidesText(gap.bounds), centre.lat.degrees, centre.lon.degrees);
}

}  // namespace

std::string lengthText(double metres) {
  if (metres >= 995) return fmt::format("{:.{}f} km", metres / 1000, metres < 9950 ? 1 : 0);
  return fmt::format("{:.{}f} m", metres, metres < 0.995 ? 2 : metres < 9.95 ? 1 : 0);
}

std::string headlineOf(const ContentCover& cover) {
  constexpr std::array kTitles{"Elevation", "Imagery", "Street map"};
  return fmt::format("{}: {} covered", kTitles.at(static_cast<std::size_t>(cover.content)),
                     shareText(cover.coveredShare()));
}

std::string classText(const CoverClass& pixels) {
  switch (pixels.cover) {
    case Cover::kData:
      return lengthText(pixels.metres);
    case Cover::kCoarse:
      return lengthText(pixels.metres) + ", too coarse";
    case Cover::kAtSea:
      return "Sea, not needed";
    case Cover::kVoid:
      return "Void";
    default:
      return "Missing";
  }
}

std::string shareText(double share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share > 1 - 1e-12 || share == 0) return fmt::format("{:.0f}%", 100 * share);
  return fmt::format("{:.1f}%", std::min(100 * share, 99.9));
}

std::string coverText(const ContentCover& cover, bool withGaps) {
  std::string text = headlineOf(cover) + "\n";
  for (const CoverClass& one : cover.classes)
    text += fmt::format("  {:>6}  {}\n", shareText(one.share), classText(one));
  const std::size_t gaps = withGaps ? cover.gaps.size() : 0;
  for (std::size_t i = 0; i < std::min(gaps, kGapsNamed); ++i)
    text += fmt::format("  Gap {}. {}\n", i + 1, gapText(cover.gaps[i]));
  if (gaps > kGapsNamed)
    text += fmt::format("  and {}\n", counted(gaps - kGapsNamed, "smaller gap"));
  return text;
}

std::string verifiedText(const CheckReport& report) {
  const Verification& verified = report.verified;
  std::string text = counted(verified.tiles, "tile");
  if (verified.chunks > 0) text += ", " + counted(verified.chunks, "grid chunk");
  if (verified.places > 0) text += ", " + counted(verified.places, "place");
  return text;
}

std::string verdictText(const CheckReport& report) {
  std::size_t gaps = 0;
  for (const ContentCover& cover : report.covers) gaps += cover.gaps.size();
  const std::size_t faults = report.verified.faultCount;
  const std::string state = faults == 0 ? "No damage" : "Damaged: " + counted(faults, "fault");
  if (!report.request.area) return state + ".";
  if (report.covers.empty()) return state + ". It holds no elevation, imagery or street map.";
  if (gaps > 0)
    return fmt::format("{}, {} {}.", state, faults == 0 ? "but" : "and", counted(gaps, "gap"));
  return state + (faults == 0 ? ", and the area is complete." : ".");
}

}  // namespace tellurion
