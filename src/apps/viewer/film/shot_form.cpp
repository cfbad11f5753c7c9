#include "apps/viewer/film/shot_form.h"

#include <QCheckBox>
#include <QPushButton>
#include <QSignalBlocker>

#include "apps/viewer/controls.h"
#include "apps/viewer/film/key_edits.h"
#include "apps/viewer/timeline/time_ruler.h"
#include "engine/film/shots.h"

namespace tellurion::viewer {
namespace {

using scene::Shot;
using Kind = Shot::Kind;

const double kLongest = scene::kLongestFilm.count();

}  // namespace

scene::ItemPtr selectedItem(const Plan& plan) {
  const scene::IdSet& selection = *plan.selection();
  return selection.size() == 1 ? findItem(*plan.scene(), *selection.begin()) : nullptr;
}

ShotForm::ShotForm(Plan& plan) : plan_(plan) {
  form_->setContentsMargins({});
  form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  const auto ofKey = [this](const Shot&) { return key_.has_value(); };
  addNumber(ofKey, {"Time", " s", "Since the shot's start. Later keys move with it", 0, kLongest, 1,
                    [this](const Shot& shot) { return shot.keys[*key_].at.count(); },
                    [this](Shot& shot, double at) { retimeKey(shot, *key_, scene::Seconds(at)); }});
  addNumber(ofKey, {"Field of view", "°", "Horizontal", 0.1, 170, 1,
                    [this](const Shot& shot) { return shot.keys[*key_].camera.fov.degrees; },
                    [this](Shot& shot, double fov) { shot.keys[*key_].camera.fov.degrees = fov; }});
  addNumber(ofKey, {"Roll", "°", "Positive lowers the right side", -180, 180, 0,
                    [this](const Shot& shot) { return shot.keys[*key_].camera.roll.degrees; },
                    [this](Shot& shot, double by) { shot.keys[*key_].camera.roll.degrees = by; }});
  addTiming();
  addStance();

  auto* eased = new QCheckBox("Start and end gently");
  eased->setObjectName("film Eased");
  form_->addRow("", eased);
  connect(eased, &QCheckBox::clicked, this,
          [this](bool on) { change("Change Shot", [on](Shot& shot) { shot.eased = on; }); });
  rows_.push_back({eased,
                   [this](const Shot& shot) {
                     return !key_ && (shot.kind == Kind::kPath || shot.kind == Kind::kOrbit);
                   },
                   [this, eased] { eased->setChecked(shot_.eased); }});
}

void ShotForm::addTiming() {
  const auto ofShot = [this](const Shot&) { return !key_; };
  addNumber(ofShot, {"Length", " s", "Keys move in proportion", 0.1, kLongest, 1,
                     [](const Shot& shot) { return lengthOf(shot).count(); },
                     [](Shot& shot, double to) { shot = withLength(shot, scene::Seconds(to)); }});
  addMenuRow(
      "Clock",
      [this] { return shot_.start ? clockText(*shot_.start, "yyyy-MM-dd HH:mm:ss") : "Runs on"; },
      [this](QMenu& menu) {
        const auto startAt = [this](std::optional<scene::Time> time) {
          return
              [this, time] { change("Set Shot's Clock", [&](Shot& shot) { shot.start = time; }); };
        };
        addCommand(menu, "Start at the &Timeline's Time", {}, startAt(plan_.time()));
        addCommand(menu, "&Run On from the Shot Before", {}, startAt(std::nullopt));
      });
  addNumber(ofShot, {"Speed", "×", "How many times faster than life the clock runs", -1e7, 1e7, 2,
                     [](const Shot& shot) { return shot.rate; },
                     [](Shot& shot, double rate) { shot.rate = rate; }});
}

void ShotForm::addStance() {
  addMenuRow(
      "Looks at",
      [this]() -> QString {
        if (const auto item = findItem(*plan_.scene(), shot_.item))
          return item->name.empty() ? "An unnamed item" : QString::fromStdString(item->name);
        if (!shot_.place) return shot_.item ? "A deleted item" : "Where the keys look";
        const LatLon place = shot_.place->place;
        return QString::asprintf("%.4f, %.4f", place.lat.degrees, place.lon.degrees);
      },
      [this](QMenu& menu) { fillSubjects(menu); });
  const auto circling = [](const Shot& shot) { return !shot.hasKeys(); };
  const auto angle = [this](const Applies& applies, Number number, Degrees Shot::*member) {
    number.get = [member](const Shot& shot) { return (shot.*member).degrees; };
    number.set = [member](Shot& shot, double degrees) { shot.*member = Degrees(degrees); };
    addNumber(applies, number);
  };
  addNumber(circling, {"Range", " m", "From the subject", 1, 1e9, 0,
                       [](const Shot& shot) { return shot.rangeMetres; },
                       [](Shot& shot, double metres) { shot.rangeMetres = metres; }});
  angle(circling,
        {"Heading", "°", "An orbit's at its start. A chase's from the course: 0 is from behind",
         -360, 360, 0},
        &Shot::heading);
  angle(circling, {"Pitch", "°", "Negative looks down", -90, 90, 0}, &Shot::pitch);
  angle(circling, {"Field of view", "°", "Horizontal", 0.1, 170, 1}, &Shot::fov);
  angle([](const Shot& shot) { return shot.kind == Kind::kOrbit; },
        {"Sweep", "°", "Positive goes clockwise", -36'000, 36'000, 0}, &Shot::sweep);
  addNumber([](const Shot& shot) { return shot.kind == Kind::kChase; },
            {"Smoothing", " s", "How long the camera takes over a sudden turn", 0, 60, 1,
             [](const Shot& shot) { return shot.smoothing.count(); },
             [](Shot& shot, double time) { shot.smoothing = scene::Seconds(time); }});
}

void ShotForm::fillSubjects(QMenu& menu) {
  const auto offer = [&](const char* name, bool enabled, scene::Id item,
                         std::optional<scene::Position> place) {
    addCommand(menu, name, {}, [=, this] {
      change("Change Shot's Subject", [&](Shot& shot) {
        shot.item = item;
        shot.place = place;
      });
    })->setEnabled(enabled);
  };
  const auto item = selectedItem(plan_);
  const auto middle = middleOfView();
  offer("The &Selected Item", item != nullptr, item ? item->id : scene::Id(), {});
  offer("The &Middle of This View", middle.has_value(), {},
        scene::Position{middle.value_or(LatLon())});
  if (shot_.hasKeys()) offer("Where the &Keys Look", true, {}, {});
}

void ShotForm::addNumber(const Applies& applies, const Number& number) {
  auto* box = new QDoubleSpinBox;
  box->setObjectName(QString("film ") + number.label);
  box->setDecimals(number.decimals);
  box->setRange(number.least, number.most);
  box->setSuffix(number.unit);
  box->setToolTip(number.tip);
  box->setKeyboardTracking(false);
  form_->addRow(number.label, box);
  connect(box, &QDoubleSpinBox::valueChanged, this, [this, number](double value) {
    change(key_ ? "Change Key" : "Change Shot", [&](Shot& shot) { number.set(shot, value); });
  });
  rows_.push_back({box, applies, [this, box, get = number.get] { box->setValue(get(shot_)); }});
}

void ShotForm::addMenuRow(const QString& label, const std::function<QString()>& text,
                          const std::function<void(QMenu&)>& fill) {
  auto* button = new QPushButton;
  button->setObjectName("film " + label);
  button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  auto* owner = new QMenu(button);
  button->setMenu(addLiveMenu(*owner, label, fill));
  form_->addRow(label, button);
  rows_.push_back({button, [this](const Shot&) { return !key_; },
                   [button, text] { button->setText(plainMenuText(text())); }});
}

void ShotForm::present(const Shot* shot, std::optional<std::size_t> key) {
  shot_ = shot ? *shot : Shot();
  key_ = key;
  for (const Row& row : rows_) {
    const bool shown = shot && row.applies(shot_);
    // A field that loses the focus as it is hidden would enter its text into the wrong shot.
    const QSignalBlocker quiet(row.field);
    form_->setRowVisible(row.field, shown);
    if (shown) row.show();
  }
}

void ShotForm::change(const QString& title, const std::function<void(Shot&)>& edit) {
  Shot changed = shot_;
  edit(changed);
  onChange(changed, title);
}

}  // namespace tellurion::viewer
