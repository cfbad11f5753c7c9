#pragma once

#include <QColor>

namespace tellurion::viewer::theme {

// For the plates that lie on the map, which are dark in both themes. Widgets take their colours
// from the palette: PlaceholderText is quiet text, Link the accent, Mid a border, Midlight a faint
// mark, BrightText an error.
inline constexpr QColor kText(228, 231, 236);
inline constexpr QColor kQuietText(150, 158, 170);
inline constexpr QColor kAccent(92, 162, 240);

// Gives the running application its name, icon and look, and the C locale for numbers.
void apply();

bool isLight();
// It takes effect at once, and is remembered.
void setLight(bool light);

}  // namespace tellurion::viewer::theme
