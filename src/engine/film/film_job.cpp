#include "engine/film/film_job.h"

#include <deque>
#include <future>

#include "engine/film/mp4_sink.h"
#include "engine/output_path.h"
#include "engine/sound/soundtrack.h"
#include "render/view_state.h"
#include "scene/map_paths.h"

namespace tellurion {
namespace {

constexpr int kLargestMp4Side = 16'384;  // libx264's.

// Frames of the whole film: from `first`, up to but without `end`.
struct FrameRange {
  std::int64_t first, end;
  std::int64_t count() const { return end - first; }
};

scene::Seconds timeOf(std::int64_t frame, const FilmRequest& request) {
  return scene::Seconds(static_cast<double>(frame) / request.fps);
}

FrameRange stretchOf(const FilmRequest& request) {
  const std::int64_t first = std::llround(request.skip.count() * request.fps);
  return {first, first + frameCountOf(request)};
}

FrameRange shardOf(const FilmRequest& request) {
  const FrameRange all = stretchOf(request);
  const auto [index, count] = request.shard;
  return {all.first + all.count() * (index - 1) / count, all.first + all.count() * index / count};
}

bool isMp4(const FilmRequest& request) {
  return extensionOf(request.output) == ".mp4";
}

Result<> checkTiming(const FilmRequest& request) {
  if (!(request.fps >= kLeastFps && request.fps <= kMostFps)) {
    return fail(ErrorKind::kUsage, "A film cannot have {} frames a second. Give {} to {}.",
                request.fps, kLeastFps, kMostFps);
  }
  const scene::Seconds length = request.length.value_or(lengthOf(request.film) - request.skip);
  if (!request.length && request.skip >= lengthOf(request.film)) {
    return fail(ErrorKind::kUsage,
                "The film lasts {:g} s, so nothing is left after the first {:g} s. Skip less, or "
                "make it longer.",
                lengthOf(request.film).count(), request.skip.count());
  }
  if (!(request.skip.count() >= 0 && length.count() > 0 &&
        request.skip + length <= scene::kLongestFilm)) {
    return fail(ErrorKind::kUsage,
                "The film lasts {:g} s, and {:g} s cannot be made from {:g} s on. Choose a stretch "
                "within it.",
                lengthOf(request.film).count(), length.count(), request.skip.count());
  }
  if (request.shard.count > frameCountOf(request)) {
    return fail(ErrorKind::kUsage, "The film has {} frames, too few for {} shards. Use fewer.",
                frameCountOf(request), request.shard.count);
  }
  return {};
}

Result<> checkSoundtrackPath(const FilmRequest& request) {
  const std::filesystem::path wav = soundtrackPath(request.output);
  std::error_code ignored;
  if (!request.picture.scene || !exists(wav, ignored)) return {};
  bool played = false;
  scene::Scene scene = *request.picture.scene;
  rewriteFiles(scene, [&](const std::filesystem::path& file) {
    played = played || equivalent(file, wav, ignored);
    return file;
  });
  if (!played) return {};
  return fail(
      ErrorKind::kInvalid,
      "{}: the scene plays it, so the soundtrack cannot go there. Name the frames otherwise.",
      wav.string());
}

Result<> checkOutput(const World& world, const FilmRequest& request) {
  const auto check = [&](const std::filesystem::path& path) -> Result<> {
    std::error_code ignored;
    if (is_directory(path, ignored))
      return fail(ErrorKind::kInvalid, "{}: it is a folder. Give a file's name.", path.string());
    return checkOutputPath(world, path, "a film", {".mp4", ".png", ".jpg", ".jpeg"});
  };
  if (auto fit = check(request.output); !fit) return fit;
  if (!isMp4(request)) {
    for (auto [frame, end] = shardOf(request); frame < end; ++frame) {
      if (auto fit = check(framePath(request.output, frame)); !fit) return fit;
    }
    return request.sound ? checkSoundtrackPath(request) : Result<>();
  }
  const glm::ivec2 size = request.size;
  const glm::ivec2 even(std::min(size.x + size.x % 2, kLargestMp4Side),
                        std::min(size.y + size.y % 2, kLargestMp4Side));
  if (size == even) return {};
  return fail(ErrorKind::kUsage,
              "{}: an MP4 cannot be {}x{}, since its sides must be even, and at most {}. Choose "
              "{}x{}, or write frames.",
              request.output.string(), size.x, size.y, kLargestMp4Side, even.x, even.y);
}

// It tells the shards of different films apart. Paths and ids may differ between machines.
std::uint64_t jobHashOf(const FilmRequest& request, FilmCamera& camera) {
  const Picture& picture = request.picture;
  const FrameRange all = stretchOf(request);
  std::string job =
      fmt::format("{} {} {} {} {} {} {} {}", request.size.x, request.size.y, request.fps, all.first,
                  all.end, static_cast<int>(picture.light), picture.exaggeration,
                  picture.scene ? countItems(*picture.scene) : 0);
  for (const std::int64_t frame : {all.first, (all.first + all.end) / 2, all.end - 1}) {
    const auto [view, time, shot] = camera.at(timeOf(frame, request));
    job += fmt::format(" {:.5f} {:.5f} {:.0f} {:.1f} {:.1f} {:.1f} {}",
                       view.position.place.lat.degrees, view.position.place.lon.degrees,
                       view.position.height.metres, view.heading.degrees, view.pitch.degrees,
                       view.fov.degrees, scene::timeText(time));
  }
  return std::hash<std::string>()(job);
}

Result<std::unique_ptr<FrameSink>> sinkFor(const FilmRequest& request, FilmCamera& camera,
                                           const StagingFolder& staging) {
  if (!isMp4(request)) return frameFiles(request.output, staging);
  Mp4Spec spec{request.output, request.size, request.fps};
  if (request.shard.count > 1) {
    spec.comment = commentOf(
        {request.shard, jobHashOf(request, camera), shardOf(request).count(), request.fps});
  }
  return mp4Sink(std::move(spec), staging);
}

// Hands frames to a sink on other threads, while the next are drawn.
class FrameQueue {
 public:
  explicit FrameQueue(FrameSink& sink) : sink_(sink) {}

