// Values that mean "no data" in a DEM that declares none.
#pragma once

namespace tellurion {

constexpr bool isCustomaryVoid(float value) {
  return value == -32768 || value == -32767 || value == -99999;
}

// It is a void too, unless the DEM has other depths below kTrenchMetres.
inline constexpr float kVoidOrTrench = -9999, kTrenchMetres = -5000;

}  // namespace tellurion
