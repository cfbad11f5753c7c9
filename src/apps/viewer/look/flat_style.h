#pragma once

#include <QStyle>

namespace tellurion::viewer {

// Fusion, with flat buttons and fields in the palette's colours. The caller owns the result.
QStyle* makeFlatStyle();

}  // namespace tellurion::viewer
