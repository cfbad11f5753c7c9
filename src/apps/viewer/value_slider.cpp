#include "apps/viewer/value_slider.h"

#include <QAbstractSpinBox>
#include <QBoxLayout>
#include <QEvent>
#include <QFrame>
#include <QHBoxLayout>
#include <QScrollArea>
#include <QSignalBlocker>
#include <QStyle>

#include <algorithm>
#include <cmath>

namespace tellurion::viewer {
namespace {

class WheelGuard : public QObject {
 public:
  using QObject::QObject;

 private:
  bool eventFilter(QObject* control, QEvent* event) override {
    if (event->type() != QEvent::Wheel || static_cast<QWidget*>(control)->hasFocus()) return false;
    event->ignore();
    return true;
  }
};

}  // namespace

ValueSlider::ValueSlider(const QString& name, const Range& range,
                         std::function<void(double)> onChange)
    : step_(range.step) {
  for (QWidget* part : std::initializer_list<QWidget*>{slider_, number_}) {
    part->setObjectName(name);
    part->setAccessibleName(name);
    ignoreWheelUntilFocused(*part);
  }
  slider_->setMinimumWidth(70);
  slider_->setRange(qRound(range.least / step_), qRound(range.most / step_));
  number_->setDecimals(std::max(0, qRound(-std::log10(step_))));
  number_->setRange(range.leastTyped, range.mostTyped);
  number_->setSingleStep(step_);
  number_->setSuffix(range.unit);
  number_->setButtonSymbols(QAbstractSpinBox::NoButtons);
  number_->setKeyboardTracking(false);
  number_->setAlignment(Qt::AlignRight);
  number_->setFixedWidth(fontMetrics().horizontalAdvance("000.0 m/s") + 12);
  connect(slider_, &QSlider::valueChanged, this,
          [this](int steps) { number_->setValue(steps * step_); });
  connect(number_, &QDoubleSpinBox::valueChanged, this,
          [this, changed = std::move(onChange)](double value) {
            present(value);
            changed(value);
          });
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->addWidget(slider_, 1);
  row->addWidget(number_);
}

void ValueSlider::present(double value) {
  const QSignalBlocker quietSlider(slider_), quietNumber(number_);
  slider_->setValue(
      qRound(std::clamp<double>(value / step_, slider_->minimum(), slider_->maximum())));
  // Setting it afresh at each tick of the clock would wipe out what is being typed.
  if (std::abs(number_->value() - value) > std::pow(10.0, -number_->decimals()) / 2)
    number_->setValue(value);
}

void makeDragOneStep(QSlider& slider, Plan& plan) {
  QObject::connect(&slider, &QSlider::sliderPressed, &slider, [&plan] { plan.beginStep(); });
  QObject::connect(&slider, &QSlider::sliderReleased, &slider, [&plan] { plan.endStep(); });
}

void makeDragOneStep(ValueSlider& slider, Plan& plan) {
  makeDragOneStep(*slider.slider_, plan);
}

void ignoreWheelUntilFocused(QWidget& control) {
  control.setFocusPolicy(Qt::StrongFocus);
  control.installEventFilter(new WheelGuard(&control));
}

QWidget* scrolling(QWidget* panel) {
  auto* scroller = new QScrollArea;
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setWidgetResizable(true);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller->setWidget(panel);
  scroller->setMinimumWidth(panel->minimumSizeHint().width() +
                            panel->style()->pixelMetric(QStyle::PM_ScrollBarExtent));
  return scroller;
}

}  // namespace tellurion::viewer
