#pragma once

#include "base/wire.h"
#include "feeds/alerts.h"
#include "feeds/recording/blocks.h"
#include "feeds/recording/chapter.h"
#include "scene/command.h"
#include "scene/item_lists.h"

namespace tellurion::feeds {

// Turns what happens into the bytes of a recording. A time that falls counts as the one before.
// Of scenes and commands it keeps what scene/shareable.h allows.
class RecordingEncoder {
 public:
  RecordingEncoder(const scene::Scene& scene, scene::Time time);

  // `after` is the scene as the command left it. Where the command does not lead there, as when it
  // has no changes, the differences are recorded in its author's name.
  void edit(const scene::Command& command, const scene::Scene& after, scene::Time time);
  void report(const Report& report, scene::Time time);
  void alert(const Alert& alert, scene::Time time);
  void pass(scene::Time time);  // Notes that the recording went on until then.

  // All that has gathered since the last call. A recording may end after any of these.
  Bytes take();

 private:
  struct Gathered {
    BlockKind kind;
    WireWriter out;
    std::uint32_t count = 0;
  };
  WireWriter& entry(Gathered& gathered, scene::Time time);
  void close(Gathered& gathered);
  void writeScene();

  Bytes bytes_;
  scene::Time now_, written_;
  Gathered edits_{BlockKind::kEdits}, reports_{BlockKind::kReports}, alerts_{BlockKind::kAlerts};
  scene::Scene scene_;
  scene::ItemLists lists_;
  std::size_t sceneBytes_ = 0, editBytes_ = 0, editCount_ = 0;  // The last two, since the scene.
  Chapter chapter_;
};

}  // namespace tellurion::feeds
