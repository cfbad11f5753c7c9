#pragma once

#include <unordered_map>

#include "terrain/snapshot.h"

namespace tellurion {

// The width of a pixel where a tile is nearest.
inline double pixelMetresOn(const DrawnTile& tile, const View& view) {
  return view.pixelMetres(tile.key, std::max(tile.box.distanceTo(view.eye), kEyeClearanceMetres));
}

// What has been worked out for the tiles in view, each from its own inputs.
template <class Inputs, class Value>
class TileMemo {
 public:
  // Forgets the tiles that the last frame did not ask about.
  void beginFrame() {
    std::erase_if(entries_, [](const auto& entry) { return !entry.second.asked; });
    for (auto& entry : entries_) entry.second.asked = false;
  }

  // The result is valid until the next frame.
  template <class Make>
  const Value& get(const TileKey& key, const Inputs& inputs, Make make) {
    const auto [found, isNew] = entries_.try_emplace(key);
    Entry& entry = found->second;
    if (isNew || entry.inputs != inputs) entry = {inputs, make()};
    entry.asked = true;
    return entry.value;
  }

 private:
  struct Entry {
    Inputs inputs;
    Value value;
    bool asked = false;
  };
  std::unordered_map<TileKey, Entry> entries_;
};

}  // namespace tellurion
