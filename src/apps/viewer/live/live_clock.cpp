#include "apps/viewer/live/live_clock.h"

#include <algorithm>

namespace tellurion::viewer {
namespace {

using namespace std::chrono_literals;

constexpr Milliseconds kShortestTick{16}, kLongestTick{250};
constexpr auto kHurriedTick = 60ms, kMeasuringInterval = 500ms;

}  // namespace

LiveClock::LiveClock(Plan& plan, MapView& map) : plan_(plan), map_(map) {
  timer_.setSingleShot(true);
  timer_.setTimerType(Qt::PreciseTimer);
  connect(&timer_, &QTimer::timeout, this, &LiveClock::tick);
  plan.listen(Plan::Topic::kTime, this, [this] {
    if (!setting_) setState(running_, false);
  });
  plan.listen(Plan::Topic::kBeforeReset, this, [this] {
    if (following_) QTimer::singleShot(0, this, &LiveClock::follow);
  });
  // A frame is coming anyway, and the picture's time may be long past.
  for (const auto topic : {Plan::Topic::kScene, Plan::Topic::kLive}) {
    plan.listen(topic, this, [this] { showPresent(); });
  }
}

void LiveClock::follow() {
  const auto now = present();
  setState(now.has_value(), now.has_value());
  if (!now) return;
  plan_.passTime(now->time);  // It stops the timeline.
  showPresent();
  measured_ = {};
  tick();
}

void LiveClock::hurry() {
  if (!timer_.isActive() || timer_.remainingTimeAsDuration() > kHurriedTick)
    timer_.start(kHurriedTick);
}

void LiveClock::followFrame() {
  if (!following_) return;
  const Camera& camera = map_.navigator().wanted();
  if (std::exchange(camera_, camera) != camera && map_.navigator().moving()) showPresent();
}

void LiveClock::showPresent() {
  const auto now = following_ ? present() : std::nullopt;
  if (!now) return;
  const bool before = std::exchange(setting_, true);
  plan_.setTime(now->time);
  setting_ = before;
}

void LiveClock::tick() {
  const auto now = present();
  setState(now.has_value(), now && following_);
  if (!now) return;
  Milliseconds wait = kLongestTick;
  onTick(following_ ? now->time : plan_.time());
  if (following_) {
    const Picture& picture = map_.picture();
    if (steadyNow() - measured_ >= kMeasuringInterval) {
      measured_ = steadyNow();
      step_ = pace_.measure(*picture.scene, map_.navigator().stage(), map_.navigator().camera(),
                            picture.time, now->time);
    }
    // A server may also set its clock back.
    if (abs(now->time - picture.time) > step_ || now->time < picture.time - 1s) {
      showPresent();
    } else {
      plan_.passTime(now->time);
    }
    if (now->rate != 0)
      wait = std::clamp<Milliseconds>(step_ / std::abs(now->rate), kShortestTick, kLongestTick);
  }
  const auto whole = std::chrono::ceil<std::chrono::milliseconds>(wait);
  if (!timer_.isActive() || timer_.remainingTimeAsDuration() > whole) timer_.start(whole);
}

void LiveClock::setState(bool running, bool following) {
  if (running == running_ && following == following_) return;
  running_ = running;
  following_ = following;
  onChange();
}

}  // namespace tellurion::viewer
