#pragma once

#include <QMenu>

#include "apps/viewer/desk.h"
#include "apps/viewer/tools/editor.h"

namespace tellurion::viewer {

struct Panels;

// Other bodies and satellites in the window: a menu, two docks and what is marked on the map.
// Destroy it before what it was given.
class Space {
 public:
  Space(const Desk& desk, Editor& editor, Panels& panels);
  ~Space();

  QMenu* menu() const;

  // Call it after each frame.
  void followFrame();
  // A click on the map, after the tool has had it.
  void click(glm::dvec2 pixel);
  // Empty for none.
  const std::string& selectedBody() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tellurion::viewer
