#include "engine/bench_job.h"

#include <algorithm>
#include <map>
#include <thread>

#include "base/system.h"
#include "engine/globe.h"

namespace tellurion {
namespace {

constexpr int kWarmUpFrames = 3;
constexpr double kTurnDegrees = 0.01;
constexpr std::chrono::microseconds kFramePeriod(1'000'000 / 60);

// Five seconds.
constexpr int kDiveFrames = 300;
constexpr double kDiveFromMetres = 2e7;

struct TimedFrame {
  FrameReport report;
  Milliseconds wall, cpu;
};

// Advances the clock by a frame of the display.
Result<TimedFrame> timeFrame(Globe& globe, const Camera& camera, BenchRequest& request) {
  request.picture.time += kFramePeriod;
  const Instant start = steadyNow();
  const Milliseconds cpuStart = threadCpuTime();
  auto report = globe.draw(camera, request.picture, request.size);
  if (!report) return failure(report);
  if (const auto drawn = globe.waitUntilDrawn(); !drawn) return failure(drawn);
  return TimedFrame{std::move(*report), steadyNow() - start, threadCpuTime() - cpuStart};
}

Milliseconds median(std::vector<Milliseconds> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

// The frames are the viewer's own, margin included. One counts only if nothing was loading.
Result<BenchReport> timeSteadyFrames(Globe& globe, const Camera& settled, BenchRequest request) {
  std::vector<Milliseconds> wall;
  std::vector<Milliseconds> cpu;
  FrameReport last;
  for (int counted = -kWarmUpFrames; counted < std::max(request.frames, 1);) {
    Camera camera = settled;
    if (counted % 2 != 0) camera.heading.degrees += kTurnDegrees;
    const auto frame = timeFrame(globe, camera, request);
    if (!frame) return failure(frame);
    if (!frame->report.idle) {
      if (!frame->report.busy) globe.waitForTiles();
    } else if (last.idle && counted++ >= 0) {
      wall.push_back(frame->wall);
      cpu.push_back(frame->cpu);
    }
    last = frame->report;
  }
  return BenchReport{.frame = median(wall),
                     .frameCpu = median(cpu),
                     .triangles = last.triangles,
                     .tiles = last.tiles,
                     .peakResidentMebibytes = peakResidentMebibytes(),
                     .device = globe.deviceName()};
}

Result<> timePasses(Globe& globe, const Camera& camera, BenchRequest request, BenchReport& report) {
  std::map<std::string, std::vector<Milliseconds>> times;
  for (int i = 0; i < std::max(request.frames, 1); ++i) {
    request.picture.time += kFramePeriod;
    const auto costs = globe.timePasses(camera, request.picture, request.size);
    if (!costs) return failure(costs);
    for (const PassCost& cost : *costs) {
      if (!times.contains(cost.name)) report.passes.emplace_back(cost.name, cost.time);
      times[cost.name].push_back(cost.time);
    }
  }
  for (auto& [name, time] : report.passes) time = median(times[name]);
  return {};
}

// Loses the same share of its height each frame, and levels out towards the end.
Result<DiveReport> timeDive(Globe& globe, const Camera& end, BenchRequest request) {
  DiveReport dive{.frames = kDiveFrames};
  for (int i = 1; i <= kDiveFrames; ++i) {
    const double left = 1 - static_cast<double>(i) / kDiveFrames;
    Camera camera = end;
    camera.position.height.metres += 100 * (std::pow(kDiveFromMetres / 100, left) - 1);
    camera.pitch.degrees = std::lerp(end.pitch.degrees, -90, std::min(1.0, 1.5 * left));
    const Instant start = steadyNow();
    const auto frame = timeFrame(globe, camera, request);
    if (!frame) return failure(frame);
    dive.worstFrame = std::max(dive.worstFrame, frame->wall);
    dive.worstFrameCpu = std::max(dive.worstFrameCpu, frame->cpu);
    std::this_thread::sleep_until(start + kFramePeriod);
  }
  return dive;
}

}  // namespace

Result<BenchReport> runBench(const World& world, const BenchRequest& request) {
  const auto created = Globe::create(world, {.warn = request.warn});
  if (!created) return failure(created);
  Globe& globe = **created;

  const auto first = globe.drawComplete(request.camera, request.picture, request.size);
  if (!first) return failure(first);
  if (const auto drawn = globe.waitUntilDrawn(); !drawn) return failure(drawn);
  const Milliseconds complete = timeSinceProcessStart();

  auto report = timeSteadyFrames(globe, first->camera, request);
  if (!report) return report;
  report->complete = complete;
  if (request.passes) {
    if (const auto timed = timePasses(globe, first->camera, request, *report); !timed)
      return failure(timed);
  }
  if (request.dive) {
    globe.setWorld(world);
    const auto dive = timeDive(globe, first->camera, request);
    if (!dive) return failure(dive);
    report->dive = *dive;
  }
  return report;
}

}  // namespace tellurion
