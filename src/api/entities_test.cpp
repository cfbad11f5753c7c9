#include <numeric>
#include <thread>

#include "api/test_support.h"

namespace tellurion::api {
namespace {

constexpr Rgba kGreen{0, 255, 0};

class Shown : public testing::Test {
 protected:
  Shown() {
    view.setPose({{0, 20, 6000, Datum::kEllipsoid}, 0, -90, 0});
    view.show(entities);
  }

  Pixel pixelOf(const Position& position) const {
    return view.project(world.toEcef(position)).value();
  }

  // In the last frame.
  std::optional<EntityId> at(const Position& position) {
    const Pixel pixel = pixelOf(position);
    const auto id = view.entityAt(pixel);
    const Rgba drawn = view.colours().at(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
    EXPECT_EQ(drawn == kGreen, id.has_value());
    return id;
  }

  const World world = World::open(slopeSetup());
  View view{world, plain({{"no-cluster"}})};
  Entities entities;
};

TEST_F(Shown, EntitiesAreAddedMovedAndRemovedByTheirIds) {
  const Position west{0, 19.985}, east{0, 20.008, 2500}, north{0.01, 20};
  entities.set({{{.id = 0, .position = west, .colour = kGreen},
                 {.id = UINT64_MAX, .position = east, .colour = kGreen}}});
  view.drawComplete();
  EXPECT_EQ(at(west), 0);
  EXPECT_EQ(at(east), UINT64_MAX);
  EXPECT_EQ(at({0, 20.005}), std::nullopt);

  entities.remove({{0, 5}});
  entities.move({{UINT64_MAX}}, {&north, 1});
  view.draw();
  EXPECT_EQ(at(west), std::nullopt);
  EXPECT_EQ(at(east), std::nullopt);
  EXPECT_EQ(at(north), UINT64_MAX);

  entities.set({{{.id = UINT64_MAX, .position = west, .colour = kGreen}}});
  EXPECT_EQ(entities.size(), 1);
  entities.clear();
  view.draw();
  EXPECT_EQ(at(north), std::nullopt);
}

TEST_F(Shown, EntitiesWithASpeedFollowTheHostsClock) {
  const Time start(std::chrono::seconds(1'750'000'000));
  entities.set({{{7, {0, 19.99}, "", "", kGreen, 10, 90, start}}});
  view.setTime(start + std::chrono::seconds(200));
  view.drawComplete();
  EXPECT_EQ(at({0, 19.99}), std::nullopt);
  EXPECT_EQ(at({0, 19.99 + 2000 / kDegree}), 7);
}

TEST_F(Shown, NoFrameHasAPartOfAnotherThreadsUpdate) {
  std::vector<Entity> all(2000, {.position = {1, 20}, .colour = kGreen});
  std::vector<EntityId> ids(all.size());
  std::iota(ids.begin(), ids.end(), 0);
  for (const EntityId id : ids) all[id].id = id;
  entities.set(all);
  // Only the first and the last are in view, both on the left or both on the right.
  const auto side = [&](double lon) {
    std::vector<Position> positions(all.size(), {1, 20});
    positions.front() = {0.008, lon};
    positions.back() = {-0.008, lon};
    return positions;
  };
  const std::array sides{side(19.985), side(20.015)};
  entities.move(ids, sides[0]);
  view.drawComplete();
  const std::jthread mover([&](const std::stop_token& stop) {
    for (std::size_t i = 0; !stop.stop_requested(); ++i) {
      entities.move(ids, sides[i % 2]);
      std::this_thread::yield();
    }
  });
  for (std::array<int, 2> seen{}; std::min(seen[0], seen[1]) < 3;) {
    view.draw();
    const bool right = at(sides[1].front()).has_value();
    ASSERT_EQ(at(sides[right].front()), 0);
    ASSERT_EQ(at(sides[right].back()), ids.back());
    ++seen[right];
  }
}

TEST_F(Shown, ARefusedUpdateChangesNothing) {
  const Position west{0, 19.985}, east{0, 20.015};
  entities.set({{{.id = 1, .position = west, .colour = kGreen}}});
  EXPECT_THAT([&] { entities.move({{1, 2}}, {{east, east}}); }, misused("no entity 2"));
  EXPECT_THAT([&] { entities.move({{1}}, {}); }, misused("0 positions for 1"));
  EXPECT_THAT([&] { entities.set({{{1, east}, {2, {95, 0}}}}); }, misused("not a place"));
  EXPECT_THAT([&] { entities.set({{{1, east}, {.id = 2, .speed = NAN}}}); }, misused("Entity 2"));
  view.drawComplete();
  EXPECT_EQ(entities.size(), 1);
  EXPECT_EQ(at(west), 1);
}

}  // namespace
}  // namespace tellurion::api
