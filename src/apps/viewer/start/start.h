#pragma once

#include <QDockWidget>
#include <QTimer>

#include "apps/viewer/desk.h"
#include "apps/viewer/start/start_panel.h"

namespace tellurion::viewer {

class MainWindow;

// The Start panel's dock, and what it opens. It gives way to the layers once the user opens a plan
// of their own.
class Start : public QObject {
 public:
  Start(MainWindow& window, const Desk& desk);

  // Call it once the remembered layout is back, with whether the first plan is to be introduced.
  void begin(bool greets);
  void open(const Example& example);
  // The user has something of their own to work on.
  void giveWay();

  // Call it after each frame.
  void followFrame();

 private:
  void greet();
  void pulse();
  void getArea();

  MainWindow& window_;
  JobStrip& jobs_;
  StartPanel* panel_ = new StartPanel;
  QDockWidget* dock_;
  const Example* example_ = nullptr;  // That is open.
  bool waiting_ = false;              // For its first whole picture.
  int pulsesLeft_ = 0;
  QTimer pulser_;
};

}  // namespace tellurion::viewer
