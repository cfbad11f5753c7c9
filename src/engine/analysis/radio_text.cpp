#include "engine/analysis/radio_text.h"

namespace tellurion {

std::string frequencyText(double megahertz) {
  return megahertz < 1e3 ? fmt::format("{:.7g} MHz", megahertz)
                         : fmt::format("{:.7g} GHz", megahertz / 1e3);
}

std::string powerText(double dbm) {
  const double watts = std::pow(10, dbm / 10 - 3);
  const auto [number, prefix] = watts < 0.995 ? std::pair(watts * 1e3, "m")
                                : watts < 995 ? std::pair(watts, "")
                                              : std::pair(watts / 1e3, "k");
  return fmt::format("{:.{}g} {}W ({:.1f} dBm)", number, number < 9.95 ? 2 : 3, prefix, dbm);
}

std::string textOf(const Radio& radio) {
  return fmt::format(
      "{} {}, {}, gains {:g} and {:g} dBi, losses {:g} dB", frequencyText(radio.megahertz),
      radio.polarisation == Polarisation::kVertical ? "vertical" : "horizontal",
      powerText(radio.powerDbm), radio.transmitGainDbi, radio.receiveGainDbi, radio.lossDb);
}

std::string textOf(const PathLoss& loss) {
  std::string text = fmt::format("{:.1f} dB: free space {:.1f}", loss.total(), loss.freeSpace);
  for (const auto& [name, part] : {std::pair("terrain", loss.terrain),
                                   {"smooth Earth", loss.smoothEarth},
                                   {"clutter", loss.clutter}}) {
    if (part >= 0.05) text += fmt::format(", {} {:.1f}", name, part);
  }
  return text;
}

std::string clearanceText(const PathPoint& point) {
  if (point.clearanceMetres() < 0)
    return fmt::format("blocked by {:.1f} m", -point.clearanceMetres());
  if (point.clearanceZones() >= 1) return "first zone clear";
  return fmt::format("{:.0f}% of the first zone clear", std::floor(100 * point.clearanceZones()));
}

}  // namespace tellurion
