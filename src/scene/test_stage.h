#pragma once

#include "assets/test_models.h"
#include "scene/stage_builder.h"

namespace tellurion::scene {

// Nodes round one place, on ground at the ellipsoid, with models made in memory.
class TestStage {
 public:
  static constexpr LatLon kPlace{Latitude(46), Longitude(8)};

  Id add(Node node, Item item = {.position = {kPlace}}) {
    item.id = newId();
    item.node = std::move(node);
    items.push_back(std::make_shared<const Item>(std::move(item)));
    return items.back()->id;
  }

  // Returns a use of it.
  ModelUse keep(assets::Model model) {
    const std::string file = std::to_string(models_.size());
    models_[file] = std::make_shared<const assets::Model>(std::move(model));
    return {file};
  }

  std::shared_ptr<const Scene> scene() const {
    return std::make_shared<const Scene>(
        Scene{.layers = {{.items = std::make_shared<const std::vector<ItemPtr>>(items)}},
              .settings = settings});
  }

  std::shared_ptr<const Stage> at(Seconds sinceEpoch = {}) { return at(scene(), sinceEpoch); }
  std::shared_ptr<const Stage> at(const std::shared_ptr<const Scene>& shown, Seconds sinceEpoch) {
    return builder_.at(shown, settings.epoch + sinceEpoch,
                       {.place =
                            [](const glm::dvec3& up, StatedHeight height) {
                              return kWgs84.pointWithNormal(up) + up * height.metres;
                            },
                        .model = [this](const std::string& file) { return models_[file]; },
                        .warn = [this](const std::string& text) { warnings.push_back(text); }});
  }

  // East, north and up from the place.
  static glm::dvec3 localOf(const Ecef& point) {
    return (point - kWgs84.toEcef({kPlace})) * ecefFromLocal(kPlace);
  }
  static Ecef ecefOf(const glm::dvec3& local) {
    return kWgs84.toEcef({kPlace}) + ecefFromLocal(kPlace) * local;
  }

  std::vector<ItemPtr> items;
  Settings settings;
  std::vector<std::string> warnings;

 private:
  std::map<std::string, std::shared_ptr<const assets::Model>> models_;
  StageBuilder builder_;
};

}  // namespace tellurion::scene
