#include <latch>
#include <random>
#include <set>

#include "terrain/terrain.h"
#include "terrain/test_ground.h"
#include "testing/support.h"

namespace tellurion {
namespace {

constexpr glm::ivec2 kSize(320, 200);

// Remembers what each slot holds, as a GPU would.
struct Slots : TileUploader {
  void uploadImagery(std::uint32_t slot, const MipChain& /*colours*/) override { note(0, slot); }
  void uploadHeights(std::uint32_t slot, const HeightTile& tile,
                     const MipChain& /*relief*/) override {
    note(1, slot);
    heights[slot] = tile.key();
  }
  void uploadMesh(std::uint32_t slot, const TileMesh& mesh) override {
    note(2, slot);
    meshes[slot] = &mesh;
  }
  void note(int pool, std::uint32_t slot) {
    ++uploads;
    used[pool] = std::max(used[pool], slot + 1);
  }

  std::unordered_map<std::uint32_t, TileKey> heights;
  std::unordered_map<std::uint32_t, const TileMesh*> meshes;
  std::array<std::uint32_t, 3> used{};
  int uploads = 0;
};

TerrainFrame completed(Terrain& terrain, const Camera& camera) {
  return terrain.complete({camera, kSize}, [] {});
}

std::set<TileKey> keysOf(const TerrainFrame& frame) {
  std::set<TileKey> keys;
  for (const DrawnTile& tile : frame.snapshot->tiles()) keys.insert(tile.key);
  return keys;
}

// Every ray that points at the planet meets ground, no ground is drawn twice, and the slots hold
// what the frame takes them to.
void expectGroundDrawnOnce(const TerrainFrame& frame, const Slots& slots) {
  const std::set<TileKey> keys = keysOf(frame);
  ASSERT_EQ(keys.size(), frame.snapshot->tiles().size());
  for (const DrawnTile& tile : frame.snapshot->tiles()) {
    for (std::uint32_t level = 0; level < tile.key.level; ++level) {
      ASSERT_FALSE(keys.contains(tile.key.ancestorAt(level))) << toString(tile.key);
    }
    ASSERT_TRUE(tile.imagery.contains(tile.key));
    ASSERT_EQ(slots.heights.at(tile.heightsSlot), tile.shape->heights->key());
    ASSERT_EQ(slots.meshes.at(tile.meshSlot), tile.shape->mesh.get());
  }
  for (int y = 1; y < kSize.y; y += 33) {
    for (int x = 1; x < kSize.x; x += 53) {
      const Ray ray = frame.snapshot->view().rayThrough({x, y});
      if (kWgs84.intersect(ray, EllipsoidHeight(-20000))) {
        ASSERT_TRUE(frame.snapshot->cast(ray)) << x << ", " << y;
      }
    }
  }
}

// Holds every tile down to a level, all flat.
ResidentTiles residentAround(LatLon place, std::uint32_t finest) {
  TestGround ground;
  ground.heightsZoom = ground.imageryZoom = 20;
  const auto flat = ground.elevation({}, Fidelity::kExact, {});
  ResidentTiles resident;
  resident.imagery.reserve(1000);
  resident.heights.reserve(1000);
  const auto add = [&](const TileKey& key) {
    resident.imagery.claim(key, 0)->value = flat->detail;
    resident.heights.claim(key, 0)->value = std::make_shared<HeightTile>(key, *flat, Geoid());
  };
  for (const TileKey& root : kRootTiles) add(root);
  for (std::uint32_t level = 1; level <= finest; ++level) add(tileAt(place, level));
  return resident;
}

TEST(SlotPool, EvictsTheLeastRecentlyWantedAndNeverWhatIsNeededMore) {
  const TileKey old{1, 0, 0};
  const TileKey margin{1, 1, 0};
  const TileKey view{1, 0, 1};
  SlotPool<int> pool;
  pool.reserve(2);
  pool.claim(old, 0);
  pool.claim(margin, 1);
  pool.beginFrame();
  pool.want(margin, 9);
  EXPECT_EQ(pool.claim(view, 0)->slot, 0U);
  EXPECT_EQ(pool.find(old), nullptr);
  EXPECT_EQ(pool.claim(old, 1)->slot, 1U);
  EXPECT_EQ(pool.claim(margin, 9), nullptr);
}

TEST(Selection, OrdersWantsViewFirstThenCoarseThenNear) {
  const Camera camera = cameraAt(47, 11, 3000, 40, -15);
  const View view = viewOf(camera, kSize);
  const ResidentTiles resident = residentAround(camera.position.place, 13);
  const Selection selection = selectTiles({&view, 1}, kWgs84, resident, {.margin = 0.5});
  const std::vector<Want>& wants = selection.imagery.tiles;
  ASSERT_LT(selection.imagery.inView, wants.size());
  std::set<TileKey> earlier;
  for (std::size_t i = 0; i < wants.size(); ++i) {
    const TileKey& key = wants[i].key;
    EXPECT_TRUE(key.level == 0 || earlier.contains(key.parent())) << toString(key);
    if (i > 0 && i != selection.imagery.inView) {
      EXPECT_GE(key.level, wants[i - 1].key.level);
    }
    earlier.insert(key);
  }
  EXPECT_EQ(std::ranges::find(wants, 9U, [](const Want& w) { return w.key.level; })->key,
            tileAt(camera.position.place, 9));
  EXPECT_TRUE(std::ranges::is_sorted(selection.draw, {}, &SelectedTile::distance));

  // The margin changes nothing that is drawn.
  const Selection bare = selectTiles({&view, 1}, kWgs84, resident, {});
  EXPECT_TRUE(
      std::ranges::equal(bare.draw, selection.draw, {}, &SelectedTile::key, &SelectedTile::key));
}

TEST(Selection, DrawsALoadingTileFromItsNearestAncestor) {
  const Camera camera = cameraAt(47, 11, 500, 0, -90);
  const View view = viewOf(camera, kSize);
  const Selection selection =
      selectTiles({&view, 1}, kWgs84, residentAround(camera.position.place, 6), {});
  ASSERT_FALSE(selection.draw.empty());
  EXPECT_GT(selection.draw[0].key.level, 6U);
  EXPECT_EQ(selection.draw[0].imagery, tileAt(camera.position.place, 6));
}

TEST(Selection, ServesSeveralViewsAndCullsTheFarSide) {
  const std::array views{viewOf(cameraAt(47, 11, 1e5, 0, -90), kSize),
                         viewOf(cameraAt(-40, -150, 1e5, 0, -90), kSize)};
  const ResidentTiles resident = residentAround(latLon(47, 11), 4);
  const auto draws = [&](std::span<const View> some, LatLon place) {
    return std::ranges::any_of(
        selectTiles(some, kWgs84, resident, {}).draw,
        [&](const SelectedTile& tile) { return tile.key.contains(tileAt(place, kMaxLevel)); });
  };
  EXPECT_TRUE(draws(views, latLon(47, 11)));
  EXPECT_TRUE(draws(views, latLon(-40, -150)));
  EXPECT_FALSE(draws(std::span(views).first(1), latLon(-47, -169)));
}

TEST(Terrain, ShowsAtLeastOneTexelPerPixelAndNotMuchMore) {
  auto ground = std::make_shared<TestGround>();
  ground->imageryZoom = 20;
  Slots slots;
  Terrain terrain(ground, {}, slots);
  const TerrainFrame frame = completed(terrain, cameraAt(47, 11, 3000, 0, -30));
  const View& view = frame.snapshot->view();
  for (int y = 0; y < kSize.y; y += 9) {
    for (int x = 0; x < kSize.x; x += 19) {
      const SurfaceHit hit = frame.snapshot->pick({x, y}).value();
      const auto tile = std::ranges::find(frame.snapshot->tiles(), hit.tile, &DrawnTile::key);
      const double texel =
          40075016.7 * std::cos(hit.place.lat.radians()) / 256 / (1 << tile->imagery.level);
      const double pixel = glm::distance(hit.position, view.eye) * 2 / std::sqrt(3.0) / kSize.x;
      EXPECT_LE(texel, pixel);
      EXPECT_GT(texel, pixel / 8);
    }
  }
}

TEST(Terrain, DrawsEachPieceOfGroundOnceOnARandomFlightWithTinyPools) {
  Slots slots;
  Terrain terrain(mountains(), {}, slots, {.pools = PoolLimits{14, 12, 20}});
  std::mt19937 random(5);
  std::uniform_real_distribution<double> unit(0, 1);
  completed(terrain, cameraAt(0, 0, 1e7, 0, -90));
  bool limited = false;
  for (int leg = 0; leg < 12; ++leg) {
    const std::array draws{unit(random), unit(random), unit(random), unit(random), unit(random)};
    const Camera camera =
        cameraAt(180 * draws[0] - 90, 360 * draws[1] - 180, std::pow(10, 3.5 + 3 * draws[2]),
                 360 * draws[3], -90 * draws[4]);
    for (bool complete = false; !complete; terrain.waitForTiles()) {
      const TerrainFrame frame = terrain.update({camera, kSize, 1, 0.1});
      ASSERT_NO_FATAL_FAILURE(expectGroundDrawnOnce(frame, slots)) << "leg " << leg;
      complete = frame.complete;
      limited |= frame.limited;
    }
  }
  EXPECT_TRUE(limited);
  EXPECT_EQ(slots.used, (std::array<std::uint32_t, 3>{14, 12, 20}));
}

TEST(Terrain, WithNoTimeItStillDrawsEverythingAndEndsAtTheSamePicture) {
  const Camera camera = cameraAt(47, 11, 6000, 70, -25);
  Slots slots;
  Terrain terrain(mountains(), {}, slots, {.frameBudget = Milliseconds(0)});
  completed(terrain, cameraAt(0, 0, 1e7, 0, -90));
  TerrainFrame frame;
  do {
    terrain.waitForTiles();
    frame = terrain.update({camera, kSize});
    ASSERT_NO_FATAL_FAILURE(expectGroundDrawnOnce(frame, slots));
  } while (!frame.complete);

  Slots others;
  Terrain patient(mountains(), {}, others);
  const TerrainFrame direct = completed(patient, camera);
  EXPECT_EQ(keysOf(frame), keysOf(direct));
  EXPECT_EQ(frame.snapshot->triangles(), direct.snapshot->triangles());
}

TEST(Terrain, AStillViewDoesNoWork) {
  const auto ground = mountains();
  Slots slots;
  Terrain terrain(ground, {}, slots);
  const TerrainRequest request{cameraAt(47, 11, 9000, 0, -60), kSize, 1, 0.2};
  while (!terrain.update(request).idle) terrain.waitForTiles();
  const std::pair before(ground->reads.load(), slots.uploads);
  EXPECT_FALSE(terrain.update(request).busy);
  EXPECT_EQ(std::pair(ground->reads.load(), slots.uploads), before);
}

TEST(Terrain, TheEyeStaysAboveTheDrawnGroundWhileASummitLoads) {
  Slots slots;
  Terrain terrain(mountains(12), {}, slots);
  completed(terrain, cameraAt(0, 0, 1e7, 0, -90));
  const Camera buried = cameraAt(47.01, 11.02, 100, 0, -90);
  TerrainFrame frame;
  do {
    terrain.waitForTiles();
    frame = terrain.update({buried, kSize});
    const SurfaceHit below = frame.snapshot->pick(glm::dvec2(kSize) / 2.0).value();
    ASSERT_GT(glm::distance(below.position, frame.snapshot->view().eye), 0.9);
  } while (!frame.complete);
  EXPECT_NEAR(frame.camera.position.height.metres, ridges(buried.position.place), 10);
}

TEST(Terrain, AnEyeCannotSinkUnderTheSkirtOfAHigherNeighbour) {
  std::vector<DrawnTile> tiles;
  View view;
  for (const bool west : {true, false}) {
    auto ground = std::make_shared<TestGround>();
    ground->height = [west](LatLon) { return west ? 1000.0 : 0.0; };
    Slots slots;
    Terrain terrain(ground, {}, slots);
    const auto drawn = terrain.complete({cameraAt(10, 0, 3000, 0, -90), kSize}, [] {}).snapshot;
    view = drawn->view();
    std::ranges::copy_if(drawn->tiles(), std::back_inserter(tiles), [&](const DrawnTile& tile) {
      return (boundsOf(tile.key).centre().lon.degrees < 0) == west;
    });
  }
  const Snapshot stepped(view, {}, 1, tiles, {}, {});
  EXPECT_NEAR(stepped.floorAt(latLon(10, 1e-7)).metres, 1000, 0.1);
  EXPECT_NEAR(stepped.floorAt(latLon(10, 0.005)).metres, 0, 0.1);
}

TEST(Terrain, PicksGiveTrueHeightsWhenExaggeratedOrFlattened) {
  auto ground = std::make_shared<TestGround>();
  ground->height = [](LatLon place) { return 1000 + 5000 * (place.lat.degrees - 47); };
  ground->heightsZoom = 10;
  ground->flags = kUnknownGround;
  Slots slots;
  Terrain terrain(ground, {kWgs84, valueOf(Geoid::egm96())}, slots);
  for (const Projection projection : {Projection::kPerspective, Projection::kMap}) {
    Camera camera = cameraAt(47, 11, 9000, 30, -70);
    camera.projection = projection;
    const SurfaceHit hit =
        terrain.complete({camera, kSize, 3}, [] {}).snapshot->pick({50, 60}).value();
    EXPECT_NEAR(hit.height.metres, ground->height(hit.place), 0.05);
    EXPECT_FALSE(hit.known);
    const double drawn =
        valueOf(Geoid::egm96()).toMsl(kWgs84.toGeodetic(hit.position).height, hit.place).metres;
    // Flat triangles may sag below the curved Earth by an eighth of a pixel, which here is 32 m.
    EXPECT_NEAR(drawn, projection == Projection::kMap ? 0 : 3 * hit.height.metres, 4);
  }
}

TEST(Terrain, RaisesTheSeaUnlessItIsDrainedAndLeavesLowLandAlone) {
  const auto heightDrawn = [](std::uint8_t flags, bool drainSea) {
    auto ground = std::make_shared<TestGround>();
    ground->height = [](LatLon) { return -400.0; };
    ground->flags = flags;
    Slots slots;
    Terrain terrain(ground, {}, slots, {.streaming = {.drainSea = drainSea}});
    return completed(terrain, cameraAt(31, 35, 500, 0, -90)).snapshot->pick({9, 9}).value().height;
  };
  EXPECT_NEAR(heightDrawn(0, false).metres, -400, 1e-6);
  EXPECT_NEAR(heightDrawn(kSea, false).metres, 0, 1e-6);
  EXPECT_NEAR(heightDrawn(kSea, true).metres, -400, 1e-6);
}

TEST(Terrain, ReplacesOnlyTheDraftsThatItDraws) {
  const auto ground = mountains(8);
  ground->firstRead = Fidelity::kDraft;
  Slots slots;
  Terrain terrain(ground, {}, slots);
  const TerrainFrame frame = completed(terrain, cameraAt(47, 11, 2e4, 0, -90));
  for (const DrawnTile& tile : frame.snapshot->tiles()) {
    EXPECT_EQ(tile.shape->heights->detail().fidelity, Fidelity::kExact);
  }
  EXPECT_LT(ground->reads, static_cast<int>(slots.used[0] + slots.used[1]) * 3 / 2);
}

TEST(Streamer, CancelsWhatIsNoLongerWantedAndCachesWhatItLoaded) {
  const TileRequest slow{{1, 0, 0}, TileContent::kImagery, Fidelity::kExact};
  const TileRequest quick{{1, 1, 0}, TileContent::kHeights, Fidelity::kExact};
  std::latch started(1);
  std::latch stopped(1);
  const auto ground = std::make_shared<TestGround>();
  ground->beforeRead = [&](const TileKey& key, const std::stop_token& stop) {
    if (key != slow.key) return;
    const std::stop_callback onStop(stop, [&] { stopped.count_down(); });
    started.count_down();
    stopped.wait();
  };
  Streamer streamer(ground, {}, {});
  streamer.request({slow});
  started.wait();
  for (int again = 0; again < 2; ++again) {
    streamer.request({quick});
    stopped.wait();
    streamer.waitForTiles();
    EXPECT_EQ(streamer.take().value().request, quick);
    EXPECT_FALSE(streamer.take());
  }
  EXPECT_EQ(ground->reads, 2);
}

// Level light from the west, on what lies within 4 km of a camera.
SideView shadowFromTheWest(Camera camera) {
  camera.heading = Degrees(90);
  camera.pitch = Degrees(0);
  return {{kWgs84.toEcef(camera.position), ecefFromView(camera), glm::ivec2(200), glm::dvec2(-4000),
           glm::dvec2(4000), true},
          SideView::Purpose::kShadow};
}

TEST(SideViews, AShadowTakesTrueHeightsFromFarBehindItsEyeAndLeavesThePictureAlone) {
  const Camera camera = cameraAt(47, 11, 4000, 90, -20);
  Slots slots;
  Terrain terrain(mountains(9), {}, slots);
  const TerrainFrame alone = completed(terrain, camera);
  const std::uint32_t imagery = slots.used[0];
  const TerrainRequest request{
      .camera = camera, .size = kSize, .sides = {shadowFromTheWest(camera)}};
  const TerrainFrame frame = terrain.complete(request, [] {});

  EXPECT_TRUE(std::ranges::equal(frame.snapshot->tiles(), alone.snapshot->tiles(), {},
                                 &DrawnTile::shape, &DrawnTile::shape));
  expectGroundDrawnOnce(frame, slots);
  EXPECT_EQ(slots.used[0], imagery);
  const Snapshot& casters = *frame.snapshot->sides().at(0).snapshot;
  EXPECT_EQ(casters.exaggeration(), 1);
  const auto covers = [&](double lon) {
    return std::ranges::any_of(casters.tiles(), [&](const DrawnTile& tile) {
      EXPECT_EQ(slots.meshes.at(tile.meshSlot), tile.shape->mesh.get());
      return tile.key.contains(tileAt(latLon(47, lon), kMaxLevel));
    });
  };
  EXPECT_TRUE(covers(10));
  EXPECT_FALSE(covers(12));

  // Nothing is done again, even after a frame without it.
  const int uploads = slots.uploads;
  completed(terrain, camera);
  const TerrainFrame again = terrain.update(request);
  EXPECT_TRUE(again.complete);
  EXPECT_EQ(again.snapshot->sides().at(0).snapshot.get(), &casters);
  EXPECT_EQ(slots.uploads, uploads);
}

TEST(SideViews, AReflectionSeesAsFarAsTheTrueEyeAndCountsUntilItIsLoaded) {
  const Camera camera = cameraAt(47, 11, 4000, 0, -60);
  Slots slots;
  Terrain terrain(mountains(7), {}, slots);
  completed(terrain, camera);
  const SideView mirrored{viewOf(cameraAt(47, 11, -4000, 0, 5), kSize),
                          SideView::Purpose::kReflection};
  const TerrainRequest request{.camera = camera, .size = kSize, .sides = {mirrored}};
  EXPECT_FALSE(terrain.update(request).complete);

  const TerrainFrame frame = terrain.complete(request, [] {});
  const std::vector<DrawnTile>& tiles = frame.snapshot->sides().at(0).snapshot->tiles();
  // From the water itself, these summits would set at 220 km.
  EXPECT_TRUE(std::ranges::any_of(tiles, [](const DrawnTile& tile) {
    return tile.key.contains(tileAt(latLon(50.5, 11), kMaxLevel));
  }));
  EXPECT_EQ(tiles.front().imagery.zoom(), 7);
}

}  // namespace
}  // namespace tellurion
