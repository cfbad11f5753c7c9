#include "apps/viewer/icons.h"

#include <QApplication>
#include <QFile>
#include <QHash>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

#include "base/system.h"

namespace tellurion::viewer {
namespace {

const QHash<QString, QString>& elementsByName() {
  static const QHash<QString, QString> kElements = [] {
    QHash<QString, QString> elements;
    QFile file(dataDirectory() / "icons.txt");
    file.open(QFile::ReadOnly);
    for (const QString& line : QString(file.readAll()).split('\n')) {
      elements.insert(line.section(' ', 0, 0), line.section(' ', 1));
    }
    return elements;
  }();
  return kElements;
}

class LineIcon : public QIconEngine {
 public:
  LineIcon(QString name, QPalette::ColorRole role) : name_(std::move(name)), role_(role) {}

  QIconEngine* clone() const override { return new LineIcon(name_, role_); }

  void paint(QPainter* painter, const QRect& box, QIcon::Mode mode, QIcon::State state) override {
    const int side = std::min(box.width(), box.height());
    QRect square(0, 0, side, side);
    square.moveCenter(box.center());
    painter->drawPixmap(square,
                        pixmap(square.size() * painter->device()->devicePixelRatio(), mode, state));
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
    const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
    const QString colour = QApplication::palette().color(group, role_).name();
    const int side = std::min(size.width(), size.height());
    const QString key = name_ + colour + QString::number(side);
    QPixmap pixmap;
    if (side <= 0 || QPixmapCache::find(key, &pixmap)) return pixmap;

    const QString svg =
        R"(<svg viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-width="1.8" )"
        R"(stroke-linecap="round" stroke-linejoin="round">)" +
        elementsByName().value(name_) + "</svg>";
    pixmap = QPixmap(side, side);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    QSvgRenderer(QString(svg).replace("currentColor", colour).toUtf8()).render(&painter);
    painter.end();
    QPixmapCache::insert(key, pixmap);
    return pixmap;
  }

 private:
  QString name_;
  QPalette::ColorRole role_;
};

}  // namespace

QIcon icon(std::string_view name, QPalette::ColorRole colour) {
  const QString key = QString::fromUtf8(name.data(), std::ssize(name));
  if (!elementsByName().contains(key)) qWarning("data/icons.txt has no icon %s", qPrintable(key));
  return QIcon(new LineIcon(key, colour));
}

}  // namespace tellurion::viewer
