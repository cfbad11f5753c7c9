#pragma once

#include <QAction>
#include <QSlider>

#include "apps/viewer/desk.h"
#include "apps/viewer/timeline/timeline.h"
#include "engine/sound/live_sound.h"

namespace tellurion::viewer {

// Plays the plan's sounds while its clock runs. Its mute button and its volume are on the timeline,
// which owns it, for as long as the plan has sounds.
class SoundControls : public QObject {
 public:
  SoundControls(const Desk& desk, Timeline& timeline);

  // The clock has been set, and runs on at that rate: 0 if it stands.
  void follow(double rate);

 private:
  void findSounds(const std::shared_ptr<const scene::Scene>& scene);
  void applyVolume();

  Desk desk_;
  QAction* mute_;
  QSlider* volume_ = new QSlider(Qt::Horizontal);
  QAction* volumePlace_;
  std::weak_ptr<const scene::Scene> searched_;
  bool hasSounds_ = false;
  LiveSound sound_;
};

}  // namespace tellurion::viewer
