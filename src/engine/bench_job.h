#pragma once

#include <string>

#include "base/clock.h"
#include "engine/world.h"
#include "render/picture.h"
#include "terrain/camera.h"

namespace tellurion {

struct BenchRequest {
  Camera camera;
  Picture picture;
  glm::ivec2 size{1280, 720};
  int frames = 15;
  bool dive = false;  // Afterwards, also flies to the camera from orbit with nothing loaded.
  WarningSink warn;   // May be null.
  bool passes = false;
};

struct DiveReport {
  int frames;
  Milliseconds worstFrame, worstFrameCpu;
};

struct BenchReport {
  Milliseconds frame;     // The median, with every tile loaded, to the end of the GPU's work.
  Milliseconds frameCpu;  // The render thread's processor time in such a frame.
  Milliseconds complete;  // From the process's start to the first complete frame.
  int triangles, tiles;
  double peakResidentMebibytes;
  std::string device;
  std::optional<DiveReport> dive;
  // If asked for: the medians of the device's times, in the order drawn.
  std::vector<std::pair<std::string, Milliseconds>> passes;
};

[[nodiscard]] Result<BenchReport> runBench(const World& world, const BenchRequest& request);

}  // namespace tellurion
