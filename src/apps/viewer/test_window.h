// A fixture that drives the real window, on a small generated mountain.
#pragma once

#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>

#include "apps/viewer/main_window.h"
#include "testing/support.h"

namespace tellurion::viewer {

// A cone on a plain, 0.1° across, with a round void to its north-east.
inline constexpr LatLon kSummit = latLon(46.55, 8.05);
inline constexpr LatLon kVoid = latLon(46.58, 8.08);
double coneHeight(LatLon place);
std::string writeCone(const std::filesystem::path& path);

// A level square of 1 km at Hampstead, in British grid metres. Nothing records that.
std::string writeBareGrid(const std::filesystem::path& path, double height);

class Window : public testing::Test {
 protected:
  // Settings and recovery files go to the test's own folder, those of programs that it starts too.
  Window();

  // With the docks hidden, and a map of 480 by 320.
  void start(const CameraRequest& camera);
  void startWith(const ViewArguments& arguments);
  // It is not shown yet.
  void create(const ViewArguments& arguments);
  // At the size of the screen, with the docks of a first run and these.
  void showDocks(const QStringList& others = {});
  void startOverCone(double range, double pitch);

  // Runs the event loop until `done`. Throws if that takes minutes.
  static void waitUntil(const std::function<bool()>& done);
  void settle();

  // Input enters at the top-level window, as the display's does. Points are the map's.
  QPoint inWindow(QPoint point) const;
  void hover(QPoint point);
  void drag(Qt::MouseButton button, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
  void wheel(QPoint point, int notches);
  void hold(Qt::Key key, Qt::KeyboardModifiers modifiers, const std::function<bool()>& until);
  void type(Qt::Key key);
  // Answers the file dialog that is open.
  void chooseFile(const std::filesystem::path& file);
  // Presses a button of the question that is open.
  void answer(const QString& button);
  // Returns whether the window took it.
  bool drop(const QList<QUrl>& urls);
  void drop(const std::string& path);

  template <class Widget>
  Widget& part(const QString& name = {}) const {
    auto* found = window_->findChild<Widget*>(name);
    if (!found) throw std::runtime_error("the window has no " + name.toStdString());
    return *found;
  }
  QWindow* handle() const { return window_->windowHandle(); }
  MapView& map() const { return window_->map(); }
  Camera camera() const { return map().lastFrame().camera; }
  QPoint centre() const { return {map().width() / 2, map().height() / 2}; }
  SurfaceHit groundAt(QPoint point) const;
  double pixelsOff(const Ecef& position, QPoint point) const;
  Readout::Reading readingAt(QPoint point);
  std::string bannerText() const;  // Empty while it is hidden.

  TemporaryFolder folder_;
  std::string warned_;
  std::unique_ptr<MainWindow> window_;
  double leastClearance_ = 1e9;  // Over every frame drawn.
};

}  // namespace tellurion::viewer
