#include "engine/bench_job.h"

#include <algorithm>

#include "base/system.h"
#include "engine/globe.h"

namespace tellurion {
namespace {

constexpr int kWarmUpFrames = 3;
constexpr double kTurnDegrees = 0.01;

Milliseconds median(std::vector<Milliseconds> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

Result<FrameReport> finished(Globe& globe, Result<FrameReport> frame) {
  if (const auto drawn = globe.waitUntilDrawn(); !drawn) return failure(drawn);
  return frame;
}

}  // namespace

Result<BenchReport> runBench(const World& world, const BenchRequest& request) {
  auto created = Globe::create(world, {});
  if (!created) return failure(created);
  Globe& globe = **created;

  auto frame = finished(globe, globe.drawComplete(request.camera, request.picture, request.size));
  if (!frame) return failure(frame);
  const Milliseconds complete = timeSinceProcessStart();

  // The frames are the viewer's own, margin included. One counts only if nothing was loading.
  const Camera settled = frame->camera;
  std::vector<Milliseconds> times;
  std::vector<Milliseconds> cpuTimes;
  for (int counted = -kWarmUpFrames; counted < std::max(request.frames, 1);) {
    Camera camera = settled;
    if (counted % 2 != 0) camera.heading.degrees += kTurnDegrees;
    const bool wasIdle = frame->idle;
    const Instant start = steadyNow();
    const Milliseconds cpuStart = threadCpuTime();
    frame = finished(globe, globe.draw(camera, request.picture, request.size));
    if (!frame) return failure(frame);
    if (!frame->idle) {
      if (!frame->busy) globe.waitForTiles();
    } else if (wasIdle && counted++ >= 0) {
      times.emplace_back(steadyNow() - start);
      cpuTimes.push_back(threadCpuTime() - cpuStart);
    }
  }
  return BenchReport{median(times), median(cpuTimes),        complete,          frame->triangles,
                     frame->tiles,  peakResidentMebibytes(), globe.deviceName()};
}

}  // namespace tellurion
