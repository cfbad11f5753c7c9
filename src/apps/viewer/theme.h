#pragma once

#include <QColor>

namespace tellurion::viewer::theme {

inline constexpr QColor kText(228, 231, 236);
inline constexpr QColor kQuietText(150, 158, 170);
inline constexpr QColor kAccent(92, 162, 240);

// Gives the running application its name, icon and look, and the C locale for numbers.
void apply();

}  // namespace tellurion::viewer::theme
