// A check's findings in words, for both programs.
#pragma once

#include "engine/check/check_job.h"

namespace tellurion {

// So many gaps of each content are named, and numbered on the map.
inline constexpr std::size_t kGapsNamed = 8;

std::string lengthText(double metres);
std::string headlineOf(const ContentCover& cover);  // "Street map: 100% covered"
std::string classText(const CoverClass& pixels);    // "30 m", "2.4 km, too coarse", "Void"
std::string shareText(double share);                // Never 0% or 100% unless it is so.
std::string coverText(const ContentCover& cover, bool withGaps);  // Several lines.
std::string verifiedText(const CheckReport& report);
std::string verdictText(const CheckReport& report);

}  // namespace tellurion
