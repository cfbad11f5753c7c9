#include "apps/viewer/environment/day_controls.h"

#include <QBoxLayout>
#include <QDate>
#include <QHBoxLayout>
#include <QPushButton>
#include <QSignalBlocker>
#include <QTime>

#include "apps/viewer/environment/environment_edits.h"
#include "apps/viewer/value_slider.h"
#include "astro/sun_times.h"
#include "scene/animation.h"

namespace tellurion::viewer {
namespace {

namespace chrono = std::chrono;
using astro::SunEvent;

constexpr int kMinutesInDay = 24 * 60;

QDate unixEpoch() {
  return {1970, 1, 1};
}

int minuteOfDay(LatLon place, scene::Time time) {
  // Half a second keeps a time that was set by the minute from showing as the one before.
  const auto local = floor<chrono::minutes>(time + astro::solarOffset(place) + scene::Seconds(0.5));
  return static_cast<int>((local - floor<chrono::days>(local)).count());
}

QString minuteText(int minute) {
  return QTime(minute / 60, minute % 60).toString("HH:mm");
}

QHBoxLayout* rowOf(QWidget* wide, QWidget* narrow) {
  auto* row = new QHBoxLayout;
  row->addWidget(wide, 1);
  row->addWidget(narrow);
  return row;
}

}  // namespace

DayControls::DayControls(Plan& plan, QFormLayout& form)
    : QObject(form.parentWidget()), plan_(plan) {
  date_->setObjectName("Date");
  date_->setDisplayFormat("yyyy-MM-dd");
  date_->setKeyboardTracking(false);
  minutes_->setObjectName("Time of day");
  minutes_->setAccessibleName("Time of day");
  minutes_->setToolTip("Mean solar time at the place in view, not that of its time zone");
  minutes_->setRange(0, kMinutesInDay - 1);
  minutes_->setPageStep(60);
  makeDragOneStep(*minutes_, plan);
  ignoreWheelUntilFocused(*date_);
  ignoreWheelUntilFocused(*minutes_);
  clock_->setMinimumWidth(clock_->fontMetrics().horizontalAdvance("00:00"));
  sunTimes_->setObjectName("Sun times");
  sunTimes_->setForegroundRole(QPalette::PlaceholderText);
  skyOnly_->setObjectName(skyOnly_->text());
  skyOnly_->setToolTip("Leaves the clock, and so all that moves, where it is");
  auto* now = new QPushButton("Now");
  now->setObjectName("Sky now");

  connect(date_, &QDateEdit::dateChanged, this, &DayControls::setLocalTime);
  connect(minutes_, &QSlider::valueChanged, this, &DayControls::setLocalTime);
  connect(now, &QPushButton::clicked, this,
          [this] { setSkyTime(floor<chrono::seconds>(chrono::system_clock::now())); });
  form.addRow("Date", rowOf(date_, now));
  form.addRow("Solar time", rowOf(minutes_, clock_));
  form.addRow("", sunTimes_);
  form.addRow("", skyOnly_);
}

scene::Time DayControls::skyTime() const {
  return plan_.time() + environmentNow(plan_).skyShift;
}

void DayControls::setSkyTime(scene::Time time) {
  scene::Environment environment = environmentNow(plan_);
  if (skyOnly_->isChecked()) {
    environment.skyShift = time - plan_.time();
  } else {
    plan_.setTime(time - environment.skyShift);
    environment = environmentNow(plan_);
  }
  setEnvironment(plan_, environment, skyOnly_->isChecked() ? "Move the Sky" : "Change Light");
}

void DayControls::setLocalTime() {
  const chrono::sys_days day{chrono::days(unixEpoch().daysTo(date_->date()))};
  setSkyTime(day + chrono::minutes(minutes_->value()) - astro::solarOffset(place_));
}

void DayControls::present(LatLon place) {
  place_ = place;
  const bool shifted = environmentNow(plan_).skyShift != scene::Seconds(0) ||
                       findChannel(plan_.scene()->settings.animation, "sky_shift_s");
  if (shifted && !shifted_) skyOnly_->setChecked(true);
  shifted_ = shifted;

  const QSignalBlocker quietDate(date_), quietMinutes(minutes_);
  const scene::Time time = skyTime();
  const chrono::sys_days day = astro::solarDayOf(place, time + scene::Seconds(0.5));
  const QDate date = unixEpoch().addDays(day.time_since_epoch().count());
  if (date_->date() != date) date_->setDate(date);
  minutes_->setValue(minuteOfDay(place, time));
  clock_->setText(minuteText(minutes_->value()));
  presentSunTimes(day);
}

void DayControls::presentSunTimes(chrono::sys_days day) {
  QStringList parts;
  for (const auto& [event, name] :
       {std::pair(SunEvent::kSunrise, "Sunrise "), std::pair(SunEvent::kSunset, "Sunset ")}) {
    if (const auto time = timeOf(event, place_, day))
      parts += name + minuteText(minuteOfDay(place_, *time));
  }
  if (parts.empty()) {
    const bool up = astro::sunElevation(place_, *timeOf(SunEvent::kNoon, place_, day)).degrees > 0;
    parts += up ? "The Sun does not set" : "The Sun does not rise";
  }
  sunTimes_->setText(parts.join("   "));
}

}  // namespace tellurion::viewer
