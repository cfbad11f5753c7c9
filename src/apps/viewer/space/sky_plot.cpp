#include "apps/viewer/space/sky_plot.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>

#include "scene/orbit.h"

namespace tellurion::viewer {
namespace {

constexpr double kLetterRoom = 14;
constexpr int kSteps = 80;
constexpr QColor kTerrain(150, 118, 78);

}  // namespace

SkyPlot::SkyPlot() {
  setObjectName("sky");
  setAccessibleName("The pass in the sky");
  setToolTip(
      "The sky from the site, with rings every 30°. Terrain is brown, and the pass starts at the "
      "small circle");
}

void SkyPlot::present(std::shared_ptr<const PassesReport> report, const SatellitePass* pass) {
  report_ = std::move(report);
  pass_ = pass;
  update();
}

void SkyPlot::setTime(scene::Time time) {
  time_ = time;
  if (pass_) update();
}

QPointF SkyPlot::pointOf(double azimuth, double elevation) const {
  const double radius =
      (std::min(width(), height()) / 2.0 - kLetterRoom) * (1 - std::max(elevation, 0.0) / 90);
  const double radians = Degrees(azimuth).radians();
  return QRectF(rect()).center() + radius * QPointF(std::sin(radians), -std::cos(radians));
}

QPointF SkyPlot::pointAt(scene::Time time) const {
  const auto at = scene::positionOn({report_->satellites[pass_->satellite].elements}, time);
  if (!at) return pointOf(pass_->set().azimuth.degrees, pass_->set().elevation.degrees);
  const Site& site = report_->site;
  // The geoid's height is far less than a pixel here.
  const glm::dvec3 local = (kWgs84.toEcef({at->place, EllipsoidHeight(at->height.metres)}) -
                            kWgs84.toEcef({site.place, EllipsoidHeight(site.eye.metres)})) *
                           ecefFromLocal(site.place);
  return pointOf(Degrees::fromRadians(std::atan2(local.x, local.y)).degrees,
                 Degrees::fromRadians(std::atan2(local.z, std::hypot(local.x, local.y))).degrees);
}

void SkyPlot::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QPointF zenith = pointOf(0, 90);
  const auto radiusAt = [&](double elevation) { return zenith.y() - pointOf(0, elevation).y(); };
  const double rim = radiusAt(0);
  if (report_ && report_->skyline) {
    QPolygonF skyline;
    const auto& rays = report_->skyline->rays;
    for (std::size_t i = 0; i < rays.size(); ++i)
      skyline << pointOf(360.0 * static_cast<double>(i) / static_cast<double>(rays.size()),
                         rays[i].degrees);
    QPainterPath ground;
    ground.addEllipse(zenith, rim, rim);
    ground.addPolygon(skyline);
    painter.fillPath(ground, kTerrain);
  }
  painter.setPen(palette().mid().color());
  for (const double elevation : {0, 30, 60})
    painter.drawEllipse(zenith, radiusAt(elevation), radiusAt(elevation));
  for (const double azimuth : {0, 90})
    painter.drawLine(pointOf(azimuth, 0), pointOf(azimuth + 180, 0));
  QFont small = font();
  small.setPixelSize(10);
  painter.setFont(small);
  painter.setPen(palette().placeholderText().color());
  for (int quarter = 0; quarter < 4; ++quarter) {
    const QPointF at = zenith + (pointOf(90 * quarter, 0) - zenith) * (1 + kLetterRoom / 2 / rim);
    painter.drawText(QRectF(at - QPointF(8, 8), QSizeF(16, 16)), Qt::AlignCenter,
                     QString(QChar("NESW"[quarter])));
  }
  if (!pass_) return;

  painter.setPen(QPen(palette().link(), 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  for (const astro::Pass::Spell& spell : pass_->spells) {
    QPolygonF track;
    for (int step = 0; step <= kSteps; ++step)
      track << pointAt(spell.rise.time + (spell.set.time - spell.rise.time) * step / kSteps);
    painter.drawPolyline(track);
  }
  painter.setBrush(palette().window());
  painter.drawEllipse(pointAt(pass_->rise().time), 3, 3);
  if (time_ < pass_->rise().time || time_ > pass_->set().time) return;
  painter.setPen(Qt::NoPen);
  painter.setBrush(palette().text());
  painter.drawEllipse(pointAt(time_), 4, 4);
}

}  // namespace tellurion::viewer
