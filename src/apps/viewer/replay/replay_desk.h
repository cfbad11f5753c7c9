#pragma once

#include "apps/viewer/live/live_desk.h"
#include "apps/viewer/replay/entity_reports.h"
#include "apps/viewer/replay/replaying.h"
#include "feeds/recording/recorder.h"

namespace tellurion::viewer {

// Records what the window receives, and joins replays to it. Destroy it before what it was given.
class ReplayDesk : public QObject {
 public:
  ReplayDesk(const Desk& desk, Panels& panels, LiveDesk& live);

  // Replays the recording among the command line's inputs, if there is one.
  void start(const ViewArguments& arguments);
  Replaying& replaying() { return replaying_; }

 private:
  QAction* addCommands();
  bool isLive() const;
  scene::Time now() const;
  void askToRecord();
  void record(const std::filesystem::path& file);
  void recordEntities();
  void stopRecording();
  void makeWay(const Task& then);
  void showState();

  Desk desk_;
  LiveDesk& live_;
  JobStrip& jobs_;
  QAction* record_;
  Replaying replaying_;
  QToolButton* button_ = new QToolButton;
  QTimer ticker_;
  std::shared_ptr<feeds::Recorder> recorder_;  // Null unless it records.
  EntityReports entities_;
  Instant began_;
};

}  // namespace tellurion::viewer
