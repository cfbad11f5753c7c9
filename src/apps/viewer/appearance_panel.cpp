#include "apps/viewer/appearance_panel.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QScrollArea>
#include <QSlider>

#include "apps/viewer/controls.h"

namespace tellurion::viewer {
namespace {

struct Range {
  double least, most, step;
  const char* unit;
};

class AppearancePanel : public QWidget {
 public:
  AppearancePanel(MapView& map, QWidget* aids);

 private:
  void addSection(const char* name);
  QComboBox* addChoice(const char* name, const char* tip, const QStringList& choices, int chosen);
  QWidget* addSlider(const char* name, const char* tip, Range range, double value,
                     const std::function<void(Picture&, double)>& set);
  void addSwitch(const char* name, const char* tip, bool Picture::*field);

  MapView& map_;
  QFormLayout* form_;
};

AppearancePanel::AppearancePanel(MapView& map, QWidget* aids)
    : map_(map), form_(new QFormLayout(this)) {
  form_->setContentsMargins(12, 4, 12, 10);
  form_->setVerticalSpacing(8);
  form_->addRow(aids);
  addSection("Light and relief");
  const Picture& now = map.picture();

  QComboBox* light = addChoice("Light", "Flat shows the layers' own colours", {"Flat", "Hillshade"},
                               static_cast<int>(now.light));
  QWidget* azimuth = addSlider("Light azimuth", "Where the light stands, clockwise from north",
                               {0, 360, 1, "°"}, std::fmod(now.lightAzimuth.degrees + 360, 360),
                               [](Picture& p, double value) { p.lightAzimuth = Degrees(value); });
  QWidget* elevation =
      addSlider("Light elevation", "The light's angle above the horizon", {0, 90, 1, "°"},
                now.lightElevation.degrees,
                [](Picture& p, double value) { p.lightElevation = Degrees(value); });
  const auto enableSliders = [=, this] {
    for (QWidget* row : {azimuth, elevation}) row->setEnabled(map_.picture().light != Light::kFlat);
  };
  enableSliders();
  connect(light, &QComboBox::currentIndexChanged, this, [=, this](int index) {
    map_.restyle().light = static_cast<Light>(index);
    enableSliders();
  });

  addSlider("Exaggeration", "Stretches heights in the picture. Readings stay true",
            {0.5, 10, 0.1, "×"}, now.exaggeration,
            [](Picture& p, double value) { p.exaggeration = value; });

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

QWidget* AppearancePanel::addSlider(const char* name, const char* tip, Range range, double value,
                                    const std::function<void(Picture&, double)>& set) {
  auto* slider = new QSlider(Qt::Horizontal);
  slider->setObjectName(name);
  slider->setAccessibleName(name);
  slider->setMinimumWidth(80);
  // The command line may have asked for more than the slider would offer.
  slider->setRange(qRound(std::min(range.least, value) / range.step),
                   qRound(std::max(range.most, value) / range.step));
  slider->setValue(qRound(value / range.step));

  auto* number = new QLabel(QString::number(value) + range.unit);
  number->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  number->setMinimumWidth(fontMetrics().horizontalAdvance("00.0×"));
  connect(slider, &QSlider::valueChanged, this, [=, this](int steps) {
    number->setText(QString::number(steps * range.step) + range.unit);
    set(map_.restyle(), steps * range.step);
  });

  auto* row = new QWidget;
  row->setToolTip(tip);
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins({});
  layout->addWidget(slider, 1);
  layout->addWidget(number);
  form_->addRow(name, row);
  return row;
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

QWidget* makeAppearancePanel(MapView& map, QWidget* aids) {
  auto* scroller = new QScrollArea;
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setWidgetResizable(true);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller->setWidget(new AppearancePanel(map, aids));
  scroller->setMinimumWidth(scroller->widget()->minimumSizeHint().width());
  return scroller;
}

}  // namespace tellurion::viewer
