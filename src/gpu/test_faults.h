// Makes Vulkan fail in a test program, whose own definitions of a few calls stand before the
// loader's.
#pragma once

#include <atomic>

namespace tellurion::gpu {

struct TestFaults {
  // After so many more submissions the device is lost, until it is destroyed. Negative for never.
  std::atomic<int> submissionsLeft = -1;
  std::atomic<bool> deviceLost = false;
  std::atomic<bool> noDevices = false;    // No new one can be made.
  std::atomic<bool> surfaceLost = false;  // The test clears this when the surface is replaced.
  std::atomic<int> devicesMade = 0;
};

TestFaults& testFaults();

}  // namespace tellurion::gpu
