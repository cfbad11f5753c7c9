#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "audio/backend.h"
#include "audio/plugin/quiet.h"
#include "base/new_file.h"

namespace tellurion::audio {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostSamples = std::size_t{1} << 27;
constexpr sf_count_t kFramesAtOnce = 4096;

using File = std::unique_ptr<SNDFILE, decltype(&sf_close)>;

// A file of floating-point samples may hold anything.
float tamed(float sample) {
  return std::isfinite(sample) ? std::clamp(sample, -4.0F, 4.0F) : 0;
}

Result<Clip> decode(const fs::path& path, bool stereo) {
  std::error_code error;
  if (std::ignore = fs::file_size(path, error); error) return cannotRead(path, error);
  const Quiet quiet;
  SF_INFO info{};
  const File file(sf_open(path.c_str(), SFM_READ, &info), sf_close);
  Clip clip{info.samplerate, stereo && info.channels == 2 ? 2 : 1};
  const int merged = info.channels / clip.channels;
  std::vector<float> piece(file ? kFramesAtOnce * info.channels : 0);
  // The length that a header states is not relied on.
  while (const sf_count_t count =
             file ? sf_readf_float(file.get(), piece.data(), kFramesAtOnce) : 0) {
    for (auto next = piece.begin(); next < piece.begin() + count * info.channels; next += merged) {
      const float sum = std::accumulate(next, next + merged, 0.0F);
      clip.samples.push_back(tamed(sum / static_cast<float>(merged)));
    }
    if (clip.samples.size() > kMostSamples) {
      return fail(ErrorKind::kInvalid,
                  "{}: it is past the limit of 134 million samples, which is 23 minutes of stereo "
                  "at 48 kHz. Cut it into parts.",
                  path.string());
    }
  }
  if (!clip.samples.empty() && sf_error(file.get()) == SF_ERR_NO_ERROR) return clip;
  return fail(ErrorKind::kCorrupt,
              "{}: it is damaged or empty, or is not a sound. Save it as WAV, FLAC, Ogg or MP3.",
              path.string());
}

class Wav : public WavFile {
 public:
  Wav(const fs::path& path, fs::path output)
      : output_(std::move(output)), file_(sf_open(path.c_str(), SFM_WRITE, &info_), sf_close) {
    // A plain WAV ends at 4 GiB, after six hours.
    if (file_) sf_command(file_.get(), SFC_RF64_AUTO_DOWNGRADE, nullptr, SF_TRUE);
  }

  Result<> write(std::span<const Stereo> frames) override {
    return check(file_ &&
                 sf_writef_float(file_.get(), reinterpret_cast<const float*>(frames.data()),
                                 std::ssize(frames)) == std::ssize(frames));
  }

  Result<> close() override {
    sf_write_sync(file_.get());
    return check(sf_close(file_.release()) == 0);
  }

  Result<> check(bool succeeded) const {
    if (!succeeded) return cannotWrite(output_, {errno, std::generic_category()});
    return {};
  }
  bool isOpen() const { return file_ != nullptr; }

 private:
  fs::path output_;
  SF_INFO info_{
      .samplerate = kSampleRate, .channels = 2, .format = SF_FORMAT_RF64 | SF_FORMAT_PCM_16};
  File file_;
};

Result<std::unique_ptr<WavFile>> createWav(const fs::path& path, const fs::path& output) {
  auto wav = std::make_unique<Wav>(path, output);
  if (const auto opened = wav->check(wav->isOpen()); !opened) return failure(opened);
  return wav;
}

}  // namespace

extern "C" {
[[gnu::visibility("default")]] decltype(&readClip) tellurionReadClip = decode;
[[gnu::visibility("default")]] decltype(&WavFile::create) tellurionCreateWav = createWav;
}

}  // namespace tellurion::audio
