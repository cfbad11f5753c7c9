#include "apps/viewer/timeline/time_ruler.h"

#include <QDateTime>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <array>
#include <cmath>

namespace tellurion::viewer {
namespace {

constexpr double kMargin = 20, kGrooveY = 9, kLabelRoom = 84;
constexpr double kHour = 3600, kDay = 24 * kHour;
constexpr double kStepsPerRange = 100;  // Of the arrow keys.

// The least round interval that is no shorter.
double roundInterval(double seconds) {
  constexpr std::array<double, 18> kIntervals{
      1,   2,   5,    10,    15,        30,        60,        120,        300,
      600, 900, 1800, kHour, 2 * kHour, 3 * kHour, 6 * kHour, 12 * kHour, kDay};
  const auto* fitting = std::ranges::lower_bound(kIntervals, seconds);
  return fitting != kIntervals.end() ? *fitting : kDay * std::ceil(seconds / kDay);
}

const char* patternAt(double seconds, double interval) {
  if (interval > 700 * kDay) return "yyyy";
  if (interval > 20 * kDay) return "d MMM yyyy";
  if (std::fmod(seconds, kDay) == 0) return "d MMM";
  return interval < 60 ? "HH:mm:ss" : "HH:mm";
}

}  // namespace

QString clockText(scene::Time time, const char* pattern) {
  const auto milliseconds = std::llround(time.time_since_epoch().count() * 1000);
  return QDateTime::fromMSecsSinceEpoch(milliseconds, Qt::UTC).toString(pattern);
}

TimeRuler::TimeRuler() {
  setObjectName("ruler");
  setAccessibleName("Time");
  setToolTip("Drag to change the time. The bar spans the tracks");
  setFocusPolicy(Qt::TabFocus);
  setMinimumSize(80, 30);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void TimeRuler::present(scene::Period range, std::optional<scene::Period> tracks,
                        scene::Time time) {
  range_ = range;
  tracks_ = tracks;
  time_ = time;
  update();
}

void TimeRuler::setMarks(std::vector<Mark> marks) {
  marks_ = std::move(marks);
  update();
}

double TimeRuler::xOf(scene::Time time) const {
  const double share = (time - range_.start) / (range_.end - range_.start);
  return kMargin + std::clamp(share, 0.0, 1.0) * (width() - 2 * kMargin);
}

void TimeRuler::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  QFont small = font();
  small.setPixelSize(10);
  painter.setFont(small);
  const double span = (range_.end - range_.start).count();
  const double interval = roundInterval(span * kLabelRoom / width());
  for (auto tick = std::llround(std::ceil(range_.start.time_since_epoch().count() / interval));;
       ++tick) {
    const scene::Time at{scene::Seconds(static_cast<double>(tick) * interval)};
    if (at > range_.end) break;
    const double x = std::floor(xOf(at));
    painter.fillRect(QRectF(x, kGrooveY, 1, 7), palette().mid());
    const QString text = clockText(at, patternAt(at.time_since_epoch().count(), interval));
    const double textWidth = painter.fontMetrics().horizontalAdvance(text);
    painter.setPen(palette().placeholderText().color());
    painter.drawText(QPointF(std::max(0.0, std::min(x - textWidth / 2, width() - textWidth)), 27),
                     text);
  }

  for (const bool urgent : {false, true}) {
    double drawn = -1;
    for (const Mark& mark : marks_) {
      const double x = std::floor(xOf(mark.time));
      if (mark.urgent == urgent && std::exchange(drawn, x) != x)
        painter.fillRect(QRectF(x - 1, 0, 2, kGrooveY - 3),
                         urgent ? palette().brightText() : palette().placeholderText());
    }
  }

  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  const auto drawBar = [&](scene::Period period, const QBrush& brush) {
    painter.setBrush(brush);
    painter.drawRoundedRect(
        QRectF(QPointF(xOf(period.start), kGrooveY - 2), QPointF(xOf(period.end), kGrooveY + 2)), 2,
        2);
  };
  drawBar(range_, palette().mid());
  if (tracks_) {
    drawBar(*tracks_, palette().highlight());
    drawBar({tracks_->start, std::clamp(time_, tracks_->start, tracks_->end)}, palette().link());
  }
  painter.setBrush(hasFocus() ? palette().text() : palette().link());
  painter.drawEllipse(QPointF(xOf(time_), kGrooveY), 6, 6);
}

void TimeRuler::mouseMoveEvent(QMouseEvent* event) {
  if (!(event->buttons() & Qt::LeftButton)) return;
  const double share = (event->position().x() - kMargin) / (width() - 2 * kMargin);
  const scene::Seconds offset(std::round(share * (range_.end - range_.start).count()));
  onScrub(std::clamp(range_.start + offset, range_.start, range_.end));
}

void TimeRuler::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right)
    return QWidget::keyPressEvent(event);
  const scene::Seconds step(roundInterval((range_.end - range_.start).count() / kStepsPerRange));
  onScrub(std::clamp(event->key() == Qt::Key_Left ? time_ - step : time_ + step, range_.start,
                     range_.end));
}

}  // namespace tellurion::viewer
