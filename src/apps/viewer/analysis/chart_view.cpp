#include "apps/viewer/analysis/chart_view.h"

#include <QMouseEvent>
#include <QPainter>

#include "apps/viewer/theme.h"
#include "render/typeface.h"

namespace tellurion::viewer {

ChartView::ChartView() {
  setObjectName("chart");
  setAccessibleName("Profile chart");
  setMouseTracking(true);
  setCursor(Qt::CrossCursor);
  setMinimumSize(160, 120);
}

ChartView::~ChartView() = default;

void ChartView::setChart(std::shared_ptr<const Chart> chart) {
  chart_ = std::move(chart);
  drawn_.reset();
  setMark({});
}

void ChartView::setMark(std::optional<double> mark) {
  mark_ = mark;
  update();
}

Result<> ChartView::drawIfStale() {
  const QSize pixels = size() * devicePixelRatio();
  const ChartLook look{
      {pixels.width(), pixels.height()}, devicePixelRatio(), !theme::isLight(), false};
  if (drawn_ && look.size == look_.size && look.dark == look_.dark) return {};
  if (!typeface_) {
    auto opened = Typeface::open();
    if (!opened) return failure(opened);
    typeface_ = std::move(*opened);
  }
  look_ = look;
  drawn_ = drawChart(*chart_, look, *typeface_);
  return {};
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
  if (!chart_) return;
  QPainter painter(this);
  if (const Result<> drawn = drawIfStale(); !drawn) {
    return painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                            QString::fromStdString(drawn.error().message));
  }
  const Image& image = drawn_->image;
  painter.drawImage(rect(), QImage(reinterpret_cast<const uchar*>(image.pixels.data()), image.width,
                                   image.height, QImage::Format_RGBX8888));
  if (!mark_) return;

  const ChartFrame& frame = drawn_->frame;
  const Chart::Sample sample = chart_->sampleAt(*mark_);
  const double x = frame.pixelOf(*mark_, 0).x / look_.scale;
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(palette().color(QPalette::PlaceholderText));
  painter.drawLine(QPointF(x, frame.topLeft.y / look_.scale),
                   QPointF(x, (frame.topLeft.y + frame.size.y) / look_.scale));
  painter.setPen(QPen(Qt::white, 1.5));
  painter.setBrush(theme::kAccent);
  for (const double height : {sample.line, sample.ground}) {
    if (std::isfinite(height))
      painter.drawEllipse(QPointF(x, frame.pixelOf(*mark_, height).y / look_.scale), 4, 4);
  }
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
  if (drawn_) onHover(drawn_->frame.metresAt(event->position().x() * look_.scale));
}

void ChartView::leaveEvent(QEvent* /*event*/) {
  onHover({});
}

}  // namespace tellurion::viewer
