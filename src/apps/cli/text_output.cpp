#include "apps/cli/text_output.h"

#include "apps/cli/report.h"

namespace tellurion {

std::string labelledLine(const char* label, const std::string& value) {
  return value.empty() ? "" : fmt::format("  {:<12}{}\n", label, printable(value));
}

std::string placeText(LatLon place) {
  return fmt::format("{:.6f},{:.6f}", place.lat.degrees, place.lon.degrees);
}

std::string resolutionText(double metres) {
  return metres < 100 ? fmt::format("{:.3g} m", metres) : fmt::format("{:.0f} m", metres);
}

}  // namespace tellurion
