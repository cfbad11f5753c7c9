// The level that one transmitter gives at each cell's centre.
#pragma once

#include <functional>

#include "analysis/field.h"
#include "analysis/lattice.h"
#include "analysis/radio/path_shape.h"
#include "analysis/radio/radio.h"
#include "analysis/relief.h"

namespace tellurion {

// Where the path crosses unknown ground.
inline constexpr float kUnknownLevel = -std::numeric_limits<float>::infinity();
// No level is lower. A receiver under the ground has it.
inline constexpr float kNoSignalDbm = -300;

struct SignalRequest {
  PathShape::End transmitter;
  // Receivers stand this far above the ground, unless they are at an altitude.
  double receiverMetres = 2;
  std::optional<Lattice<double>> receiverAltitudes;  // Above sea level, over the field's window.
  Radio radio;
  double refraction = kRadioRefraction;
  int threads = 1;
  std::function<void(double share)> advanced;  // Any thread tells it of each share of the work.
};

// In dBm over the field's window, rounded to sixteenths so that files of them pack well. It is NaN
// outside the field and on voids. `relief` holds that window. Fails only if it is stopped.
[[nodiscard]] Result<Raster<float>> computeSignal(const Relief& relief, const PlacedField& placed,
                                                  const SignalRequest& request,
                                                  const std::stop_token& stop = {});

}  // namespace tellurion
