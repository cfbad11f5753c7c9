#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>

#include <algorithm>
#include <array>

#include "audio/backend.h"
#include "audio/plugin/quiet.h"

namespace tellurion::audio {
namespace {

constexpr ALint kSincResampler = 3;  // Of 12 points. The default, a linear one, aliases audibly.

// A device with its context and its buffers. Several are in use at once, so none is the process's.
class Device {
 public:
  Device(ALCdevice* device, const ALCint* attributes)
      : device_(device), context_(device ? alcCreateContext(device, attributes) : nullptr) {}
  ~Device() {
    const Quiet quiet;  // It lists the sources and buffers that it frees.
    alcSetThreadContext(nullptr);
    if (context_ != nullptr) alcDestroyContext(context_);
    if (device_ != nullptr) alcCloseDevice(device_);
  }
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  bool isOpen() const { return context_ != nullptr; }
  // Makes it the calling thread's.
  ALCdevice* use() const {
    alcSetThreadContext(context_);
    return device_;
  }

 private:
  ALCdevice* device_;
  ALCcontext* context_;
};

std::unique_ptr<Device> openQuietly(ALCdevice* (*open)(const ALCchar*), const ALCint* attributes) {
  const Quiet quiet;
  return std::make_unique<Device>(open(nullptr), attributes);
}

ALint stateOf(ALuint source, ALenum property) {
  ALint value = 0;
  alGetSourcei(source, property, &value);
  return value;
}

class Loopback : public Mixer {
 public:
  explicit Loopback(std::unique_ptr<Device> device) : device_(std::move(device)) {
    device_->use();
    alDistanceModel(AL_INVERSE_DISTANCE_CLAMPED);
    alSpeedOfSound(static_cast<float>(kSpeedOfSound));
    alGenFilters(1, &filter_);
    alFilteri(filter_, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
  }

  ClipId add(const Clip& clip) override {
    device_->use();
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, clip.channels == 2 ? AL_FORMAT_STEREO_FLOAT32 : AL_FORMAT_MONO_FLOAT32,
                 clip.samples.data(), static_cast<ALsizei>(clip.samples.size() * sizeof(float)),
                 clip.rate);
    return ClipId{buffer};
  }

  VoiceId start(ClipId clip, double seconds, bool loops, bool ambient) override {
    device_->use();
    ALuint source = 0;
    alGenSources(1, &source);
    alSourcei(source, AL_BUFFER, static_cast<ALint>(clip));
    alSourcei(source, AL_LOOPING, loops ? AL_TRUE : AL_FALSE);
    alSourcei(source, AL_DIRECT_CHANNELS_SOFT, ambient ? AL_TRUE : AL_FALSE);
    alSourcei(source, AL_SOURCE_SPATIALIZE_SOFT, ambient ? AL_FALSE : AL_TRUE);
    alSourcei(source, AL_SOURCE_RESAMPLER_SOFT,
              std::min(kSincResampler, alGetInteger(AL_NUM_RESAMPLERS_SOFT) - 1));
    alSourcef(source, AL_MAX_GAIN, 100);
    ALint rate = 0;
    alGetBufferi(static_cast<ALuint>(clip), AL_FREQUENCY, &rate);
    alSourcei(source, AL_SAMPLE_OFFSET, static_cast<ALint>(seconds * rate));
    alSourcePlay(source);
    return VoiceId{source};
  }

  void set(VoiceId voice, const VoiceState& state) override {
    device_->use();
    const auto source = static_cast<ALuint>(voice);
    alSourcefv(source, AL_POSITION, &state.position.x);
    alSourcefv(source, AL_VELOCITY, &state.velocity.x);
    alSourcef(source, AL_REFERENCE_DISTANCE, state.referenceMetres);
    alSourcef(source, AL_GAIN, state.gain);
    alSourcef(source, AL_PITCH, state.pitch);
    // A source takes a copy. At 1 the filter would be bypassed, and click on its return.
    alFilterf(filter_, AL_LOWPASS_GAINHF, std::min(state.treble, 0.9999F));
    alSourcei(source, AL_DIRECT_FILTER, static_cast<ALint>(filter_));
  }

  bool hasEnded(VoiceId voice) override {
    device_->use();
    return stateOf(static_cast<ALuint>(voice), AL_SOURCE_STATE) != AL_PLAYING;
  }

  void stop(VoiceId voice) override {
    device_->use();
    const auto source = static_cast<ALuint>(voice);
    alDeleteSources(1, &source);
  }

  void setListenerVelocity(glm::vec3 velocity) override {
    device_->use();
    alListenerfv(AL_VELOCITY, &velocity.x);
  }

  void mix(std::span<Stereo> frames) override {
    alcRenderSamplesSOFT(device_->use(), frames.data(), static_cast<ALCsizei>(frames.size()));
  }

 private:
  std::unique_ptr<Device> device_;
  ALuint filter_ = 0;
};

Result<std::unique_ptr<Mixer>> createMixer() {
  // Its own limiter would also raise quiet passages.
  constexpr auto kAttributes = std::to_array<ALCint>(
      {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
       ALC_FREQUENCY, kSampleRate, ALC_HRTF_SOFT, ALC_FALSE, ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE,
       ALC_MONO_SOURCES, Mixer::kMostVoices, 0});
  auto device = openQuietly(alcLoopbackOpenDeviceSOFT, kAttributes.data());
  if (device->isOpen()) return std::make_unique<Loopback>(std::move(device));
  return fail(ErrorKind::kUnavailable,
              "OpenAL cannot mix sound. Install OpenAL Soft 1.19 or later.");
}

class Stream : public Speaker {
 public:
  explicit Stream(std::unique_ptr<Device> device) : device_(std::move(device)) {
    device_->use();
    alGenSources(1, &source_);
    alSourcei(source_, AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
  }

  int waiting() override {
    device_->use();
    for (ALint done = stateOf(source_, AL_BUFFERS_PROCESSED); done > 0; --done) {
      ALuint buffer = 0;
      alSourceUnqueueBuffers(source_, 1, &buffer);
      alDeleteBuffers(1, &buffer);
    }
    return stateOf(source_, AL_BUFFERS_QUEUED);
  }

  void play(std::span<const Stereo> piece) override {
    waiting();  // Or else a source that has run dry would play them again.
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, AL_FORMAT_STEREO_FLOAT32, piece.data(),
                 static_cast<ALsizei>(piece.size_bytes()), kSampleRate);
    alSourceQueueBuffers(source_, 1, &buffer);
    if (stateOf(source_, AL_SOURCE_STATE) != AL_PLAYING) alSourcePlay(source_);
  }

 private:
  std::unique_ptr<Device> device_;
  ALuint source_ = 0;
};

Result<std::unique_ptr<Speaker>> openSpeaker() {
  constexpr auto kAttributes =
      std::to_array<ALCint>({ALC_FREQUENCY, kSampleRate, ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE, 0});
  auto device = openQuietly(alcOpenDevice, kAttributes.data());
  if (device->isOpen()) return std::make_unique<Stream>(std::move(device));
  return fail(ErrorKind::kUnavailable, "There is no audio device.");
}

}  // namespace

extern "C" {
[[gnu::visibility("default")]] decltype(&Mixer::create) tellurionCreateMixer = createMixer;
[[gnu::visibility("default")]] decltype(&Speaker::open) tellurionOpenSpeaker = openSpeaker;
}

}  // namespace tellurion::audio
