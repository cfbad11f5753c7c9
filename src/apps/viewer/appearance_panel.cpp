#include "apps/viewer/appearance_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

#include "apps/viewer/controls.h"
#include "apps/viewer/environment/environment_panel.h"
#include "apps/viewer/value_slider.h"
#include "scene/edits.h"
#include "scene/validity.h"

namespace tellurion::viewer {
namespace {

class AppearancePanel : public QWidget {
 public:
  AppearancePanel(Plan& plan, MapView& map, QWidget* aids);

 private:
  void addSection(const char* name);
  QComboBox* addChoice(const char* name, const char* tip, const QStringList& choices, int chosen);
  ValueSlider* addSlider(const char* name, const char* tip, const ValueSlider::Range& range,
                         std::function<void(double)> set);
  void addSwitch(const char* name, const char* tip, bool Picture::*field);

  MapView& map_;
  QFormLayout* form_;
};

AppearancePanel::AppearancePanel(Plan& plan, MapView& map, QWidget* aids)
    : map_(map), form_(new QFormLayout(this)) {
  form_->setContentsMargins(12, 4, 12, 10);
  form_->setVerticalSpacing(8);
  form_->addRow(aids);
  addSection("Light and relief");
  const Picture& now = map.picture();

  form_->addRow("Light", makeLightChoice(plan));
  ValueSlider* azimuth = addSlider(
      "Light azimuth", "Where the hillshade's light stands, clockwise from north", {0, 360, 1, "°"},
      [this](double value) { map_.restyle().lightAzimuth = Degrees(value); });
  azimuth->present(std::fmod(now.lightAzimuth.degrees + 360, 360));
  ValueSlider* elevation =
      addSlider("Light elevation", "Its angle above the horizon", {0, 90, 1, "°"},
                [this](double value) { map_.restyle().lightElevation = Degrees(value); });
  elevation->present(now.lightElevation.degrees);
  ValueSlider* exaggeration = addSlider(
      "Exaggeration", "Stretches heights in the picture. Readings stay true",
      {0.5, 10, 0.1, "×", 0, scene::kMaxExaggeration}, [&plan](double value) {
        plan.apply(editSettings(*plan.scene(),
                                [&](scene::Settings& settings) { settings.exaggeration = value; }),
                   "Change Exaggeration");
      });
  makeDragOneStep(*exaggeration, plan);
  const auto present = [=, &plan] {
    const scene::Settings& settings = plan.scene()->settings;
    for (QWidget* row : {azimuth, elevation}) row->setEnabled(settings.light == Light::kHillshade);
    exaggeration->present(settings.exaggeration);
  };
  present();
  plan.listen(Plan::Topic::kScene, this, present);

  QComboBox* quality = addChoice(
      "Quality", "Filtering and smoothing. It never changes the terrain's detail",
      {"Automatic", "Low", "Medium", "High"}, now.quality ? static_cast<int>(*now.quality) + 1 : 0);
  connect(quality, &QComboBox::currentIndexChanged, this, [this](int index) {
    map_.restyle().quality =
        index == 0 ? std::nullopt : std::optional(static_cast<Quality>(index - 1));
  });

  addSwitch("Drain the sea", "Shows the sea floor", &Picture::drainSea);
  addSection("Data");
  addSwitch("Show unknown ground", "Hatches the voids that were filled from the layer beneath",
            &Picture::showUnknown);
  addSwitch("Show tile levels", "Outlines the tiles and colours them by level",
            &Picture::showLevels);
}

void AppearancePanel::addSection(const char* name) {
  QLabel* label = sectionLabel(name);
  label->setContentsMargins(0, 10, 0, 0);
  form_->addRow(label);
}

QComboBox* AppearancePanel::addChoice(const char* name, const char* tip, const QStringList& choices,
                                      int chosen) {
  auto* box = new QComboBox;
  box->setObjectName(name);
  box->setToolTip(tip);
  box->addItems(choices);
  box->setCurrentIndex(chosen);
  form_->addRow(name, box);
  return box;
}

ValueSlider* AppearancePanel::addSlider(const char* name, const char* tip,
                                        const ValueSlider::Range& range,
                                        std::function<void(double)> set) {
  auto* slider = new ValueSlider(name, range, std::move(set));
  slider->setToolTip(tip);
  form_->addRow(name, slider);
  return slider;
}

void AppearancePanel::addSwitch(const char* name, const char* tip, bool Picture::*field) {
  auto* box = new QCheckBox(name);
  box->setObjectName(name);
  box->setToolTip(tip);
  box->setChecked(map_.picture().*field);
  connect(box, &QCheckBox::toggled, this, [this, field](bool on) { map_.restyle().*field = on; });
  form_->addRow(box);
}

}  // namespace

QWidget* makeAppearancePanel(Plan& plan, MapView& map, QWidget* aids) {
  return scrolling(new AppearancePanel(plan, map, aids));
}

}  // namespace tellurion::viewer
