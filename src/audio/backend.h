// Sound files through libsndfile, and mixing and playing through OpenAL Soft. Both are loaded on
// first use. One thread at a time calls each object.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <memory>

#include "base/files.h"

namespace tellurion::audio {

inline constexpr int kSampleRate = 48'000;
inline constexpr double kSpeedOfSound = 343.3;  // In metres a second, in dry air at 20 °C.

using Stereo = glm::vec2;  // Left and right, from -1 to 1.

struct Clip {
  int rate = 0, channels = 0;  // One channel or two.
  std::vector<float> samples;  // Interleaved, and never empty.

  double seconds() const { return static_cast<double>(samples.size()) / channels / rate; }
};

// WAV, FLAC, Ogg or MP3. Its channels are averaged, unless it has two and `stereo` is set.
[[nodiscard]] Result<Clip> readClip(const std::filesystem::path& path, bool stereo);

// 16-bit stereo at kSampleRate. Errors name `output`, which is where the file will end up.
class WavFile {
 public:
  [[nodiscard]] static Result<std::unique_ptr<WavFile>> create(const std::filesystem::path& path,
                                                               const std::filesystem::path& output);
  virtual ~WavFile() = default;

  [[nodiscard]] virtual Result<> write(std::span<const Stereo> frames) = 0;
  [[nodiscard]] virtual Result<> close() = 0;
};

// In the listener's frame, which has x to the right, y up and z behind.
struct VoiceState {
  glm::vec3 position{0}, velocity{0};
  float referenceMetres = 1;
  float gain = 0, pitch = 1;
  float treble = 1;  // The gain at 5 kHz.
};

// OpenAL's loopback device: it mixes into memory, and needs no hardware.
class Mixer {
 public:
  enum class ClipId : unsigned {};
  enum class VoiceId : unsigned {};
  static constexpr std::size_t kMostVoices = 255;

  [[nodiscard]] static Result<std::unique_ptr<Mixer>> create();
  virtual ~Mixer() = default;

  virtual ClipId add(const Clip& clip) = 0;

  // `seconds` is within the clip. An ambient voice goes to the two channels as it is.
  virtual VoiceId start(ClipId clip, double seconds, bool loops, bool ambient) = 0;
  // A change of gain is spread over the next mix, except in a voice's first.
  virtual void set(VoiceId voice, const VoiceState& state) = 0;
  virtual bool hasEnded(VoiceId voice) = 0;
  virtual void stop(VoiceId voice) = 0;

  virtual void setListenerVelocity(glm::vec3 velocity) = 0;
  virtual void mix(std::span<Stereo> frames) = 0;
};

// The default audio device.
class Speaker {
 public:
  // Fails, without a word on the standard error, if there is none.
  [[nodiscard]] static Result<std::unique_ptr<Speaker>> open();
  virtual ~Speaker() = default;

  // How many of the pieces that it was given have yet to be heard to their end.
  virtual int waiting() = 0;
  virtual void play(std::span<const Stereo> piece) = 0;
};

// For a program that opens no Speaker, before it starts threads: OpenAL then leaves the machine's
// sound servers alone.
void forgoSpeakers();

}  // namespace tellurion::audio
