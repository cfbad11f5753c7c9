#include "engine/film/itinerary.h"

#include <glm/common.hpp>

#include <algorithm>

#include "navigation/voyage.h"

namespace tellurion {

Result<Itinerary> Itinerary::create(std::shared_ptr<const astro::SolarSystem> system,
                                    std::span<const scene::CameraKey> keys, std::string_view home,
                                    bool eased) {
  Itinerary made;
  std::vector<Stay>& stays = made.stays_;
  for (scene::CameraKey key : keys) {
    const auto body = system->find(key.camera.body.empty() ? home : key.camera.body);
    if (!body) return failure(body);
    key.camera.body = (*body)->name;
    if (stays.empty() || stays.back().keys[0].camera.body != key.camera.body)
      stays.push_back({{}, (*body)->ellipsoid});
    stays.back().keys.push_back(std::move(key));
  }
  for (Stay& stay : stays) {
    if (stay.keys.size() < 2) continue;
    EllipsoidHeight floor;
    for (const scene::CameraKey& key : stay.keys)
      floor = std::min(floor, EllipsoidHeight(key.camera.position.height.metres - 100));
    stay.path.emplace(stay.keys, eased || stays.size() > 1, floor, stay.ellipsoid);
  }
  made.system_ = std::move(system);
  return made;
}

Camera Itinerary::at(scene::Seconds time, scene::Time clock) const {
  std::size_t index = 0;
  while (index + 1 < stays_.size() && time >= stays_[index + 1].keys.front().at) ++index;
  const Stay& stay = stays_[index];
  const scene::CameraKey& last = stay.keys.back();
  if (index + 1 == stays_.size() || time <= last.at) {
    Camera camera = stay.path ? stay.path->at(time) : last.camera;
    camera.body = last.camera.body;
    return camera;
  }
  const scene::CameraKey& next = stays_[index + 1].keys.front();
  // A flat map has no sky to cross, so the film cuts.
  if (last.camera.projection == Projection::kMap || next.camera.projection == Projection::kMap)
    return last.camera;
  const auto voyage = Voyage::between(*system_, last.camera, next.camera, clock);
  return voyage->at(glm::smoothstep(0.0, 1.0, (time - last.at) / (next.at - last.at)));
}

}  // namespace tellurion
