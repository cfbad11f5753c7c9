#pragma once

#include <map>

#include "audio/earshot.h"
#include "audio/limiter.h"
#include "audio/mover.h"

namespace tellurion::audio {

// Turns a series of earshots into continuous stereo. The same calls give the same samples.
class Soundscape {
 public:
  // `warn` hears once of each file that cannot be played.
  Soundscape(std::unique_ptr<Mixer> mixer, WarningSink warn);

  // Until the next, everything goes on as it was going. If the clock has jumped, every source goes
  // to its stated place in its file.
  void hear(const Earshot& earshot);
  Block next();

 private:
  struct Recording {
    Mixer::ClipId clip;
    double seconds;
  };
  struct Voice {
    Source source;
    Mover mover;
    std::optional<Mixer::VoiceId> playing;
    VoiceState state;
    bool wanted = true;  // It is among the loudest.
    bool ended = false;
  };

  const std::optional<Recording>& recordingOf(const Cue& cue);
  void chooseLoudest();
  bool begin(Voice& voice);
  void steer(Voice& voice);
  void release(Voice& voice);
  void fadeReleased();
  glm::dvec3 towardListener(const glm::dvec3& vector) const;

  std::unique_ptr<Mixer> mixer_;
  WarningSink warn_;
  std::map<std::pair<std::string, bool>, std::optional<Recording>> recordings_;
  std::map<Cue, Voice> voices_;
  std::vector<std::pair<Mixer::VoiceId, VoiceState>> released_;
  Mover listener_;
  glm::dmat3 axes_{1};
  double heardAt_ = 0, time_ = 0, rate_ = 0;
  bool submerged_ = false;
  Limiter limiter_;
};

}  // namespace tellurion::audio
