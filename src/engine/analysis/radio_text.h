// Radios and their results, for people.
#pragma once

#include "engine/analysis/link_job.h"

namespace tellurion {

// "145 MHz", "2.437 GHz".
std::string frequencyText(double megahertz);
// "5 W (37.0 dBm)".
std::string powerText(double dbm);
// All but its sensitivity and its clutter.
std::string textOf(const Radio& radio);

// "128.4 dB: free space 101.2, terrain 27.2".
std::string textOf(const PathLoss& loss);
// "0.42 of the first zone is clear", or by how much the ray is blocked.
std::string clearanceText(const PathPoint& point);

}  // namespace tellurion
