#include <random>
#include <set>

#include "assets/symbols.h"
#include "geo/geodesic.h"
#include "render/markers/badges.h"
#include "render/markers/pixel_mask.h"
#include "render/test_drawing.h"
#include "terrain/ground_index.h"

namespace tellurion {
namespace {

using scene::Item;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr Rgba kRed{255, 0, 0, 255};
constexpr Rgba kBlue{0, 0, 255, 255};
constexpr glm::ivec2 kSize{480, 320};
constexpr LatLon kTown = latLon(47, 11);

Item entity(LatLon place, std::string name = "", Rgba colour = kRed) {
  Item item{.id = scene::newId(), .name = std::move(name), .position = {place}};
  item.style.stroke = colour;
  return item;
}

scene::Layer layerWith(const std::vector<Item>& items) {
  std::vector<scene::ItemPtr> list;
  list.reserve(items.size());
  for (const Item& item : items) list.push_back(std::make_shared<Item>(item));
  return {.id = scene::newId(), .items = std::make_shared<decltype(list)>(list)};
}

Picture pictureOf(std::vector<scene::Layer> layers) {
  Picture picture = kOnMagenta;
  picture.scene = std::make_shared<scene::Scene>(scene::Scene{std::move(layers)});
  return picture;
}

std::vector<Item> crowd(int count, double metres) {
  std::mt19937 random(7);
  std::uniform_real_distribution<double> unit;
  std::vector<Item> items;
  for (int i = 0; i < count; ++i) {
    const Course away{metres * unit(random), Degrees(360 * unit(random))};
    items.push_back(
        entity(destination(kTown, away), fmt::format("Team {}", i), i % 2 ? kRed : kBlue));
  }
  return items;
}

std::optional<glm::dvec2> centreOf(const Image& image, Rgba colour) {
  glm::dvec3 sum(0);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y) == colour) sum += glm::dvec3(x + 0.5, y + 0.5, 1);
    }
  }
  return sum.z > 0 ? std::optional(glm::dvec2(sum) / sum.z) : std::nullopt;
}

class Markers : public Drawing {
 protected:
  void useLevelGround(double metres) {
    auto ground = std::make_shared<TestGround>();
    ground->height = [=](LatLon) { return metres; };
    use(ground);
  }
  const MarkerHits& hits() { return *renderer_->viewState().markers; }
  std::set<std::string> labels() {
    std::set<std::string> texts;
    for (const MarkerHits::Label& label : hits().labels()) texts.insert(label.text);
    return texts;
  }
  glm::dvec2 pixelOf(LatLon place, double metres) {
    return frame_.snapshot->view().project(kWgs84.toEcef({place, EllipsoidHeight(metres)})).value();
  }

  const TerrainRequest fromAbove_{cameraAt(47, 11, 4000, 0, -90), kSize};
};

TEST_F(Markers, EachDatumPutsASymbolAtItsHeight) {
  const Geoid geoid = valueOf(Geoid::egm96());
  auto ground = std::make_shared<TestGround>();
  ground->height = [](LatLon) { return 1000.0; };
  use(ground, {.geoid = geoid});
  const double sea = geoid.seaLevel(kTown).metres;
  for (const auto& [clamped, datum, expected] : {std::tuple{true, Datum::kSeaLevel, 1000 + sea},
                                                 {false, Datum::kGround, 2500 + sea},
                                                 {false, Datum::kSeaLevel, 1500 + sea},
                                                 {false, Datum::kEllipsoid, 1500.0}}) {
    Item item = entity(kTown);
    item.position.height = {1500, datum};
    item.clamped = clamped;
    const Image image =
        draw({cameraAt(46.97, 11, 1900, 0, 0), kSize}, pictureOf({layerWith({item})}));
    EXPECT_LT(glm::distance(centreOf(image, kRed).value(), pixelOf(kTown, expected)), 0.8)
        << expected;
  }
}

