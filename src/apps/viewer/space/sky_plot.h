#pragma once

#include <QWidget>

#include "engine/satellites/passes_job.h"

namespace tellurion::viewer {

// The sky over a site, with north up and the zenith in the middle: its horizon, and one pass.
class SkyPlot : public QWidget {
 public:
  SkyPlot();

  // Either may be null. `pass` is one of the report's.
  void present(std::shared_ptr<const PassesReport> report, const SatellitePass* pass);
  // Marks where the satellite then is.
  void setTime(scene::Time time);

  QSize sizeHint() const override { return {170, 150}; }

 private:
  void paintEvent(QPaintEvent* event) override;
  QPointF pointOf(double azimuth, double elevation) const;
  QPointF pointAt(scene::Time time) const;

  std::shared_ptr<const PassesReport> report_;
  const SatellitePass* pass_ = nullptr;
  scene::Time time_;
};

}  // namespace tellurion::viewer
