#pragma once

#include <QMenu>

#include "apps/viewer/desk.h"
#include "apps/viewer/tools/editor.h"

namespace tellurion::viewer {

struct Panels;

// Analysis in the window: two tools, two docks and their commands. Destroy it before what it was
// given.
class Analysis {
 public:
  Analysis(const Desk& desk, Editor& editor, Panels& panels);
  ~Analysis();

  QMenu* menu() const;
  QAction* printAction() const;

  // The maps have changed.
  void refresh();
  bool idle() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tellurion::viewer
