// Images for the renderer to lay over the map. Lengths are in the display's points.
#pragma once

#include <QPainter>

#include <functional>
#include <memory>

#include "tiles/raster.h"

namespace tellurion::viewer {

inline constexpr QColor kPlate(18, 21, 26, 190);

QFont plateFont();
double widthOf(const QString& text);

// The painter starts with the plates' font and brush, and no pen.
std::shared_ptr<const Image> painted(QSizeF points, double pixelRatio,
                                     const std::function<void(QPainter&, const QRectF&)>& paint);

}  // namespace tellurion::viewer
