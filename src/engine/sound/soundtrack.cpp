#include "engine/sound/soundtrack.h"

#include "render/water/sea_level.h"

namespace tellurion {
namespace {

// Sources and the camera are looked at this often in a second, however few frames it has.
constexpr double kLeastLooks = 24;

}  // namespace

Soundtrack::Soundtrack(FilmSet set, FilmCamera& camera, const FilmRequest& request,
                       std::int64_t firstFrame, std::filesystem::path wav, WarningSink warn)
    : hearing_(std::move(set)),
      camera_(camera),
      request_(request),
      path_(std::move(wav)),
      warn_(std::move(warn)),
      firstSample_(sampleAt(static_cast<double>(firstFrame))) {}

std::int64_t Soundtrack::sampleAt(double frame) const {
  return std::llround(frame / request_.fps * audio::kSampleRate);
}

Result<> Soundtrack::begin(std::int64_t frame) {
  auto mixer = audio::Mixer::create();
  if (!mixer) return failure(mixer);
  auto wav = audio::WavFile::create(path_, request_.output);
  if (!wav) return failure(wav);
  wav_ = std::move(*wav);
  soundscape_.emplace(std::move(*mixer), warn_);
  return mixUpTo(sampleAt(static_cast<double>(frame)));
}

Result<> Soundtrack::mixUpTo(std::int64_t sample) {
  while (written_ < sample) {
    if (unwritten_.empty()) unwritten_ = block_ = soundscape_->next();
    const bool kept = written_ >= firstSample_;
    const std::int64_t count = std::min<std::int64_t>(
        std::ssize(unwritten_), (kept ? sample : std::min(sample, firstSample_)) - written_);
    if (auto done = kept ? wav_->write(unwritten_.first(count)) : Result<>(); !done) return done;
    unwritten_ = unwritten_.subspan(count);
    written_ += count;
  }
  return {};
}

Result<> Soundtrack::add(std::int64_t frame, const Picture& picture, const FilmPose& pose) {
  if (!picture.scene) return {};
  if (!wav_) {
    if (picture.scene == silent_ || !hasSounds(*picture.scene)) {
      silent_ = picture.scene;
      return {};
    }
    if (auto begun = begin(frame); !begun) return begun;
  }
  const auto plannedAt = [&](double at) { return camera_.at(scene::Seconds(at / request_.fps)); };
  const int looks = static_cast<int>(std::ceil(kLeastLooks / request_.fps));
  const auto first = static_cast<double>(frame);
  // Where a script has put the camera is known only at the frames.
  const bool directed = looks > 1 && plannedAt(first).camera != pose.camera;
  for (int look = 0; look < looks; ++look) {
    FilmPose now = look == 0 ? pose : plannedAt(first + static_cast<double>(look) / looks);
    if (directed) now.camera = pose.camera;
    audio::Earshot earshot = hearing_.at(picture.scene, picture.time + (now.time - pose.time),
                                         now.camera, seaLevelIn(picture, now.camera).has_value());
    earshot.rate = request_.film.shots[now.shot].rate;
    earshot.cut = std::exchange(shot_, now.shot) != now.shot;
    soundscape_->hear(earshot);
    if (auto mixed = mixUpTo(sampleAt(first + (look + 1.0) / looks)); !mixed) return mixed;
  }
  return {};
}

Result<std::filesystem::path> Soundtrack::finish() {
  if (!wav_) return {};
  return wav_->close().map([&] { return path_; });
}

}  // namespace tellurion
