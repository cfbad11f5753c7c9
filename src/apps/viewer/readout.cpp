#include "apps/viewer/readout.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"
#include "apps/viewer/preferences.h"
#include "apps/viewer/readout_text.h"
#include "astro/celestial_body.h"
#include "engine/staged_surface.h"

namespace tellurion::viewer {
namespace {

QLabel* addField(QBoxLayout& row, const char* name, const char* tip) {
  auto* label = new QLabel;
  label->setObjectName(name);
  label->setTextFormat(Qt::PlainText);
  label->setToolTip(tip);
  row.addWidget(label);
  return label;
}

QIcon pointerIcon(bool cursor) {
  return icon(cursor ? "mouse-pointer-2" : "crosshair", QPalette::PlaceholderText);
}

}  // namespace

Readout::Readout(const MapView& map, const World& world, WarningSink warn)
    : map_(map), layers_(world.layers), warn_(std::move(warn)), position_(new QToolButton) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(6, 0, 0, 0);
  row->setSpacing(0);
  position_->setObjectName("position");
  position_->setToolTip(
      "Under the cursor, or else at the centre of the map. Click to choose its form");
  position_->setIcon(pointerIcon(false));
  position_->setAutoRaise(true);
  position_->setIconSize({14, 14});
  position_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  position_->setPopupMode(QToolButton::InstantPopup);
  position_->setMenu(makeFormMenu());
  row->addWidget(position_);
  QToolButton* copy = iconButton("copy", "Copy this position", [this] { copyPosition(); });
  copy->setIconSize({14, 14});
  row->addWidget(copy);
  height_ = addField(*row, "height", "Read from the data itself, at any zoom");
  source_ = addField(*row, "quiet", "Where the height comes from");
  source_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  row->setStretchFactor(source_, 1);
  eye_ = addField(*row, "eye", "The camera, over the ground as it is drawn");
  // Long text must not widen the window.
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

QMenu* Readout::makeFormMenu() {
  auto* menu = new QMenu(this);
  auto* group = new QActionGroup(menu);
  const QString remembered = preferences().value("positions").toString();
  for (const PositionForm form : kPositionForms) {
    const QString name = QString::fromStdString(std::string(nameOf(form)));
    if (name == remembered) form_ = form;
    group
        ->addAction(addCommand(*menu, name, {},
                               [this, form, name] {
                                 form_ = form;
                                 preferences().setValue("positions", name);
                                 present(shown_);
                                 onFormChange();
                               }))
        ->setCheckable(true);
  }
  group->actions().at(static_cast<int>(form_))->setChecked(true);
  return menu;
}

QString Readout::textOf(LatLon place) const {
  // The grids are the Earth's.
  const bool applies = map_.navigator().stage().body.isEarth() || form_ < PositionForm::kMgrs;
  const auto text = positionText(place, applies ? form_ : PositionForm::kDecimal);
  return QString::fromStdString(text ? *text
                                     : positionText(place, PositionForm::kDecimal).value_or(""));
}

void Readout::copyPosition() {
  if (shown_) QApplication::clipboard()->setText(textOf(shown_->place));
}

void Readout::setWorld(const World& world) {
  layers_ = world.layers;
  asked_.reset();
  present(std::nullopt);
}

void Readout::setCursorPixel(std::optional<glm::dvec2> pixel) {
  if (cursor_.has_value() != pixel.has_value()) position_->setIcon(pointerIcon(pixel.has_value()));
  cursor_ = pixel;
  refresh();
}

void Readout::refresh() {
  const FrameReport& frame = map_.lastFrame();
  if (!frame.surface || !map_.navigator().stage().surface) return;
  if (layers_ != map_.world().layers) setWorld(map_.world());
  eye_->setText(QString::fromStdString(eyeText(frame.camera, map_.navigator().stage())));

  const Stage& stage = map_.navigator().stage();
  const Ray ray = frame.surface->view().rayThrough(cursor_.value_or(stage.centre()));
  // A body that is a mere point has no place under the pointer.
  const bool speck = frame.surface->view().pixelMetres(frame.camera.position.height.metres) >
                     stage.body.ellipsoid.equatorialRadius;
  const auto hit = speck ? std::nullopt
                         : StagedSurface(frame.surface, frame.stage, stage.body, stage.exaggeration)
                               .nearest(ray, frame.surface->cast(ray));
  if (hit && hit->item) {
    worker_.dropWaitingJobs();
    asked_ = hit->place;
    return present(Reading{hit->place, {}, hit->name.empty() ? "A model" : hit->name, hit->height});
  }
  if (hit && hit->place == asked_) return;
  worker_.dropWaitingJobs();
  if (!hit) {
    asked_.reset();
    present(std::nullopt);
    return;
  }
  const LatLon place = hit->place;
  asked_ = place;
  worker_.run([layers = layers_, place] { return layers->ground(place); },
              [this, layers = layers_, place](const Result<std::optional<GroundSample>>& ground) {
                if (!asked_ || layers != layers_) return;
                if (const auto now = reading(); now && !now->model.empty()) return;
                if (!ground) warn_(ground.error().message);
                present(Reading{place, ground.value_or(std::nullopt)});
              });
}

std::optional<Readout::Reading> Readout::reading() const {
  return shown_ && shown_->place == asked_ ? shown_ : std::nullopt;
}

void Readout::present(const std::optional<Reading>& reading) {
  shown_ = reading;
  const Stage& stage = map_.navigator().stage();
  const QString body =
      stage.body.isEarth() ? "" : plainMenuText(QString::fromStdString(stage.body.name)) + " ";
  position_->setText(" " + (reading ? body + textOf(reading->place) : "No ground"));
  if (const astro::CelestialBody* own = stage.celestial(); own && !own->solid) {
    height_->setText(reading ? "No solid ground" : "");
    return source_->clear();
  }
  if (reading && !reading->model.empty()) {
    height_->setText(
        QString::fromStdString(heightText(reading->onModel, map_.navigator().stage().body)));
    return source_->setText(QString::fromStdString(reading->model).simplified());
  }
  height_->setText(QString::fromStdString(
      reading ? heightText(reading->ground, map_.navigator().stage().body) : ""));
  source_->setText(
      QString::fromStdString(reading && reading->ground ? sourceText(*reading->ground) : ""));
}

}  // namespace tellurion::viewer
