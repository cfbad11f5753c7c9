#include "scene/test_scenes.h"

#include <algorithm>

#include "scene/laydown.h"
#include "scene/orbit.h"
#include "scene/properties.h"

namespace tellurion::scene {

Path pathOf(std::initializer_list<std::pair<double, double>> latLons) {
  Path path;
  for (const auto& [lat, lon] : latLons) path.push_back({latLon(lat, lon)});
  return path;
}

Item entity(std::string name, double lat, double lon) {
  return {.id = newId(), .name = std::move(name), .position = {latLon(lat, lon)}};
}

Item overlay(Shape shape, double lat, double lon) {
  Item item = entity("", lat, lon);
  item.shape = std::move(shape);
  return item;
}

Layer layerWith(std::vector<Item> items, std::string name) {
  return {.id = newId(),
          .name = std::move(name),
          .items = std::make_shared<const std::vector<ItemPtr>>(shared(std::move(items)))};
}

Scene sceneWith(std::vector<Item> items) {
  return {.layers = {layerWith(std::move(items))}};
}

double RandomEdits::number(double least, double most) {
  return std::uniform_real_distribution(least, most)(random_);
}

std::string RandomEdits::text() {
  using namespace std::string_view_literals;
  constexpr std::array kTexts{""sv,          "Team"sv, "Łódź 東京 🚁"sv,      "a\"b\\c\n\t\0\x7f"sv,
                              "Z\xfcrich"sv, "12"sv,   "{\"base64\":\"\"}"sv};
  return std::string(kTexts[below(kTexts.size())]);
}

Position RandomEdits::position() {
  Position made{latLon(number(-90, 90), number(-180, 180))};
  if (below(2) == 0) made.height = {number(-1e3, 1e4), static_cast<Datum>(below(3))};
  return made;
}

Path RandomEdits::path(std::size_t count) {
  Path made(count);
  std::ranges::generate(made, [&] { return position(); });
  return made;
}

Shape RandomEdits::shape() {
  if (below(3) == 0) {
    return Ring{static_cast<Ring::Form>(below(3)),
                number(0, 10),
                number(10, 1e7),
                Degrees(number(0, 360)),
                Degrees(number(0, 360)),
                position().height,
                below(2) == 0 ? std::optional(position().height) : std::nullopt,
                Id{random_() * below(2)},
                below(2) == 0 ? std::optional(Sensor{number(0, 100),
                                                     {number(0, 100), static_cast<Datum>(below(3))},
                                                     number(0, 1),
                                                     Degrees(number(-90, 0)),
                                                     Degrees(number(0, 90))})
                              : std::nullopt};
  }
  if (below(4) == 0)
    return GroundImage{
        text(), {position().place, position().place, position().place}, {1, 2, 3, 4}};
  return Drawing{static_cast<Drawing::Kind>(below(7)),
                 {path(below(2)), {path(3)}, {{path(4), {path(3)}}}},
                 number(0, 500),
                 1 + static_cast<int>(below(5)),
                 2,
                 below(2) == 0,
                 {text(), text(), text()}};
}

Camera RandomEdits::camera() {
  return {{position().place, EllipsoidHeight(number(0, 1e7))},
          Degrees(number(0, 360)),
          Degrees(number(-90, 90)),
          Degrees(number(-5, 5)),
          Degrees(number(1, 170)),
          static_cast<Projection>(below(2))};
}

Attributes RandomEdits::attributes() {
  // The last few are not JSON, or not as a reader would give it back.
  constexpr std::array kJson{"1.50",
                             "-0",
                             "null",
                             "true",
                             R"({"a": [1, "é"] })",
                             "123456789012345678901234567890",
                             "[]",
                             " 1",
                             "\"text\"",
                             "1,2",
                             "1],[2",
                             "nan",
                             "",
                             "01",
                             "[1e999]"};
  Attributes made;
  for (std::size_t count = below(4); count > 0; --count) {
    const std::string plain = text();
    made.set(text(), below(2) == 0
                         ? Attributes::Value{plain}
                         : Attributes::Value{kJson[below(kJson.size())], Attributes::Kind::kJson});
  }
  return made;
}

Item RandomEdits::item() {
  const auto byte = [&] { return static_cast<std::uint8_t>(random_()); };
  const Time start = at(number(-1e9, 2e9));
  const Item full{{},
                  text(),
                  text(),
                  position(),
                  {{byte(), byte(), byte(), 255},
                   {byte(), byte(), byte(), byte()},
                   static_cast<float>(number(0, 9)),
                   static_cast<float>(number(0, 3)),
                   static_cast<Dash>(below(3)),
                   false,
                   static_cast<std::int8_t>(byte())},
                  false,
                  false,
                  attributes(),
                  Motion{number(0, 300), Degrees(number(0, 360)),
                         below(2) == 0 ? std::optional(at(1.7e9)) : std::nullopt},
                  Track{{{{start, position()}, {start + Seconds(1), position()}},
                         {{at(1e9 + 0.25), position()}}},
                        Seconds(number(0, 60))},
                  Orbit{{.number = static_cast<std::uint32_t>(below(1'000'000'000)),
                         .epoch = start,
                         .revolutionsPerDay = number(1, 16),
                         .eccentricity = number(0, 0.1),
                         .inclination = Degrees(number(0, 180)),
                         .drag = number(-1e-3, 1e-3)},
                        false,
                        true,
                        below(2) == 0,
                        Degrees(number(0, 90))},
                  Period{start, at(HUGE_VAL)},
                  shape()};
  Item made{.id = newId()};
  copyProperties(full, static_cast<PropertySet>(random_()), made);
  return made;
}

Id RandomEdits::layerIn(const Scene& scene) {
  const auto layers = flatLayers(scene);
  return layers.empty() || below(8) == 0 ? Id() : layers[below(layers.size())].layer->id;
}

std::vector<Id> RandomEdits::itemsIn(const Scene& scene) {
  std::vector<Id> ids;
  for (const FlatLayer& flat : flatLayers(scene)) {
    for (const ItemPtr& each : *flat.layer->items) {
      if (!flat.locked && below(4) == 0) ids.insert(ids.end(), 1 + below(2), each->id);
    }
  }
  std::ranges::shuffle(ids, random_);
  return ids;
}

Command RandomEdits::command(const Scene& scene) {
  switch (below(18)) {
    case 0:
    case 1:
      return addLayer(layerWith({item(), item()}, text()), layerIn(scene), below(3));
    case 2:
      return addLayer({.id = newId(), .map = "levels=3-9:/maps/" + text() + ".tif"},
                      layerIn(scene));
    case 3:
      return removeLayer(layerIn(scene));
    case 4:
      return moveLayer(layerIn(scene), layerIn(scene), below(3));
    case 5:
      return editLayer(scene, layerIn(scene), [&](Layer& layer) {
        const Layer other{{}, text(), below(2) == 0, below(4) == 0, number(0, 1)};
        copyProperties(other, static_cast<PropertySet>(random_()), layer);
      });
    case 6:
    case 7:
      return addItems(layerIn(scene), shared({item(), item(), item()}));
    case 8:
      return removeItems(itemsIn(scene));
    case 9:
    case 10:
      return moveItems(itemsIn(scene), layerIn(scene), below(2) == 0);
    case 11: {
      Images images;
      addImage(images, Bytes(below(200), static_cast<std::uint8_t>(random_())));
      return addImages(images);
    }
    case 12:
      if (scene.bookmarks.size() < 3) return addBookmark({newId(), text(), camera()});
      return removeBookmark(scene.bookmarks[below(scene.bookmarks.size())].id);
    case 13:
      return editSettings(scene, [&](Settings& settings) {
        const Settings other{
            {true, number(1, 99), true, static_cast<GridKind>(below(5)), false, true, false},
            camera(),
            at(number(0, 2e9)),
            at(1e9)};
        copyProperties(below(3) == 0 ? Settings() : other, static_cast<PropertySet>(random_()),
                       settings);
      });
    case 14:
      return joined({command(scene), command(scene), command(scene)});
    default:
      return editItems(scene, itemsIn(scene), [&](Item& edited) {
        copyProperties(item(), static_cast<PropertySet>(random_()), edited);
      });
  }
}

}  // namespace tellurion::scene