TEST_F(Markers, AMovingSymbolKeepsToItsGeodesic) {
  useLevelGround(0);
  Item item = entity(kTown);
  item.motion = scene::Motion{250, Degrees(70)};
  Picture picture = pictureOf({layerWith({item})});
  for (const double seconds : {0.0, 1.7, 4.1, 36001.3, -77.7}) {
    const LatLon there = destination(kTown, {250 * seconds, Degrees(70)});
    picture.time = scene::Time(scene::Seconds(seconds));
    // A pixel is 5 cm.
    const Image image =
        draw({cameraAt(there.lat.degrees, there.lon.degrees, 20, 0, -90), kSize}, picture);
    EXPECT_LT(glm::distance(centreOf(image, kRed).value(), glm::dvec2(kSize / 2)), 1.5) << seconds;
  }
}

TEST_F(Markers, LayersDecideWhatIsOnTopAndWhatIsClicked) {
  useLevelGround(0);
  const Item red = entity(kTown);
  const Item blue = entity(kTown, "", kBlue);
  std::vector layers{layerWith({red}), layerWith({blue})};
  const glm::ivec2 middle = kSize / 2;
  const auto colour = [&] { return draw(fromAbove_, pictureOf(layers)).at(middle.x, middle.y); };
  EXPECT_EQ(colour(), kBlue);
  EXPECT_THAT(hits().at(middle), ElementsAre(blue.id));
  EXPECT_THAT(hits().at(middle + 12), IsEmpty());
  EXPECT_THAT(hits().inside(middle + 5, middle - 5), ElementsAre(blue.id, red.id));
  layers[1].opacity = 0.5;
  EXPECT_NEAR(colour().r, 127, 1);
  layers[1].locked = true;
  EXPECT_NEAR(colour().b, 127, 1);
  EXPECT_THAT(hits().inside(middle + 5, middle - 5), ElementsAre(red.id));
  layers[1].visible = false;
  EXPECT_EQ(colour(), kRed);
}

TEST_F(Markers, InACrowdNoLabelsOverlapOrFlickerAndTheSelectedOneShows) {
  useLevelGround(0);
  const std::vector<Item> items = crowd(1000, 4000);
  for (const bool cluster : {true, false}) {
    Picture picture = pictureOf({layerWith(items)});
    picture.aids.cluster = cluster;
    const auto innermost = std::ranges::min(items, {}, [](const Item& item) {
      return courseBetween(kTown, item.position.place).metres;
    });
    picture.selection = std::make_shared<scene::IdSet>(scene::IdSet{innermost.id});
    std::set<std::string> earlier;
    for (int frame = 0; frame < 12; ++frame) {
      // The camera trembles by most of a pixel.
      draw({cameraAt(47, 11 + frame % 2 * 1e-4, 10000, frame % 2 * 0.05, -90), {1000, 750}},
           picture);
      const auto& placed = hits().labels();
      for (std::size_t i = 0; i < placed.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
          const glm::ivec2 common =
              glm::min(placed[i].topLeft + placed[i].size, placed[j].topLeft + placed[j].size) -
              glm::max(placed[i].topLeft, placed[j].topLeft);
          ASSERT_LE(std::min(common.x, common.y), 0) << placed[i].text << " " << placed[j].text;
        }
      }
      EXPECT_GT(placed.size(), 10);
      EXPECT_TRUE(labels().contains(innermost.name));
      if (frame > 2) {
        EXPECT_EQ(labels(), earlier) << frame;
      }
      earlier = labels();
    }
  }
}

TEST_F(Markers, OfLabelsThatCompeteTheHigherPriorityShows) {
  useLevelGround(0);
  std::vector<Item> items;
  for (const char* name : {"Low", "High", "Middle"}) {
    items.push_back(entity(kTown, name));
    items.back().shape = scene::Shape(scene::Drawing{.kind = scene::Drawing::Kind::kText});
  }
  items[1].style.priority = 2;
  items[2].style.priority = 1;
  Picture picture = pictureOf({layerWith(items)});
  picture.captions = {{.text = "Town", .place = kTown, .priority = 1}};
  draw(fromAbove_, picture);
  EXPECT_THAT(labels(), ElementsAre("High"));
}

