#pragma once

#include <QDoubleSpinBox>
#include <QSlider>

#include "apps/viewer/plan.h"

namespace tellurion::viewer {

// A slider, with its number to read or to type.
class ValueSlider : public QWidget {
 public:
  struct Range {
    double least, most, step;  // Of the slider.
    QString unit;
    double leastTyped = least, mostTyped = most;
  };
  // `name` names the slider and the number, for tests and screen readers.
  ValueSlider(const QString& name, const Range& range, std::function<void(double)> onChange);

  // It does not call onChange.
  void present(double value);

 private:
  friend void makeDragOneStep(ValueSlider& slider, Plan& plan);

  double step_;
  QSlider* slider_ = new QSlider(Qt::Horizontal);
  QDoubleSpinBox* number_ = new QDoubleSpinBox;
};

// Of the plan's history.
void makeDragOneStep(QSlider& slider, Plan& plan);
void makeDragOneStep(ValueSlider& slider, Plan& plan);

// In a panel that scrolls, the wheel changes a control only once that has the focus.
void ignoreWheelUntilFocused(QWidget& control);

// A panel that scrolls up and down.
QWidget* scrolling(QWidget* panel);

}  // namespace tellurion::viewer
