#pragma once

#include "apps/viewer/desk.h"
#include "apps/viewer/files/reading.h"

namespace tellurion::viewer {

// Adds files to the plan, as items or as maps. Each call is one step of the history, and the camera
// flies to what it added. A file that cannot be read keeps no other out.
class Importer {
 public:
  explicit Importer(Desk desk) : desk_(std::move(desk)), jobs_(desk_.newJobStrip()) {}

  // A map that the plan has already is read again, with its new options.
  void add(std::vector<Input> inputs);
  // Asks where a map layer's file is now.
  void relocate(scene::Id layer);
  // Drops what is under way, which was meant for another plan.
  void abandon() { jobs_.abandon(); }

 private:
  QString take(const Reading& reading);
  void reportRefusals(const Reading& reading);

  Desk desk_;
  JobStrip& jobs_;
};

}  // namespace tellurion::viewer
