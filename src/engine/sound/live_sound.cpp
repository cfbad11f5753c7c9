#include "engine/sound/live_sound.h"

#include "audio/soundscape.h"
#include "engine/sound/hearing.h"

namespace tellurion {
namespace {

using namespace std::chrono_literals;

// They make 100 ms of sound that is mixed ahead.
constexpr int kBlocksInPiece = 4, kPiecesAhead = 5;
constexpr int kPiecesToFadeOut = 8;

class Player {
 public:
  Player(audio::Speaker& speaker, std::unique_ptr<audio::Mixer> mixer, WarningSink warn)
      : speaker_(speaker), soundscape_(std::move(mixer), std::move(warn)) {}

  void hear(const LiveSound::Moment& moment, scene::Seconds late) {
    if (!audio::isAudibleRate(moment.rate)) {
      soundscape_.hear({.rate = 0});
      piecesLeft_ = std::min(piecesLeft_, kPiecesToFadeOut);
      return;
    }
    if (!hearing_ || moment.ground != ground_ || moment.set.exaggeration != exaggeration_)
      hearing_.emplace(moment.set);
    ground_ = moment.ground;
    exaggeration_ = moment.set.exaggeration;
    // Or else the camera would seem to be where it was at another time.
    const scene::Time time = moment.time + (late > 50ms ? late * moment.rate : 0s);
    audio::Earshot earshot = hearing_->at(moment.set.scene, time, moment.camera, moment.hasSea);
    earshot.rate = moment.rate;
    soundscape_.hear(earshot);
    piecesLeft_ = std::numeric_limits<int>::max();
  }

  void fill(float volume) {
    for (int room = kPiecesAhead - speaker_.waiting(); room > 0 && busy(); --room, --piecesLeft_) {
      std::vector<audio::Stereo> piece;
      for (int block = 0; block < kBlocksInPiece; ++block) {
        for (const audio::Stereo& frame : soundscape_.next()) {
          volume_ += std::clamp(volume - volume_, -1e-3F, 1e-3F);
          piece.push_back(frame * volume_);
        }
      }
      speaker_.play(piece);
    }
  }

  bool busy() const { return piecesLeft_ > 0; }

 private:
  audio::Speaker& speaker_;
  audio::Soundscape soundscape_;
  std::optional<Hearing> hearing_;
  std::shared_ptr<const void> ground_;
  double exaggeration_ = 1;
  int piecesLeft_ = 0;
  float volume_ = 0;
};

}  // namespace

LiveSound::LiveSound(WarningSink warn) : warn_(std::move(warn)) {}

void LiveSound::follow(Moment moment) {
  if (!thread_.joinable()) {
    if (!audio::isAudibleRate(moment.rate)) return;
    thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
  }
  const std::lock_guard lock(mutex_);
  unheard_ = std::move(moment);
  posted_ = std::chrono::steady_clock::now();
  changed_.notify_one();
}

void LiveSound::pause() {
  follow({});
}

void LiveSound::serve(const std::stop_token& stop) {
  const auto speaker = audio::Speaker::open();
  if (!speaker) return;
  auto mixer = audio::Mixer::create();
  if (!mixer) return;
  Player player(**speaker, std::move(*mixer), warn_);
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    const auto hasNews = [this] { return unheard_.has_value(); };
    player.busy() ? changed_.wait_for(lock, stop, 10ms, hasNews)
                  : changed_.wait(lock, stop, hasNews);
    const std::optional<Moment> moment = std::exchange(unheard_, std::nullopt);
    const scene::Seconds late = std::chrono::steady_clock::now() - posted_;
    lock.unlock();
    if (moment) player.hear(*moment, late);
    player.fill(volume_);
  }
}

}  // namespace tellurion
