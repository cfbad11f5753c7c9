// A server that is recorded, and one that replays.
#pragma once

#include <thread>

#include "feeds/recording/player.h"
#include "feeds/recording/recorder.h"
#include "live/server.h"

namespace tellurion::live {

// Records all that the server does, for as long as this lives. Both must outlast it.
class RecordingTap {
 public:
  RecordingTap(feeds::Recorder& recorder, Server& server);
  ~RecordingTap();
  RecordingTap(const RecordingTap&) = delete;
  RecordingTap& operator=(const RecordingTap&) = delete;

 private:
  Server& server_;
  std::uint64_t tap_;
  std::jthread ticker_;
};

// Gives a server a recording's edits and reports as its clock reaches them, and stops the clock at
// the end.
class ServerReplay {
 public:
  // Makes the options those of a replay: it has no journal, takes no edits, and starts at their
  // time, or else at the recording's start.
  ServerReplay(const std::shared_ptr<const feeds::Recording>& recording, ServerOptions& options);

  // What the server is to start with.
  const scene::Scene& opening() const { return opening_; }
  void start(Server& server);  // It must outlast this.

 private:
  // False at the end.
  bool step(Server& server);

  scene::Period period_;
  scene::Time first_;
  double rate_;
  feeds::PlanPlayer plan_;
  feeds::PicturePlayer picture_;
  scene::Scene opening_;
  WarningSink announce_;
  std::jthread thread_;
};

}  // namespace tellurion::live