TEST_F(Markers, NamesakesOnOneSpotAreNamedOnce) {
  useLevelGround(0);
  Picture picture =
      pictureOf({layerWith({entity(kTown, "Hut"), entity(kTown, "Hut"), entity(kTown, "Mast"),
                            entity(latLon(47.005, 11), "Hut")})});
  picture.aids.cluster = false;
  draw(fromAbove_, picture);
  std::vector<std::string> texts;
  for (const MarkerHits::Label& label : hits().labels()) texts.push_back(label.text);
  EXPECT_THAT(texts, testing::UnorderedElementsAre("Hut", "Hut", "Mast"));
}

TEST_F(Markers, ACrowdBecomesOneClusterOfAllItsMembersAndPartsWhenNear) {
  useLevelGround(0);
  const Picture picture = pictureOf({layerWith(crowd(40, 100))});
  draw(fromAbove_, picture);
  EXPECT_EQ(hits().at(kSize / 2).size(), 40);
  EXPECT_THAT(labels(), IsEmpty());
  draw({cameraAt(47, 11, 200, 0, -90), kSize}, picture);
  EXPECT_GT(labels().size(), 10);
  EXPECT_EQ(countText(999), "999");
  EXPECT_EQ(countText(1299), "1.2k");
  EXPECT_EQ(countText(999'999), "999k");
  EXPECT_EQ(countText(2'000'000), "2M");
}

TEST_F(Markers, LeavingOutCoveredSymbolsChangesNoPixel) {
  useLevelGround(0);
  std::vector<Item> items = crowd(4000, 500);
  for (Item& item : items) item.name.clear();
  Picture picture = pictureOf({layerWith(items)});
  picture.aids.cluster = false;
  const Image drawn = draw(fromAbove_, picture);

  Image expected = draw(fromAbove_);
  const GroundIndex ground(*frame_.snapshot);
  for (const Item& item : items) {
    const SymbolImage dot = valueOf(drawSymbol("", item.style.stroke, 1));
    const Ecef point = ground.placeAnywhere(item.position.place, item.position.height);
    const glm::ivec2 corner =
        glm::ivec2(glm::vec2(frame_.snapshot->view().project(point).value()) + 0.5F) - dot.anchor;
    for (int y = 0; y < dot.image.height; ++y) {
      for (int x = 0; x < dot.image.width; ++x) {
        const Rgba top = dot.image.at(x, y);
        Rgba& below = expected.at(corner.x + x, corner.y + y);
        below.r = static_cast<std::uint8_t>((top.r * top.a + below.r * (255 - top.a) + 127) / 255);
      }
    }
  }
  for (std::size_t i = 0; i < drawn.pixels.size(); ++i)
    ASSERT_NEAR(drawn.pixels[i].r, expected.pixels[i].r, 3) << i;
}

TEST_F(Markers, RidgesAndTheHorizonHideThemAsExactRaysSay) {
  use(mountains(11));
  draw({cameraAt(47, 11, 3400, 70, -8), kSize});
  const Snapshot& snapshot = *frame_.snapshot;
  const GroundIndex ground(snapshot);
  const Ecef eye = snapshot.view().eye;
  std::mt19937 random(3);
  std::uniform_real_distribution<double> unit;
  std::array<int, 2> counts{};
  int wrong = 0;
  for (int i = 0; i < 600; ++i) {
    const LatLon place =
        destination(kTown, {3000 + 40e3 * unit(random), Degrees(45 + 50 * unit(random))});
    const Ecef point = ground.place(upAt(place), {0, Datum::kGround}).value_or(eye);
    if (point == eye) continue;
    const auto isBlocked = [&](double pixels) {
      const Ecef raised =
          point + upAt(place) * pixels * snapshot.view().pixelMetres(glm::distance(eye, point));
      const auto hit = snapshot.cast({eye, glm::normalize(raised - eye)});
      return hit && glm::distance(eye, hit->position) < glm::distance(eye, raised);
    };
    const bool hidden = isBlocked(1.5);
    if (hidden != isBlocked(8)) continue;
    ++counts[hidden];
    wrong += ground.hides(point) != hidden;
  }
  EXPECT_GT(std::min(counts[0], counts[1]), 80);
  EXPECT_LE(wrong, 3);

  Item satellite = entity(latLon(-47, -169), "Satellite");
  satellite.position.height = {4e5, Datum::kEllipsoid};
  satellite.clamped = false;
  const Picture picture =
      pictureOf({layerWith({satellite, entity(latLon(-40, 11), "Beyond"), entity(kTown, "Here")})});
  for (const Projection projection : {Projection::kPerspective, Projection::kMap}) {
    Camera camera = cameraAt(55, 11, 2e7, 0, -90);
    camera.projection = projection;
    draw({camera, kSize}, picture);
    EXPECT_THAT(labels(), ElementsAre("Here"));
  }
}

TEST_F(Markers, AnEditedListDrawsAsAFreshOneDoes) {
  useLevelGround(0);
  std::vector<Item> pool = crowd(300, 1200);
  for (std::size_t i = 0; i < pool.size(); ++i) {
    pool[i].name.clear();
    if (i % 3 == 0) pool[i].motion = scene::Motion{5, Degrees(90)};
    if (i % 7 == 0) pool[i].shape = scene::Shape(scene::Drawing{.figure = {{pool[i].position}}});
  }
  const scene::ItemList all = layerWith(pool).items;
  std::vector<scene::ItemPtr> items;
  std::mt19937 random(5);
  std::vector<std::pair<Picture, Image>> drawn;
  scene::Layer layer{.id = scene::newId()};
  for (auto next = all->begin(); next + 10 <= all->end(); next += 10) {
    const auto anywhere = [&] { return items.begin() + static_cast<int>(random() % items.size()); };
    const auto edit = items.empty() ? 0 : random() % 4;
    if (edit < 2) items.insert(items.empty() ? items.end() : anywhere(), next, next + 10);
    if (edit == 2) items.erase(anywhere());
    if (edit == 3) *anywhere() = *next;
    layer.items = std::make_shared<decltype(items)>(items);
    Picture picture = pictureOf({layer});
    picture.aids.cluster = false;
    picture.time += scene::Seconds(drawn.size());
    drawn.emplace_back(picture, draw(fromAbove_, picture));
  }
  for (const auto& [picture, image] : drawn) {
    draw(fromAbove_);
    ASSERT_TRUE(draw(fromAbove_, picture) == image);
  }
}

TEST_F(Markers, TheyAreRedrawnForTheDisplaysScaleAndOutgrowTheAtlas) {
  useLevelGround(0);
  std::vector<Item> items = crowd(120, 900);
  for (std::size_t i = 0; i < items.size(); ++i)
    items[i].style.stroke.g = static_cast<std::uint8_t>(i + 1);
  items.push_back(entity(kTown));
  Picture picture = pictureOf({layerWith(items)});
  picture.aids = {.labels = false, .cluster = false};
  const auto area = [&](double ratio) {
    picture.pixelRatio = ratio;
    return static_cast<double>(std::ranges::count(draw(fromAbove_, picture).pixels, kRed));
  };
  const auto own = [](double ratio) {
    return static_cast<double>(
        std::ranges::count(valueOf(drawSymbol("", kRed, ratio)).image.pixels, kRed));
  };
  for (const double ratio : {1.0, 1.5, 8.0, 1.0}) EXPECT_EQ(area(ratio), own(ratio));
}

TEST(PixelMask, AgreesWithOnePixelAtATime) {
  std::mt19937 random(11);
  const glm::ivec2 size(150, 40);
  const auto anyBox = [&] {
    const auto upTo = [&](unsigned most) { return static_cast<int>(random() % most); };
    return PixelBox{{upTo(260) - 100, upTo(60) - 15}, {1 + upTo(130), 1 + upTo(12)}};
  };
  for (int trial = 0; trial < 300; ++trial) {
    PixelMask mask(size);
    const PixelBox a = anyBox();
    const PixelBox b = anyBox();
    mask.set(Stencil(Image(a.size.x, a.size.y, kRed), 255), a.topLeft);
    bool any = false;
    bool all = true;
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) {
        const glm::dvec2 centre(x + 0.5, y + 0.5);
        if (b.contains(centre)) (a.contains(centre) ? any : all) = a.contains(centre);
      }
    }
    EXPECT_EQ(mask.touches(b), any) << trial;
    EXPECT_EQ(mask.covers(Stencil(Image(b.size.x, b.size.y, kRed), 1), b.topLeft), all) << trial;
  }
}

}  // namespace
}  // namespace tellurion
