#include "apps/viewer/test_window.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QDockWidget>
#include <QDropEvent>
#include <QFileDialog>
#include <QMessageBox>
#include <QMimeData>
#include <QThread>
#include <glm/geometric.hpp>

#include <fstream>

#include "apps/viewer/theme.h"

namespace tellurion::viewer {
namespace {

constexpr int kCells = 100;
constexpr double kCellDegrees = 0.001;

// One application and one Vulkan instance serve all the tests of a process.
class Desktop : public testing::Environment {
 public:
  Graphics& graphics() {
    if (!application_) {
      application_ = std::make_unique<QApplication>(argc_, &argv_);
      theme::apply();
      graphics_ = valueOf(Graphics::create());
    }
    return *graphics_;
  }

  void TearDown() override {
    graphics_.reset();
    application_.reset();
  }

 private:
  std::string name_ = "viewer_tests";
  int argc_ = 1;
  char* argv_ = name_.data();
  std::unique_ptr<QApplication> application_;
  std::unique_ptr<Graphics> graphics_;
};

auto* const kDesktop = static_cast<Desktop*>(testing::AddGlobalTestEnvironment(new Desktop));

glm::dvec2 pixelOf(QPoint point) {
  return {point.x() + 0.5, point.y() + 0.5};
}

double degreesBetween(LatLon a, LatLon b) {
  return std::hypot(a.lat.degrees - b.lat.degrees, a.lon.degrees - b.lon.degrees);
}

}  // namespace

double coneHeight(LatLon place) {
  return std::max(2000.0, 3200 - 40000 * degreesBetween(place, kSummit));
}

std::string writeCone(const std::filesystem::path& path) {
  std::ofstream grid(path);
  grid << fmt::format(
      "ncols {0}\nnrows {0}\nxllcorner 8\nyllcorner 46.5\ncellsize {1}\n"
      "NODATA_value -9999\n",
      kCells, kCellDegrees);
  for (int row = 0; row < kCells; ++row) {
    for (int column = 0; column < kCells; ++column) {
      const LatLon place =
          latLon(46.6 - (row + 0.5) * kCellDegrees, 8 + (column + 0.5) * kCellDegrees);
      grid << fmt::format("{:.2f} ",
                          degreesBetween(place, kVoid) < 0.005 ? -9999 : coneHeight(place));
    }
    grid << '\n';
  }
  std::ofstream(std::filesystem::path(path).replace_extension(".prj"))
      << R"(GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137,298.257223563]],)"
      << R"(PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]])";
  return path.string();
}

std::string writeBareGrid(const std::filesystem::path& path, double height) {
  std::ofstream grid(path);
  grid << "ncols 20\nnrows 20\nxllcorner 526000\nyllcorner 186000\ncellsize 50\n";
  for (int cell = 0; cell < 400; ++cell) grid << fmt::format("{:.1f}\n", height);
  return path.string();
}

Window::Window() {
  for (const char* variable : {"XDG_CONFIG_HOME", "XDG_STATE_HOME"}) {
    setenv(variable, (folder_ / "home").c_str(), 1);
  }
}

void Window::start(const CameraRequest& camera) {
  startWith({.inputs = {writeCone(folder_ / "cone.asc")}, .camera = camera, .size = {480, 320}});
}

void Window::showDocks(const QStringList& others) {
  window_->setGeometry(0, 0, 1280, 800);
  part<QAction>("Reset the Layout").trigger();
  for (const QString& name : others) part<QDockWidget>(name).show();
  waitUntil([&] {
    return map().width() > 480 &&
           map().lastFrame().surface->view().size == glm::ivec2(map().width(), map().height());
  });
  settle();
}

void Window::create(const ViewArguments& arguments) {
  window_.reset();
  window_ =
      valueOf(MainWindow::create(kDesktop->graphics(), arguments,
                                 [this](const std::string& text) { warned_ += text + "\n"; }));
}

void Window::startWith(const ViewArguments& arguments) {
  create(arguments);
  map().onFailure = [](const Error& error) { FAIL() << error.message; };
  map().onFrame = [this, inner = map().onFrame] {
    inner();
    leastClearance_ =
        std::min(leastClearance_, map().navigator().stage().clearance(this->camera()));
  };
  for (QDockWidget* dock : window_->findChildren<QDockWidget*>()) dock->hide();
  window_->show();
  window_->activateWindow();
  waitUntil([&] { return map().hasFocus(); });
  settle();
}

void Window::startOverCone(double range, double pitch) {
  start({.lookAt = latLon(46.54, 8.04),
         .range = range,
         .heading = Degrees(30),
         .pitch = Degrees(pitch)});
}

void Window::waitUntil(const std::function<bool()>& done) {
  const QDeadlineTimer deadline(std::chrono::minutes(3));
  while (!done()) {
    if (deadline.hasExpired() || HasFatalFailure()) throw std::runtime_error("gave up waiting");
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    QThread::msleep(1);
  }
}

void Window::settle() {
  waitUntil([&] { return window_->idle(); });
}

QPoint Window::inWindow(QPoint point) const {
  return map().mapTo(window_.get(), point);
}

void Window::hover(QPoint point) {
  QTest::mouseMove(handle(), inWindow(point));
}

void Window::drag(Qt::MouseButton button, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
  // The delay only stamps the events. At this pace the release is no throw.
  constexpr int kPauseMs = 200;
  QTest::mousePress(handle(), button, modifiers, inWindow(from));
  for (int step = 1; step <= 4; ++step) hover(from + (to - from) * step / 4);
  QTest::mouseRelease(handle(), button, modifiers, inWindow(to), kPauseMs);
}

void Window::wheel(QPoint point, int notches) {
  QWheelEvent event(inWindow(point), map().mapToGlobal(point), {}, {0, 120 * notches}, {}, {},
                    Qt::NoScrollPhase, false);
  QCoreApplication::sendEvent(handle(), &event);
}

void Window::hold(Qt::Key key, Qt::KeyboardModifiers modifiers,
                  const std::function<bool()>& until) {
  QTest::keyPress(handle(), key, modifiers);
  waitUntil(until);
  QTest::keyRelease(handle(), key, modifiers);
  settle();
}

void Window::type(Qt::Key key) {
  QTest::keyClick(handle(), key);
  settle();
}

void Window::chooseFile(const std::filesystem::path& file) {
  QDialog& dialog = part<QFileDialog>();
  dialog.findChild<QLineEdit*>("fileNameEdit")->setText(file.c_str());
  dialog.accept();
  settle();
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void Window::answer(const QString& button) {
  part<QMessageBox>().findChild<QPushButton*>(button)->click();
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

bool Window::drop(const QList<QUrl>& urls) {
  QMimeData data;
  data.setUrls(urls);
  const QPoint point = inWindow(centre());
  QDragEnterEvent enter(point, Qt::CopyAction, &data, Qt::LeftButton, {});
  QCoreApplication::sendEvent(handle(), &enter);
  if (!enter.isAccepted()) return false;
  QDropEvent release(point, Qt::CopyAction, &data, Qt::LeftButton, {});
  QCoreApplication::sendEvent(handle(), &release);
  settle();
  return true;
}

void Window::drop(const std::string& path) {
  ASSERT_TRUE(drop({QUrl::fromLocalFile(QString::fromStdString(path))}));
}

SurfaceHit Window::groundAt(QPoint point) const {
  return map().lastFrame().surface->pick(pixelOf(point)).value();
}

double Window::pixelsOff(const Ecef& position, QPoint point) const {
  return glm::distance(map().lastFrame().surface->view().project(position).value(), pixelOf(point));
}

Readout::Reading Window::readingAt(QPoint point) {
  hover(point + QPoint(1, 1));
  hover(point);
  waitUntil([&] { return window_->readout().reading().has_value(); });
  return window_->readout().reading().value();
}

std::string Window::bannerText() const {
  const auto& banner = part<QFrame>("banner");
  return banner.isVisible() ? banner.findChild<QLabel*>()->text().toStdString() : "";
}

}  // namespace tellurion::viewer
