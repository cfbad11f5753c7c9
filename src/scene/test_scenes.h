// Makes scenes and commands for tests.
#pragma once

#include <random>

#include "scene/edits.h"

namespace tellurion::scene {

inline Time at(double seconds) {
  return Time(Seconds(seconds));
}

Path pathOf(std::initializer_list<std::pair<double, double>> latLons);
Item entity(std::string name, double lat = 47, double lon = 11);
Item overlay(Shape shape, double lat = 47, double lon = 11);
Layer layerWith(std::vector<Item> items, std::string name = "Plan");
Scene sceneWith(std::vector<Item> items);

// Uses every property and every kind of change, with awkward values.
class RandomEdits {
 public:
  explicit RandomEdits(unsigned seed) : random_(seed) {}

  Item item();
  // Some of them are to be refused.
  Command command(const Scene& scene);
  std::size_t below(std::size_t count) { return random_() % count; }

 private:
  double number(double least, double most);
  std::string text();
  Position position();
  Path path(std::size_t count);
  Shape shape();
  Camera camera();
  Attributes attributes();
  Id layerIn(const Scene& scene);
  std::vector<Id> itemsIn(const Scene& scene);

  std::mt19937_64 random_;
};

}  // namespace tellurion::scene
