#include "apps/viewer/readout.h"

#include <QBoxLayout>

#include "apps/viewer/readout_text.h"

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

}  // namespace

Readout::Readout(const MapView& map, const World& world, WarningSink warn)
    : map_(map), layers_(world.layers), warn_(std::move(warn)) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->setSpacing(0);
  position_ = addField(*row, "position", "Under the cursor, on WGS84");
  height_ = addField(*row, "height", "Read from the data itself, at any zoom");
  source_ = addField(*row, "quiet", "Where the height comes from");
  source_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  row->setStretchFactor(source_, 1);
  eye_ = addField(*row, "eye", "The camera, over the ground as it is drawn");
  // Long text must not widen the window.
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void Readout::setWorld(const World& world) {
  layers_ = world.layers;
  asked_.reset();
  present(std::nullopt);
}

void Readout::setCursorPixel(std::optional<glm::dvec2> pixel) {
  cursor_ = pixel;
  refresh();
}

void Readout::refresh() {
  const FrameReport& frame = map_.lastFrame();
  if (!frame.surface) return;
  eye_->setText(QString::fromStdString(eyeText(frame.camera, map_.navigator().stage())));

  const auto hit = cursor_ ? frame.surface->pick(*cursor_) : std::nullopt;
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
                if (!ground) warn_(ground.error().message);
                present(Reading{place, ground.value_or(std::nullopt)});
              });
}

std::optional<Readout::Reading> Readout::reading() const {
  return shown_ && shown_->place == asked_ ? shown_ : std::nullopt;
}

void Readout::present(const std::optional<Reading>& reading) {
  shown_ = reading;
  position_->setText(QString::fromStdString(reading ? positionText(reading->place) : ""));
  height_->setText(QString::fromStdString(reading ? heightText(reading->ground) : ""));
  source_->setText(
      QString::fromStdString(reading && reading->ground ? sourceText(*reading->ground) : ""));
}

}  // namespace tellurion::viewer
