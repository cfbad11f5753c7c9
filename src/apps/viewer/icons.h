#pragma once

#include <QIcon>
#include <QPalette>

#include <string_view>

namespace tellurion::viewer {

// A line icon of data/icons.txt, which scripts/make-icons extends. It is drawn when shown, to the
// pixel, in a colour of the theme of that moment.
QIcon icon(std::string_view name, QPalette::ColorRole colour = QPalette::WindowText);

}  // namespace tellurion::viewer
