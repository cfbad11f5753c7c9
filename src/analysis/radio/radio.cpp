#include "analysis/radio/radio.h"

#include <array>

#include "base/text.h"

namespace tellurion {
namespace {

constexpr double kMostClutterMetres = 200;

// Power, the two gains, losses and sensitivity are typical of such equipment, and on the safe side:
// a handheld's short antenna does worse than an isotropic one.
constexpr std::array kPresets{
    RadioPreset{"2m", "2 m handhelds", {145, 37, -3, -3, 0, -118}},
    RadioPreset{"70cm", "70 cm handhelds", {435, 37, 0, 0, 0, -118}},
    RadioPreset{"lora", "LoRa, 868 MHz", {868, 14, 2, 2, 1, -132}},
    RadioPreset{"lora915", "LoRa, 915 MHz", {915, 22, 2, 2, 1, -132}},
    RadioPreset{"wifi", "Wi-Fi, 2.4 GHz", {2437, 18, 2, 2, 0, -85}},
    RadioPreset{"wifi5", "Wi-Fi, 5 GHz", {5500, 20, 3, 3, 0, -85}},
};

}  // namespace

std::span<const RadioPreset> radioPresets() {
  return kPresets;
}

Result<Radio> radioPreset(std::string_view name) {
  std::string plain = lowerCase(name);
  std::erase_if(plain, [](char c) { return c == ' ' || c == '-'; });
  std::string names;
  for (const RadioPreset& preset : kPresets) {
    if (preset.name == plain) return preset.radio;
    names.append(names.empty() ? "" : ", ").append(preset.name);
  }
  return fail(ErrorKind::kUsage, "'{}' is not a preset. Give one of {}.", name, names);
}

Result<> checkRadio(const Radio& radio) {
  if (!(radio.megahertz >= kLeastMegahertz && radio.megahertz <= kMostMegahertz)) {
    return fail(
        ErrorKind::kUsage,
        "The model holds from {:g} MHz to {:g} GHz, and not at {:g} MHz. Check the unit, as "
        "in 145.5MHz or 2.4GHz.",
        kLeastMegahertz, kMostMegahertz / 1e3, radio.megahertz);
  }
  if (radio.lossDb < 0) {
    return fail(ErrorKind::kUsage, "A loss of {:g} dB would be a gain. Give it without the sign.",
                radio.lossDb);
  }
  if (radio.sensitivityDbm >= 0) {
    return fail(ErrorKind::kUsage,
                "No receiver needs {:g} dBm. Give the sensitivity with its sign, such as -118dBm.",
                radio.sensitivityDbm);
  }
  if (!(radio.clutterMetres >= 0 && radio.clutterMetres <= kMostClutterMetres)) {
    return fail(ErrorKind::kUsage, "Clutter may be from 0 to {:g} m high, and not {:g} m.",
                kMostClutterMetres, radio.clutterMetres);
  }
  if (!(std::abs(radio.losslessDbm()) <= 250))
    return fail(ErrorKind::kUsage, "Power, gains and losses add up to {:g} dBm. Check their units.",
                radio.losslessDbm());
  return {};
}

}  // namespace tellurion
