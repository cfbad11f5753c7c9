#pragma once

#include <unordered_map>

#include "feeds/tracker.h"

namespace tellurion::feeds {

using Trails = std::unordered_map<scene::Id, std::vector<scene::Fix>>;

// The picture from one keyframe to the next. The recorder and the player both build it so, and
// therefore agree.
class Chapter {
 public:
  Chapter() = default;
  // From a keyframe. What cannot be read of it is left out.
  Chapter(ByteSpan keyframe, scene::Time time);

  // `arrived` never falls.
  void add(const Report& report, scene::Time arrived);

  // Once its reports would take longer to read than several keyframes.
  bool isFull() const;
  Bytes trailBytes() const;
  // Begins the next, and returns its keyframe.
  Bytes turn();

  Tracker tracker{{.trail = {.fixes = 0}}};
  Trails trails;  // In order of time, and without most of the fixes where there are many things.

 private:
  void begin(std::size_t things);

  std::size_t reports_ = 0;
  double spacingSeconds_ = 0.5;
};

// In its place by time, or instead of a fix of the same time.
void insertFix(std::vector<scene::Fix>& fixes, const scene::Fix& fix);
// From Chapter::trailBytes.
void addTrails(ByteSpan bytes, Trails& trails);

}  // namespace tellurion::feeds
