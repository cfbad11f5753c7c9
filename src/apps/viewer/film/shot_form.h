#pragma once

#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QMenu>

#include "apps/viewer/plan.h"
#include "scene/film.h"

namespace tellurion::viewer {

// The settings of a shot, or of one of its keys.
class ShotForm : public QWidget {
 public:
  explicit ShotForm(Plan& plan);

  // `shot` may be null.
  void present(const scene::Shot* shot, std::optional<std::size_t> key);

  std::function<void(const scene::Shot& changed, const QString& title)> onChange;
  // The ground in the middle of the view, if there is any.
  std::function<std::optional<LatLon>()> middleOfView;

 private:
  using Applies = std::function<bool(const scene::Shot&)>;
  struct Number {
    const char *label, *unit, *tip;
    double least, most;
    int decimals;
    std::function<double(const scene::Shot&)> get;
    std::function<void(scene::Shot&, double)> set;
  };
  struct Row {
    QWidget* field;
    Applies applies;
    std::function<void()> show;
  };

  void addNumber(const Applies& applies, const Number& number);
  void addTiming();
  void addStance();
  // A button whose text is `text` and whose menu `fill` makes.
  void addMenuRow(const QString& label, const std::function<QString()>& text,
                  const std::function<void(QMenu&)>& fill);
  void fillSubjects(QMenu& menu);
  void change(const QString& title, const std::function<void(scene::Shot&)>& edit);

  Plan& plan_;
  QFormLayout* form_ = new QFormLayout(this);
  std::vector<Row> rows_;
  scene::Shot shot_;
  std::optional<std::size_t> key_;
};

// The one item that is selected, or null.
scene::ItemPtr selectedItem(const Plan& plan);

}  // namespace tellurion::viewer
