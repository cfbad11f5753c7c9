#include "apps/viewer/painting.h"

#include <QApplication>

#include <cmath>
#include <cstring>

namespace tellurion::viewer {

QFont plateFont() {
  QFont font = QApplication::font();
  font.setPixelSize(12);
  return font;
}

double widthOf(const QString& text) {
  return std::ceil(QFontMetricsF(plateFont()).horizontalAdvance(text));
}

std::shared_ptr<const Image> painted(QSizeF points, double pixelRatio,
                                     const std::function<void(QPainter&, const QRectF&)>& paint) {
  QImage canvas((points * pixelRatio).toSize(), QImage::Format_ARGB32_Premultiplied);
  canvas.fill(Qt::transparent);
  QPainter painter(&canvas);
  painter.scale(pixelRatio, pixelRatio);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(plateFont());
  painter.setPen(Qt::NoPen);
  painter.setBrush(kPlate);
  paint(painter, QRectF({}, points));
  painter.end();

  canvas.convertTo(QImage::Format_RGBA8888);
  auto image = std::make_shared<Image>(canvas.width(), canvas.height());
  std::memcpy(image->pixels.data(), canvas.constBits(), image->bytes());
  return image;
}

}  // namespace tellurion::viewer
