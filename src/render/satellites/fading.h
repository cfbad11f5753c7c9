#pragma once

namespace tellurion {

// Of all that is drawn of a satellite whose elements are old.
inline constexpr double kOldOpacity = 0.5;

}  // namespace tellurion
