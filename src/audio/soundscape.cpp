#include "audio/soundscape.h"

#include <glm/common.hpp>

#include <cmath>

namespace tellurion::audio {
namespace {

constexpr double kClockSlack = 0.3;   // Seconds by which the clock may stray, without a jump.
constexpr double kLatestStart = 0.1;  // What a script starts between frames is heard of this late.
constexpr std::size_t kMostHeard = 96;
constexpr double kFaintest = 3e-5;  // The last of 16 bits.

// Of the way to a new value, in each block: time constants of 15 and 50 ms.
constexpr float kQuickly = 0.28F, kSlowly = 0.1F;

// OpenAL's filter falls by 12 dB an octave from about 5 kHz × √treble. Water leaves what is below
// 400 Hz. Air leaves 4 kHz at 100 m, 1.6 kHz at 500 m and 300 Hz at 5 km.
constexpr double kTrebleInWater = 0.006, kGainInWater = 0.5;
double trebleAfter(double metres) {
  return 1 / (1 + std::pow(metres / 120, 1.5));
}

// A camera may cross a country in seconds. Doppler's formula has its pole at the speed of sound, so
// the air moves along with a listener that fast, and what passes that fast is not shifted.
glm::dvec3 airAround(const glm::dvec3& listener) {
  return listener * glm::smoothstep(60.0, 120.0, length(listener));
}
double dopplerShareAt(double speed) {
  return 1 - glm::smoothstep(kSpeedOfSound / 2, kSpeedOfSound, speed);
}

}  // namespace

Soundscape::Soundscape(std::unique_ptr<Mixer> mixer, WarningSink warn)
    : mixer_(std::move(mixer)), warn_(std::move(warn)) {}

const std::optional<Soundscape::Recording>& Soundscape::recordingOf(const Cue& cue) {
  const auto [entry, fresh] = recordings_.try_emplace({cue.file, cue.ambient});
  const auto other = recordings_.find({cue.file, !cue.ambient});
  if (!fresh || (other != recordings_.end() && !other->second)) return entry->second;
  if (const auto clip = readClip(cue.file, cue.ambient)) {
    entry->second = Recording{mixer_->add(*clip), clip->seconds()};
  } else if (warn_) {
    warn_(clip.error().message + " It is silent meanwhile.");
  }
  return entry->second;
}

void Soundscape::hear(const Earshot& earshot) {
  const bool jumped = !isAudibleRate(rate_) || std::abs(earshot.time - time_) > kClockSlack;
  const double elapsed = earshot.time - std::exchange(heardAt_, earshot.time);
  time_ = earshot.time;
  rate_ = earshot.rate;
  axes_ = earshot.axes;
  submerged_ = earshot.submerged;
  if (jumped || earshot.cut) {
    listener_ = Mover(earshot.listener);
  } else {
    listener_.see(earshot.listener, elapsed);
  }

  std::map<Cue, Voice> voices;
  for (const Source& source : earshot.sources) {
    if (!isAudibleRate(rate_) || !recordingOf(source.cue)) continue;
    auto known = jumped ? decltype(voices_)::node_type() : voices_.extract(source.cue);
    if (!known) {
      voices.try_emplace(source.cue, Voice{source, Mover(source.position)});
      continue;
    }
    known.mapped().source = source;
    known.mapped().mover.see(source.position, elapsed);
    voices.insert(std::move(known));
  }
  for (auto& [cue, voice] : voices_) release(voice);
  voices_ = std::move(voices);
  chooseLoudest();
}

void Soundscape::chooseLoudest() {
  std::vector<std::pair<double, Voice*>> ranked;
  for (auto& [cue, voice] : voices_) {
    const Source& source = voice.source;
    const double metres = cue.ambient ? 0 : distance(source.position, listener_.position());
    const double loudness = source.gain / std::max(metres / source.referenceMetres, 1.0);
    voice.wanted = false;
    // Those that are playing are favoured, so that two alike do not take turns.
    if (loudness >= kFaintest && !voice.ended && source.seconds > -1)
      ranked.emplace_back(voice.playing ? -2 * loudness : -loudness, &voice);
  }
  std::ranges::stable_sort(ranked, {}, &std::pair<double, Voice*>::first);
  ranked.resize(std::min(ranked.size(), kMostHeard));
  for (const auto& [loudness, voice] : ranked) voice->wanted = true;
}

glm::dvec3 Soundscape::towardListener(const glm::dvec3& vector) const {
  return vector * axes_ * glm::dvec3(1, 1, -1);
}

// A sound that is joined in its middle fades in. From its start it keeps its attack.
bool Soundscape::begin(Voice& voice) {
  const Source& source = voice.source;
  const auto& recording = recordingOf(source.cue);
  if (!recording || source.seconds < -1e-6) return false;
  voice.ended = !source.cue.loops && source.seconds >= recording->seconds;
  if (voice.ended || released_.size() + kMostHeard >= Mixer::kMostVoices) return false;
  const bool fromStart = !source.cue.loops && source.seconds < kLatestStart * source.pitch;
  voice.playing = mixer_->start(
      recording->clip, fromStart ? 0 : std::fmod(std::abs(source.seconds), recording->seconds),
      source.cue.loops, source.cue.ambient);
  voice.state.gain = fromStart ? 1 : 0;
  return true;
}

void Soundscape::steer(Voice& voice) {
  if (voice.playing && mixer_->hasEnded(*voice.playing)) voice.ended = true;
  if (voice.ended || !voice.wanted) return release(voice);
  const bool fresh = !voice.playing;
  if (fresh && !begin(voice)) return;

  const Source& source = voice.source;
  // The difference is taken in double, so that it is as precise anywhere on the planet.
  const glm::dvec3 offset =
      source.cue.ambient ? glm::dvec3(0) : voice.mover.position() - listener_.position();
  const glm::dvec3 velocity = voice.mover.velocity() - airAround(listener_.velocity());
  const auto gain = static_cast<float>(source.gain * (submerged_ ? kGainInWater : 1));
  const auto pitch = static_cast<float>(source.pitch * rate_);
  const auto treble =
      static_cast<float>(trebleAfter(length(offset)) * (submerged_ ? kTrebleInWater : 1));

  VoiceState& state = voice.state;
  state.position = towardListener(offset);
  state.velocity = towardListener(velocity * dopplerShareAt(length(velocity)));
  state.referenceMetres = static_cast<float>(source.referenceMetres);
  state.gain = fresh ? state.gain * gain : glm::mix(state.gain, gain, kQuickly);
  state.pitch = fresh ? pitch : glm::mix(state.pitch, pitch, kQuickly);
  state.treble = fresh ? treble : state.treble * std::pow(treble / state.treble, kSlowly);
  mixer_->set(*voice.playing, state);
}

void Soundscape::release(Voice& voice) {
  if (voice.playing) released_.emplace_back(*voice.playing, voice.state);
  voice.playing.reset();
}

void Soundscape::fadeReleased() {
  std::erase_if(released_, [&](auto& entry) {
    if (entry.second.gain >= kFaintest) return false;
    mixer_->stop(entry.first);
    return true;
  });
  for (auto& [voice, state] : released_) {
    state.gain *= 0.5F;
    mixer_->set(voice, state);
  }
}

Block Soundscape::next() {
  const double seconds = kBlockSeconds * rate_;
  listener_.advance(seconds, kSlowly);
  mixer_->setListenerVelocity(
      towardListener(listener_.velocity() - airAround(listener_.velocity())));
  for (auto& [cue, voice] : voices_) {
    voice.mover.advance(seconds, kSlowly);
    steer(voice);
    voice.source.seconds += seconds * voice.source.pitch;
  }
  fadeReleased();
  time_ += seconds;
  Block block;
  mixer_->mix(block);
  return limiter_.pass(block);
}

}  // namespace tellurion::audio
