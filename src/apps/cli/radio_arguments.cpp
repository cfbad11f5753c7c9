#include "apps/cli/radio_arguments.h"

#include "analysis/radio/radio_units.h"
#include "apps/cli/text_output.h"
#include "base/text.h"
#include "engine/analysis/radio_text.h"
#include "engine/quantities.h"

namespace tellurion {
namespace {

Result<Polarisation> parsePolarisation(std::string_view text) {
  const std::string lower = lowerCase(text);
  if (lower == "vertical" || lower == "v") return Polarisation::kVertical;
  if (lower == "horizontal" || lower == "h") return Polarisation::kHorizontal;
  return fail(ErrorKind::kUsage, "'{}' is not a polarisation. Give vertical or horizontal.", text);
}

// The power and the sensitivity that are usual nearest to it, with plain antennas.
Radio plainRadioAt(double megahertz) {
  const Radio usual = std::ranges::min(radioPresets(), {}, [&](const RadioPreset& preset) {
                        return std::abs(std::log(preset.radio.megahertz / megahertz));
                      }).radio;
  return {.powerDbm = usual.powerDbm, .sensitivityDbm = usual.sensitivityDbm};
}

}  // namespace

void RadioArguments::declare(Options& options) {
  options.heading("Radio");
  options.value("--radio", "PRESET", preset_, radioPreset,
                "2m (default), 70cm, lora, lora915, wifi or wifi5. The options below override it");
  options.value("--frequency", "MHZ", megahertz_, parseMegahertz, "Or with a unit, as in 2.4GHz");
  options.value("--power", "POWER", power_, parsePowerDbm,
                "The transmitter's, as in 5W, 100mW or 14dBm");
  options.value("--gain", "DBI", gain_, parseGainDbi,
                "Of the transmitter's antenna, or end in dBd");
  options.value("--target-gain", "DBI", targetGain_, parseGainDbi,
                "Of the receiver's antenna, likewise");
  options.value("--loss", "DB", loss_, parseDecibels,
                "In cables and the like, at both ends together");
  options.value("--sensitivity", "DBM", sensitivity_, parseSensitivityDbm,
                "The receiver's, as in -118 or 0.25uV");
  options.value("--clutter", "LENGTH", clutter_, parseLength,
                "The height of trees or buildings on all land (default 0)");
  options.value("--polarisation,--polarization", "vertical|horizontal", polarisation_,
                parsePolarisation, "Of both antennas (default vertical)");
  options.note(
      "The observer is the transmitter, and the target the receiver. Refraction is radio's by "
      "default.");
}

bool RadioArguments::given() const {
  return preset_ || megahertz_ || power_ || gain_ || targetGain_ || loss_ || sensitivity_ ||
         clutter_ || polarisation_;
}

Result<Radio> RadioArguments::radio() const {
  Radio radio = preset_      ? *preset_
                : megahertz_ ? plainRadioAt(*megahertz_)
                             : radioPresets().front().radio;
  radio = {megahertz_.value_or(radio.megahertz),   power_.value_or(radio.powerDbm),
           gain_.value_or(radio.transmitGainDbi),  targetGain_.value_or(radio.receiveGainDbi),
           loss_.value_or(radio.lossDb),           sensitivity_.value_or(radio.sensitivityDbm),
           clutter_.value_or(radio.clutterMetres), polarisation_.value_or(radio.polarisation)};
  return checkRadio(radio).map([&] { return radio; });
}

Json jsonOf(const Radio& radio) {
  return Json::object(
      {{"frequency_mhz", Json::precise(radio.megahertz)},
       {"polarisation", radio.polarisation == Polarisation::kVertical ? "vertical" : "horizontal"},
       {"power_dbm", radio.powerDbm},
       {"gain_dbi", radio.transmitGainDbi},
       {"target_gain_dbi", radio.receiveGainDbi},
       {"loss_db", radio.lossDb},
       {"sensitivity_dbm", radio.sensitivityDbm},
       {"clutter_m", radio.clutterMetres}});
}

std::string linesOf(const Radio& radio) {
  return labelledLine("radio", textOf(radio)) +
         labelledLine("sensitivity", fmt::format("{:.4g} dBm", radio.sensitivityDbm)) +
         labelledLine("clutter", radio.clutterMetres > 0
                                     ? fmt::format("{:g} m high on all land", radio.clutterMetres)
                                     : "none");
}

}  // namespace tellurion
