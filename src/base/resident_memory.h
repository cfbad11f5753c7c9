#pragma once

#include <unistd.h>

#include <fstream>

namespace tellurion {

inline double residentMebibytes() {
  double all = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> all >> resident;
  return resident * getpagesize() / (1 << 20);
}

}  // namespace tellurion
