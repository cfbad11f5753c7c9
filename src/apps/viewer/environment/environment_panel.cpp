#include "apps/viewer/environment/environment_panel.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QColorDialog>
#include <QFormLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QPixmap>
#include <QPushButton>
#include <QSignalBlocker>
#include <QToolButton>

#include <algorithm>

#include "apps/viewer/controls.h"
#include "apps/viewer/environment/day_controls.h"
#include "apps/viewer/environment/environment_edits.h"
#include "apps/viewer/value_slider.h"
#include "engine/viewed_place.h"
#include "scene/edits.h"
#include "scene/fields.h"

namespace tellurion::viewer {
namespace {

using scene::Environment;
using scene::Field;

constexpr std::array kSections{"Sky", "Clouds", "Wind", "Sea", "Fog", "Weather", "Picture"};

QString textOf(std::string_view text) {
  return QString::fromUtf8(text.data(), std::ssize(text));
}

QString capitalised(const QString& text) {
  return text.left(1).toUpper() + text.mid(1);
}

QString sectionOf(const Field& field) {
  const QString path = textOf(field.path);
  if (path.contains('.')) return capitalised(path.section('.', 0, 0));
  if (path == "haze" || path == "city_lights") return "Sky";
  return path == "rain" || path == "snow" || path.startsWith("lightning") ? "Weather" : "Picture";
}

QString unitOf(const Field& field) {
  for (const auto& [ending, unit] : {std::pair("_m", " m"),
                                     {"_mps", " m/s"},
                                     {"_deg", "°"},
                                     {"_per_min", "/min"},
                                     {"_stops", " EV"}}) {
    if (field.path.ends_with(ending)) return unit;
  }
  return {};
}

ValueSlider::Range rangeOf(const Field& field) {
  const scene::Limits& limits = field.limits;
  const double span = limits.usualMost - limits.usualLeast;
  const double step = field.whole ? 1 : std::pow(10, std::floor(std::log10(span)) - 2);
  return {limits.usualLeast, limits.usualMost, step, unitOf(field), limits.least, limits.most};
}

void change(Plan& plan, const Field& field, const std::optional<scene::FieldValue>& value) {
  Environment environment = environmentNow(plan);
  if (const auto set = setField(environment, field.path, value); !set)
    return plan.onRefusal(set.error());
  const QString part = field.path.find('.') == std::string::npos ? "" : sectionOf(field) + " ";
  setEnvironment(plan, environment, "Change " + part + textOf(field.label));
}

template <class Value>
std::optional<Value> valueOf(const Environment& environment, const Field& field) {
  const auto value = *getField(environment, field.path);
  return value ? std::optional(std::get<Value>(*value)) : std::nullopt;
}

}  // namespace

QComboBox* makeLightChoice(Plan& plan) {
  auto* box = new QComboBox;
  box->setObjectName("Light");
  box->setToolTip("Flat shows the layers' own colours. Sun shows the sky, the sea and the weather");
  box->addItems({"Flat", "Hillshade", "Sun"});
  ignoreWheelUntilFocused(*box);
  const auto present = [box, &plan] {
    const QSignalBlocker quiet(box);
    box->setCurrentIndex(static_cast<int>(plan.scene()->settings.light));
  };
  present();
  plan.listen(Plan::Topic::kScene, box, present);
  QObject::connect(box, &QComboBox::currentIndexChanged, box, [&plan](int index) {
    plan.apply(editSettings(
                   *plan.scene(),
                   [&](scene::Settings& settings) { settings.light = static_cast<Light>(index); }),
               "Change Light");
  });
  return box;
}

EnvironmentPanel::EnvironmentPanel(const Desk& desk) : desk_(desk), form_(new QFormLayout(this)) {
  form_->setContentsMargins(12, 4, 12, 10);
  form_->setVerticalSpacing(6);
  form_->addRow("Light", makeLightChoice(desk.plan));
  addPresets();
  day_ = new DayControls(desk.plan, *form_);
  addKeyframes();
  addFields();
  for (const Plan::Topic topic : {Plan::Topic::kScene, Plan::Topic::kTime})
    desk.plan.listen(topic, this, [this] { present(); });
}

void EnvironmentPanel::addPresets() {
  auto* box = new QComboBox;
  box->setObjectName("Weather");
  box->setToolTip(
      "Sets the haze, wind, clouds, fog and rain, at heights that suit the ground in view");
  box->setPlaceholderText("Choose a preset");
  for (const scene::WeatherPreset& preset : scene::weatherPresets())
    box->addItem(capitalised(textOf(preset.name).replace('-', ' ')));
  box->setMaxVisibleItems(box->count());
  ignoreWheelUntilFocused(*box);
  // The name shows for as long as the weather is what it gave.
  const auto given = std::make_shared<Environment>();
  connect(box, &QComboBox::activated, this, [this, box, given](int index) {
    surveyor_.run([world = desk_.workspace.world(),
                   camera = desk_.map.navigator().camera()] { return reliefInView(world, camera); },
                  [this, box, given, index](scene::Relief relief) {
                    scene::Settings settings{.environment = environmentNow(desk_.plan)};
                    setWeather(settings, scene::weatherPresets()[index], relief);
                    *given = *settings.environment;
                    box->setCurrentIndex(index);
                    setEnvironment(desk_.plan, *given, "Change Weather");
                  });
  });
  presenters_.emplace_back([box, given](const Environment& now) {
    given->skyShift = now.skyShift;
    if (now != *given) box->setCurrentIndex(-1);
  });
  form_->addRow("Weather", box);
}

void EnvironmentPanel::addKeyframes() {
  Plan& plan = desk_.plan;
  // The nearest keyframe before the present one, after it, or with a side of 0 that one itself.
  const auto keyframe = [&plan](int side) {
    std::optional<scene::Time> found;
    for (const scene::Time time : keyframeTimes(plan.scene()->settings)) {
      const double ahead = (time - plan.time()).count();
      const int where = std::abs(ahead) < 1e-3 ? 0 : ahead < 0 ? -1 : 1;
      if (where == side && (side < 0 || !found)) found = time;
    }
    return found;
  };
  const auto goTo = [&plan, keyframe](int side) {
    return [=, &plan] { plan.setTime(keyframe(side).value_or(plan.time())); };
  };
  QToolButton* earlier = iconButton("skip-back", "Go to the keyframe before", goTo(-1));
  QToolButton* later = iconButton("skip-forward", "Go to the keyframe after", goTo(1));
  QToolButton* remove =
      iconButton("trash-2", "Remove this keyframe", [&plan] { removeKeyframe(plan); });
  auto* set = new QPushButton("Set");
  set->setObjectName("Set keyframe");
  set->setToolTip(
      "Keeps the environment as it is at this time. From then on, a change at another time makes a "
      "keyframe there");
  connect(set, &QPushButton::clicked, this, [&plan] { setKeyframe(plan); });
  presenters_.emplace_back([=](const Environment&) {
    earlier->setEnabled(keyframe(-1).has_value());
    remove->setEnabled(keyframe(0).has_value());
    later->setEnabled(keyframe(1).has_value());
  });
  auto* row = new QHBoxLayout;
  row->addWidget(set, 1);
  for (QToolButton* button : {earlier, later, remove}) row->addWidget(button);
  form_->addRow("Keyframe", row);
}

void EnvironmentPanel::addFields() {
  for (const char* section : kSections) {
    QLabel* heading = sectionLabel(section);
    heading->setContentsMargins(0, 10, 0, 0);
    form_->addRow(heading);
    for (const Field& field : scene::environmentFields()) {
      if (field.label.empty() || sectionOf(field) != section) continue;
      if (field.kind == Field::Kind::kNumber) addNumber(field);
      if (field.kind == Field::Kind::kSwitch) addSwitch(field);
      if (field.kind == Field::Kind::kColour) addColour(field);
    }
  }
}

void EnvironmentPanel::addNumber(const Field& field) {
  Plan& plan = desk_.plan;
  auto* slider = new ValueSlider(textOf(field.path), rangeOf(field),
                                 [&plan, &field](double value) { change(plan, field, value); });
  slider->setToolTip(textOf(field.path));
  makeDragOneStep(*slider, plan);
  form_->addRow(textOf(field.label), slider);
  QCheckBox* automatic = nullptr;
  if (field.optional) {
    automatic = new QCheckBox("Automatic");
    automatic->setObjectName(textOf(field.path));
    connect(automatic, &QCheckBox::clicked, this, [&plan, &field](bool on) {
      change(plan, field, on ? std::nullopt : std::optional<scene::FieldValue>(1.0));
    });
    form_->addRow("", automatic);
  }
  presenters_.emplace_back([slider, automatic, &field](const Environment& now) {
    const auto value = valueOf<double>(now, field);
    slider->setEnabled(value.has_value());
    if (value) slider->present(*value);
    if (automatic) automatic->setChecked(!value);
  });
}

void EnvironmentPanel::addSwitch(const Field& field) {
  auto* box = new QCheckBox(textOf(field.label));
  box->setObjectName(textOf(field.path));
  connect(box, &QCheckBox::clicked, this,
          [this, &field](bool on) { change(desk_.plan, field, on); });
  presenters_.emplace_back([box, &field](const Environment& now) {
    box->setChecked(valueOf<bool>(now, field).value_or(false));
  });
  form_->addRow("", box);
}

void EnvironmentPanel::addColour(const Field& field) {
  const auto colourIn = [&field](const Environment& environment) {
    const Rgba colour = valueOf<Rgba>(environment, field).value_or(Rgba());
    return QColor(colour.r, colour.g, colour.b);
  };
  auto* button = new QPushButton;
  button->setObjectName(textOf(field.path));
  connect(button, &QPushButton::clicked, this, [this, colourIn, &field] {
    const QColor chosen = QColorDialog::getColor(colourIn(environmentNow(desk_.plan)), this);
    if (chosen.isValid()) change(desk_.plan, field, chosen.name().toStdString());
  });
  presenters_.emplace_back([button, colourIn](const Environment& now) {
    const QColor colour = colourIn(now);
    if (button->text() == colour.name()) return;
    QPixmap swatch(button->iconSize());
    swatch.fill(colour);
    button->setIcon(swatch);
    button->setText(colour.name());
  });
  form_->addRow(textOf(field.label), button);
}

void EnvironmentPanel::showEvent(QShowEvent* /*event*/) {
  followView();
  present();
}

void EnvironmentPanel::followView() {
  if (!isVisible()) return;
  const LatLon place =
      viewedPlace(desk_.map.navigator().camera(), desk_.workspace.world().body.ellipsoid);
  if (std::exchange(place_, place) != place) day_->present(place);
}

void EnvironmentPanel::present() {
  if (!isVisible()) return;
  day_->present(place_);
  const Environment now = environmentNow(desk_.plan);
  for (const auto& presenter : presenters_) presenter(now);
}

}  // namespace tellurion::viewer
