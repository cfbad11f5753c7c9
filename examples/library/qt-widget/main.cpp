// A globe in a Qt widget. A simulation moves aircraft from a thread of its own, while the widget
// owns the loop, the clock and the camera. Drag to orbit, and turn the wheel to zoom.
#include <tellurion/tellurion.h>

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QTimer>
#include <QToolTip>
#include <QWidget>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <thread>

namespace api = tellurion::api;

namespace {

constexpr int kAircraft = 24;

class Simulation {
 public:
  explicit Simulation(api::LatLon centre) : centre_(centre) {
    std::vector<api::Entity> aircraft(kAircraft);
    for (int i = 0; i < kAircraft; ++i) {
      aircraft[i].id = ids_.emplace_back(i);
      aircraft[i].position = positionOf(i, 0);
      aircraft[i].name = "Flight " + std::to_string(i + 1);
      aircraft[i].symbol = i % 3 == 0 ? "SFAPMH---------" : "SNAPCF---------";
    }
    entities.set(aircraft);
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
  }

  api::Entities entities;

 private:
  // Each circles the centre at 150 m/s.
  api::Position positionOf(int i, double seconds) const {
    const double radius = 2500 + 300.0 * i, angle = 2.4 * i + 150 * seconds / radius;
    const double degrees = radius / 111'000;
    return {
        centre_.lat + degrees * std::cos(angle),
        centre_.lon + degrees * std::sin(angle) / std::cos(centre_.lat * std::numbers::pi / 180),
        600, api::Datum::kGround};
  }

  void run(const std::stop_token& stop) {
    const auto start = std::chrono::steady_clock::now();
    std::vector<api::Position> positions(kAircraft);
    while (!stop.stop_requested()) {
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
      for (int i = 0; i < kAircraft; ++i) positions[i] = positionOf(i, elapsed.count());
      entities.move(ids_, positions);
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  }

  api::LatLon centre_;
  std::vector<api::EntityId> ids_;
  std::jthread thread_;  // Last, so that it ends first.
};

class GlobeWidget : public QWidget {
 public:
  GlobeWidget(const api::World& world, api::LatLon centre, const api::Entities& entities)
      : view_(world, {{"text-scale", devicePixelRatio()}, {"no-cluster"}}), centre_(centre) {
    view_.show(entities);
    // Something always moves here. A still scene would redraw on GlobeSetup::onReady instead.
    connect(&timer_, &QTimer::timeout, this, [this] { drawFrame(); });
    timer_.start(16);
  }

  std::function<void()> onComplete;  // After each frame that has all its tiles.

 protected:
  void paintEvent(QPaintEvent*) override {
    const QImage image(reinterpret_cast<const uchar*>(frame_.cells.data()), frame_.width,
                       frame_.height, QImage::Format_RGBX8888);
    QPainter(this).drawImage(rect(), image);
  }

  void mousePressEvent(QMouseEvent* event) override {
    dragged_ = event->position();
    const QPointF pixel = dragged_ * devicePixelRatio();
    if (frame_.cells.empty()) return;
    if (const auto id = view_.entityAt({pixel.x(), pixel.y()}))
      QToolTip::showText(event->globalPosition().toPoint(), QString("Entity %1").arg(*id));
  }

  void mouseMoveEvent(QMouseEvent* event) override {
    const QPointF step = event->position() - std::exchange(dragged_, event->position());
    heading_ += step.x() / 4;
    pitch_ = std::clamp(pitch_ - step.y() / 4, -90.0, -5.0);
  }

  void wheelEvent(QWheelEvent* event) override {
    range_ = std::clamp(range_ * std::pow(0.998, event->angleDelta().y()), 500.0, 2e7);
  }

 private:
  void drawFrame() try {
    const QSize pixels = (size() * devicePixelRatio()).expandedTo({1, 1});
    view_.resize(pixels.width(), pixels.height());
    view_.lookAt({centre_.lat, centre_.lon}, range_, heading_, pitch_);
    view_.setTime(std::chrono::system_clock::now());
    const api::Frame frame = view_.draw();
    frame_ = view_.colours();
    update();
    if (frame.complete && onComplete) onComplete();
  } catch (const api::Error& error) {  // It must not pass through Qt.
    std::fprintf(stderr, "%s\n", error.what());
    QApplication::exit(1);
  }

  api::View view_;
  api::Raster<api::Rgba> frame_;
  api::LatLon centre_;
  double range_ = 22'000, heading_ = 20, pitch_ = -28;
  QPointF dragged_;
  QTimer timer_;
};

}  // namespace

int main(int argc, char** argv) try {
  const QApplication application(argc, argv);
  if (argc != 2 && argc != 3) throw std::invalid_argument("Usage: qt-widget DEM [SCREENSHOT.png]");
  const api::World world({argv[1]});
  const api::Bounds bounds = world.layers().at(0).bounds;
  const api::LatLon centre{(bounds.south + bounds.north) / 2, (bounds.west + bounds.east) / 2};

  const Simulation simulation(centre);
  std::printf("%zu aircraft are flying.\n", simulation.entities.size());
  GlobeWidget widget(world, centre, simulation.entities);
  if (argc == 3)
    widget.onComplete = [&] { QApplication::exit(widget.grab().save(argv[2]) ? 0 : 1); };
  widget.resize(960, 540);
  widget.show();
  return QApplication::exec();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