  Result<> push(std::int64_t frame, Image image) {
    return waitUntilLeft(sink_.lanes() - 1).map([&] {
      writes_.push_back(std::async(std::launch::async, [this, frame, held = std::move(image)] {
        return sink_.write(frame, held);
      }));
    });
  }

  Result<> waitUntilLeft(std::size_t count) {
    Result<> written;
    for (; written && writes_.size() > count; writes_.pop_front()) written = writes_.front().get();
    return written;
  }

 private:
  FrameSink& sink_;
  std::deque<std::future<Result<>>> writes_;
};

// Makes the folder that frames are to go into, and removes it again if none arrives.
class FramesFolder {
 public:
  explicit FramesFolder(const FilmRequest& request) {
    std::error_code ignored;
    if (!isMp4(request) && create_directory(request.output.parent_path(), ignored))
      made_ = request.output.parent_path();
  }
  ~FramesFolder() {
    std::error_code ignored;
    if (!made_.empty()) remove(made_, ignored);
  }
  FramesFolder(const FramesFolder&) = delete;
  FramesFolder& operator=(const FramesFolder&) = delete;

 private:
  std::filesystem::path made_;
};

// Whether anything in the picture keeps its place or its spacing from one frame to the next.
bool hasHistory(const Picture& picture) {
  const scene::Aids& aids = picture.aids;
  return (picture.scene && countItems(*picture.scene) > 0) || aids.placeNames || aids.contours ||
         aids.grid != scene::GridKind::kNone || !picture.captions.empty();
}

tl::unexpected<Error> stopped(const FilmRequest& request) {
  return fail(ErrorKind::kCancelled, "{}: stopped, and nothing was written.",
              request.output.string());
}

// Labels and clusters depend on all earlier frames of their shot, so those before the first that is
// wanted are laid out too, but not drawn.
Result<> shoot(Globe& globe, FilmCamera& camera, const FilmRequest& request, FrameSink& sink,
               Soundtrack& soundtrack, const ProgressSink& progress, const std::stop_token& stop) {
  const FrameRange wanted = shardOf(request);
  const auto shotOf = [&](std::int64_t frame) {
    return momentAt(request.film, {}, timeOf(frame, request)).shot;
  };
  std::int64_t runUp = wanted.first;
  while (runUp > 0 && shotOf(runUp - 1) == shotOf(wanted.first)) --runUp;
  const bool mixes = request.sound && request.shard.index == request.shard.count;
  const bool fromStart =
      request.beforeFrame || (mixes && request.picture.scene && hasSounds(*request.picture.scene));
  const std::int64_t start = fromStart ? 0 : hasHistory(request.picture) ? runUp : wanted.first;
  Picture picture = request.picture;
  ViewState history;
  StillOptions still = request.still;
  FrameQueue queue(sink);
  std::optional<ProgressMeter> meter(std::in_place, progress, wanted.first - start);
  for (std::int64_t frame = start; frame < wanted.end; ++frame) {
    if (stop.stop_requested()) return stopped(request);
    if (frame == wanted.first) meter.emplace(progress, wanted.count());
    meter->setStage(frame < wanted.first
                        ? "Running up to the first frame"
                        : fmt::format("Frame {} of {}", frame - wanted.first + 1, wanted.count()));
    FilmPose pose = camera.at(timeOf(frame, request));
    picture.time = pose.time;
    if (request.beforeFrame) {
      auto changed = request.beforeFrame(timeOf(frame, request), picture, pose.camera);
      if (!changed) return changed;
    }
    if (auto mixed = mixes ? soundtrack.add(frame, picture, pose) : Result<>(); !mixed)
      return mixed;
    if (frame > 0 && pose.shot != shotOf(frame - 1)) history = {};
    still.history = hasHistory(picture) ? &history : nullptr;
    Result<> done;
    if (frame >= wanted.first) {
      done = drawStill(globe, pose.camera, picture, request.size, still, stop)
                 .and_then([&](Globe::Capture drawn) {
                   return queue.push(frame, std::move(drawn.image));
                 });
    } else if (frame >= runUp && still.history != nullptr) {
      done = rehearseStill(globe, pose.camera, picture, request.size, still);
    }
    if (!done) return stop.stop_requested() ? stopped(request) : done;
    meter->advance();
  }
  return queue.waitUntilLeft(0);
}

void warnOfLaterFrames(const FilmRequest& request, const WarningSink& warn) {
  const bool toTheEnd = request.skip.count() == 0 && request.shard.index == request.shard.count;
  const std::filesystem::path next = framePath(request.output, shardOf(request).end);
  std::error_code ignored;
  if (isMp4(request) || !toTheEnd || !warn || !exists(next, ignored)) return;
  warn(fmt::format("{}: this frame, and any after it, are left from an earlier and longer film.",
                   next.string()));
}

}  // namespace

std::int64_t frameCountOf(const FilmRequest& request) {
  const scene::Seconds length = request.length.value_or(lengthOf(request.film) - request.skip);
  return std::max<std::int64_t>(std::llround(length.count() * request.fps), 1);
}

Result<FilmReport> renderFilm(const World& world, const FilmRequest& request,
                              const WarningSink& warn, const ProgressSink& progress,
                              const std::stop_token& stop) {
  const Picture& picture = request.picture;
  const FilmSet set = filmSetOf(world, picture.scene, picture.exaggeration);
  auto camera = FilmCamera::create(set, request.film, picture.time);
  if (!camera) return failure(camera);
  const FramesFolder folder(request);
  StagingFolder staging(request.output);
  const auto sink = checkTiming(request)
                        .and_then([&] { return checkOutput(world, request); })
                        .and_then([&] { return staging.make(); })
                        .and_then([&] { return sinkFor(request, *camera, staging); });
  if (!sink) return failure(sink);
  const auto globe = Globe::create(world, {.warn = warn});
  if (!globe) return failure(globe);
  Soundtrack soundtrack(set, *camera, request, stretchOf(request).first, staging / "soundtrack.wav",
                        warn);
  const auto made = shoot(**globe, *camera, request, **sink, soundtrack, progress, stop)
                        .and_then([&] { return soundtrack.finish(); })
                        .and_then([&](const std::filesystem::path& wav) {
                          return stop.stop_requested() ? stopped(request) : (*sink)->finish(wav);
                        });
  if (!made) return failure(made);
  warnOfLaterFrames(request, warn);
  return FilmReport{shardOf(request).first, shardOf(request).count(), request.fps};
}

}  // namespace tellurion
