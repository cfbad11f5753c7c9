#include "apps/viewer/film/key_edits.h"

#include "engine/film/shots.h"

namespace tellurion::viewer {
namespace {

constexpr scene::Seconds kLeastGap{0.1};

void shiftFrom(scene::Shot& shot, std::size_t index, scene::Seconds by) {
  for (std::size_t i = index; i < shot.keys.size(); ++i) shot.keys[i].at += by;
  shot.length.reset();
}

}  // namespace

void insertKey(scene::Shot& shot, std::size_t index, scene::CameraKey key) {
  shot.kind = scene::Shot::Kind::kPath;
  key.at = index > 0 ? shot.keys[index - 1].at + kBetweenKeys : scene::Seconds(0);
  shiftFrom(shot, index, kBetweenKeys);
  shot.keys.insert(shot.keys.begin() + static_cast<std::ptrdiff_t>(index), std::move(key));
}

void removeKey(scene::Shot& shot, std::size_t index) {
  const scene::Seconds at = shot.keys[index].at;
  shot.keys.erase(shot.keys.begin() + static_cast<std::ptrdiff_t>(index));
  shiftFrom(shot, index, index < shot.keys.size() ? at - shot.keys[index].at : scene::Seconds(0));
}

void retimeKey(scene::Shot& shot, std::size_t index, scene::Seconds at) {
  const scene::Seconds earliest =
      index > 0 ? shot.keys[index - 1].at + kLeastGap : scene::Seconds(0);
  shiftFrom(shot, index, std::max(at, earliest) - shot.keys[index].at);
}

void swapKeys(scene::Shot& shot, std::size_t a, std::size_t b) {
  std::swap(shot.keys[a], shot.keys[b]);
  std::swap(shot.keys[a].at, shot.keys[b].at);
}

}  // namespace tellurion::viewer
