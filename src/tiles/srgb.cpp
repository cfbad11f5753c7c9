#include "tiles/srgb.h"

#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>

#include <cmath>

namespace tellurion {

const SrgbTables& srgbTables() {
  static const SrgbTables kTables = [] {
    SrgbTables tables{};
    for (int byte = 0; byte < 256; ++byte) {
      const double linear = glm::convertSRGBToLinear(glm::dvec3(byte / 255.0)).x;
      tables.linearFromByte[byte] = static_cast<std::uint16_t>(std::lround(linear * kLinearWhite));
    }
    // The nearest byte, which makes the two tables exact inverses.
    int byte = 0;
    for (int linear = 0; linear <= kLinearWhite; ++linear) {
      if (byte < 255 &&
          2 * linear > tables.linearFromByte[byte] + tables.linearFromByte[byte + 1]) {
        ++byte;
      }
      tables.byteFromLinear[linear] = static_cast<std::uint8_t>(byte);
    }
    return tables;
  }();
  return kTables;
}

}  // namespace tellurion
