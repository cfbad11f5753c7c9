#include "engine/analysis/coverage_rasters.h"

#include "analysis/radio/signal_map.h"
#include "engine/analysis/radio_text.h"

namespace tellurion {
namespace {

constexpr double kClassDb = 10;
// Steps of the plasma scale, from weak to strong, which readers who are colour-blind can order.
constexpr std::array<Rgba, 5> kScale{{{106, 0, 168, 255},
                                      {177, 42, 144, 255},
                                      {225, 100, 98, 255},
                                      {252, 166, 54, 255},
                                      {240, 249, 33, 255}}};

}  // namespace

std::vector<std::pair<std::string, std::string>> parametersOf(const Radio& radio, double marginDb) {
  return {
      {"FREQUENCY", frequencyText(radio.megahertz)},
      {"POLARISATION", radio.polarisation == Polarisation::kVertical ? "vertical" : "horizontal"},
      {"POWER", powerText(radio.powerDbm)},
      {"GAINS", fmt::format("{:g} and {:g} dBi", radio.transmitGainDbi, radio.receiveGainDbi)},
      {"LOSSES", fmt::format("{:g} dB", radio.lossDb)},
      {"SENSITIVITY", fmt::format("{:g} dBm", radio.sensitivityDbm)},
      {"MARGIN", fmt::format("{:g} dB", marginDb)},
      {"CLUTTER", fmt::format("{:g} m", radio.clutterMetres)},
      {"MODEL", "ITU-R P.526, delta-Bullington"}};
}

ResultRaster levelsResult(ResultRaster blank, Raster<float> levels, float neededDbm) {
  blank.cells = std::move(levels);
  blank.title = "Radio coverage";
  blank.unit = "dBm";
  blank.legend = {{std::min(kNoSignalDbm, neededDbm - 1),
                   {0, 0, 0, 0},
                   fmt::format("Below {:.4g} dBm", neededDbm)}};
  for (std::size_t i = 0; i < kScale.size(); ++i) {
    const double from = neededDbm + kClassDb * static_cast<double>(i);
    blank.legend.push_back({from, kScale[i],
                            i + 1 < kScale.size()
                                ? fmt::format("{:.4g} to {:.4g} dBm", from, from + kClassDb)
                                : fmt::format("{:.4g} dBm or more", from)});
  }
  return blank;
}

}  // namespace tellurion
