#include <glm/ext/matrix_transform.hpp>

#include <random>

#include "render/models/test_site.h"
#include "render/post/metering.h"
#include "render/shadow_volumes/shadow_volume_pass.h"
#include "render/shadow_volumes/volume_list.h"

namespace tellurion {
namespace {

using assets::boxModel;
using scene::Extrusion;
using scene::Lamp;
using scene::ShadowKind;
using scene::TestStage;
using Corners = std::array<glm::dvec3, 3>;

constexpr std::array kExtrusions{Extrusion::kInfinite, Extrusion::kFinite, Extrusion::kClamped};

Adjacency adjacencyOf(const assets::Mesh& mesh) {
  return {mesh.vertices, mesh.levels[0].indices};
}

// Whether a triangle lies between a point and a light.
bool hides(const Corners& triangle, const glm::dvec3& point, const glm::dvec4& light) {
  const auto& [a, b, c] = triangle;
  const glm::dvec3 back = point * light.w - glm::dvec3(light);
  const glm::dvec3 at = glm::inverse(glm::dmat3(b - a, c - a, back)) * (point - a);
  return at.x >= 0 && at.y >= 0 && at.x + at.y <= 1 && at.z > 0 && at.z * light.w < 1;
}

// The sum of its triangles' solid angles, in whole spheres.
double windingRound(const ShadowVolume& volume, const glm::dvec4& light, double stretch,
                    const glm::dvec3& point) {
  const auto toward = [&](std::size_t index) {
    const glm::dvec3 corner(volume.corners[index]);
    const double moved = stretch * volume.corners[index].w;
    return glm::normalize(corner + (corner * light.w - glm::dvec3(light)) * moved - point);
  };
  double sum = 0;
  for (std::size_t i = 0; i < volume.corners.size(); i += 3) {
    const glm::dvec3 a = toward(i), b = toward(i + 1), c = toward(i + 2);
    sum += std::atan2(glm::dot(a, glm::cross(b, c)),
                      1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
  }
  return sum / (2 * std::numbers::pi);
}

TEST(Adjacency, WeldsVerticesThatMoveTogether) {
  assets::Mesh box = assets::boxMesh({1, 2, 3});
  box.levels[0].indices.insert(box.levels[0].indices.begin(), {0, 0, 1});
  const Adjacency whole = adjacencyOf(box);
  EXPECT_EQ(whole.points.size(), 8U);
  EXPECT_EQ(whole.edges.size(), 18U);
  EXPECT_EQ(whole.triangles.size(), 12U);
  EXPECT_TRUE(whole.closed);

  box.vertices[0].joints.x = 1;
  EXPECT_EQ(adjacencyOf(box).points.size(), 9U);
  EXPECT_FALSE(adjacencyOf(box).closed);
}

TEST(ShadowVolume, WindsRoundJustThePointsThatAnyMeshHides) {
  std::mt19937 random(7);
  const auto within = [&](float most) {
    std::uniform_real_distribution range(-most, most);
    return glm::vec3{range(random), range(random), range(random)};
  };
  VolumeBuilder builder;
  ShadowVolume volume;
  int hidden = 0;
  for (int trial = 0; trial < 240; ++trial) {
    assets::Model model = boxModel({2, 3, 2});
    assets::Mesh& mesh = model.meshes[0];
    std::vector<std::uint32_t>& indices = mesh.levels[0].indices;
    std::vector<glm::mat4> pose{glm::translate(glm::mat4(1), within(0.5))};
    if (trial % 5 == 1) indices.resize(24);
    if (trial % 5 == 2) std::swap(indices[0], indices[1]);
    if (trial % 5 == 3) {
      std::ranges::generate(indices, [&] { return static_cast<std::uint32_t>(random() % 24); });
    }
    if (trial % 5 == 4) {
      model.pieces[0].skin = 0;
      pose.insert(pose.end(), {pose[0], glm::rotate(glm::mat4(1), 1.0F, within(1))});
      for (assets::ModelVertex& vertex : mesh.vertices) {
        vertex.joints.x = vertex.position.z > 0 ? 1 : 0;
        vertex.weights.x = 65535;
      }
    }
    // Half of them are mirrored, and some lamps are inside.
    const glm::mat3 axes{within(1), within(1), within(1)};
    const glm::vec4 light = trial % 3 == 0 ? glm::vec4(glm::normalize(within(1)), 0)
                                           : glm::vec4(within(trial % 3 == 1 ? 0.5 : 5), 1);
    builder.build(model, model.pieces[0], adjacencyOf(mesh), pose, axes, light, volume);

    std::vector<Corners> triangles(indices.size() / 3);
    for (std::size_t i = 0; i < indices.size(); ++i) {
      triangles[i / 3][i % 3] =
          axes * assets::posedPoint(model, model.pieces[0], mesh.vertices[indices[i]], pose);
    }
    const double stretch = light.w == 0 ? 20 : 20 / volume.clearance;
    for (int i = 0; i < 100; ++i) {
      const glm::dvec3 point = within(4);
      const bool expected = std::ranges::any_of(triangles, [&](const Corners& t) {
        return t[0] != t[1] && t[1] != t[2] && t[2] != t[0] && hides(t, point, light);
      });
      const double winding = windingRound(volume, light, stretch, point);
      ASSERT_NEAR(winding, std::max(std::round(winding), 0.0), 1e-4) << trial;
      ASSERT_EQ(winding > 0.5, expected) << trial;
      hidden += expected ? 1 : 0;
    }
  }
  EXPECT_GT(hidden, 2000);
}

TEST(ShadowVolume, IsNotCastByTheBulbRoundALamp) {
  const assets::Model box = boxModel({1, 1, 1});
  const auto cornersAt = [&](float scale) {
    ShadowVolume volume;
    VolumeBuilder().build(box, box.pieces[0], adjacencyOf(box.meshes[0]), box.restPose,
                          glm::mat3(scale), {0, 0, scale / 2, 1}, volume);
    return volume.corners.size();
  };
  EXPECT_EQ(cornersAt(0.2F), 0U);
  EXPECT_EQ(cornersAt(1), 2U * 36);
}

TEST(VolumeCache, BuildsAVolumeAgainOnlyWhenItsPieceOrItsLightMoves) {
  assets::Model model = boxModel({1, 1, 1});
  model.parts.push_back({"lift"});
  model.pieces.push_back({.part = 1});
  model.clips = {
      {"rise", 2, {{1, assets::Clip::Curve::Drives::kTranslation, {0, 2}, {{}, {0, 0, 8, 0}}}}}};
  TestStage site;
  site.add({.model = site.keep(assets::withBounds(model))});
  VolumeCache cache;
  const auto topAt = [&](double seconds, const glm::vec4& light) {
    const auto stage = site.at(scene::Seconds(seconds));
    cache.use(*stage);
    double top = 0;
    for (const std::uint32_t piece : {0, 1}) {
      for (const glm::vec4& corner : cache.volumeOf({0, 0, piece, 0, light}).corners) {
        top = std::max(top, TestStage::localOf(stage->nodes[0].origin() + glm::dvec3(corner)).z);
      }
    }
    return top;
  };
  EXPECT_NEAR(topAt(0, {0, 0, 1, 0}), 1, 1e-4);
  EXPECT_NEAR(topAt(0, {0, 0, 1, 0}), 1, 1e-4);
  EXPECT_EQ(cache.volumesBuilt(), 2U);
  EXPECT_NEAR(topAt(1, {0, 0, 1, 0}), 5, 1e-4);
  EXPECT_EQ(cache.volumesBuilt(), 3U);
  topAt(1, {1, 0, 0, 0});
  EXPECT_EQ(cache.volumesBuilt(), 5U);
}

class ShadowVolumes : public DrawingSite {
 protected:
  struct Box {
    glm::dvec3 foot, size;
    ShadowKind shadow = ShadowKind::kVolume;
    bool mirrored = false;

    // Whether a ray meets it, with each face moved out by a margin.
    bool meets(const glm::dvec3& from, const glm::dvec3& along, double margin) const {
      const glm::dvec3 centre = foot + glm::dvec3(0, 0, size.z / 2) - from;
      const glm::dvec3 half = (size / 2.0 + margin) / glm::abs(along);
      const glm::dvec3 in = centre / along - half, out = centre / along + half;
      return std::max({in.x, in.y, in.z, 0.0}) < std::min({out.x, out.y, out.z});
    }
  };

  ShadowVolumes() {
    site_.settings.epoch = *scene::timeIn("2025-06-21T07:30Z");
    environment_.cityLights = environment_.bloom = 0;
    environment_.occlusion = false;
    lookAt({0, 0, 0}, 40, 20, -60);
  }

  void useSpotAtNight() {
    site_.settings.epoch = *scene::timeIn("2025-01-29T23:00Z");
    lamps_ = {{.offset = {16, 0, 16},
               .heading = Degrees(270),
               .pitch = Degrees(-45),
               .lamp = Lamp{.kind = Lamp::Kind::kSpot,
                            .intensity = 50'000,
                            .rangeMetres = 150,
                            .inner = Degrees(50),
                            .outer = Degrees(58),
                            .shadows = true,
                            .glare = false}}};
  }

  HalfLight lightWith(const std::vector<Box>& boxes) {
    site_.items.clear();
    for (const scene::Node& lamp : lamps_) site_.add(lamp);
    for (const Box& box : boxes) {
      scene::ModelUse use = cube_;
      use.shadow = box.shadow;
      const glm::dvec3 scale = box.size * glm::dvec3(box.mirrored ? -1 : 1, 1, 1);
      site_.add({.offset = box.foot, .scale = scale, .model = use});
    }
    site_.settings.environment = environment_;
    drawIn(Light::kSun);
    return renderer_->readBackLight();
  }

  static float at(const HalfLight& light, glm::ivec2 pixel) {
    return lightOf(light.at(pixel.x, pixel.y)).g;
  }

  glm::dvec3 towardLight(const glm::dvec3& point) const {
    if (!lamps_.empty()) return lamps_[0].offset - point;
    const glm::dvec3 key =
        daylightAt(frame_.snapshot->view().eye, {}, site_.settings.epoch, environment_).key;
    return key * ecefFromLocal(TestStage::kPlace);
  }

  // Each pixel of ground is shaded if a ray to the light meets a box, in each extrusion.
  void expectTracedShadows(const std::vector<Box>& boxes) {
    constexpr double kMarginMetres = 0.01;
    const HalfLight open = lightWith({{{0, 0, -9}, {1, 1, 1}, ShadowKind::kNone}});
    const View view = frame_.snapshot->view();
    const glm::dvec3 eye = TestStage::localOf(view.eye), fromOrigin = towardLight(glm::dvec3(0));
    for (const Extrusion extrusion : kExtrusions) {
      environment_.shadowExtrusion = extrusion;
      const HalfLight light = lightWith(boxes);
      int shaded = 0, lit = 0, wrong = 0;
      for (int i = 0; i < view.size.x * view.size.y; ++i) {
        const glm::ivec2 pixel(i % view.size.x, i / view.size.x);
        const glm::dvec3 along =
            view.rayThrough(glm::dvec2(pixel) + 0.5).direction * ecefFromLocal(TestStage::kPlace);
        const glm::dvec3 ground = eye - along * eye.z / along.z;
        const auto anyMeets = [&](const glm::dvec3& from, const glm::dvec3& way, double margin) {
          return std::ranges::any_of(boxes,
                                     [&](const Box& box) { return box.meets(from, way, margin); });
        };
        if (along.z > 0 || glm::length(ground) > 14 || anyMeets(eye, along, 0.1)) continue;
        const glm::dvec3 toLight = lamps_.empty() ? fromOrigin : fromOrigin - ground;
        const float share = at(light, pixel) / at(open, pixel);
        if (anyMeets(ground, toLight, -kMarginMetres)) {
          ++(share < 0.5F ? shaded : wrong);
        } else if (!anyMeets(ground, toLight, kMarginMetres)) {
          ++(share > 0.99F ? lit : wrong);
        }
      }
      EXPECT_GT(std::min(shaded, lit), 500) << int(extrusion);
      EXPECT_EQ(wrong, 0) << int(extrusion);
    }
  }

  void expectTracedShadowsFromOutsideAndWithin() {
    const std::vector<Box> boxes{{{3, 1, 0}, {2, 5, 6}},
                                 {{5, -2, 1}, {2, 4, 4}, ShadowKind::kVolume, true}};
    expectTracedShadows(boxes);
    lookAt({-3, 1, 0}, 3.5, 280, -30);
    const glm::dvec3 eye = TestStage::localOf(viewOf(request_.camera, request_.size).eye);
    ASSERT_TRUE(boxes[0].meets(eye, towardLight(eye), -0.5));
    expectTracedShadows(boxes);
  }

  void expectTheShadeOfMaps() {
    const Box near{{2, 0, 0}, {2, 8, 5}, ShadowKind::kMap};
    const Box far{{5, 0, 0}, {2, 8, 8}, ShadowKind::kMap};
    const auto byVolume = [](Box box) {
      box.shadow = ShadowKind::kVolume;
      return box;
    };
    const auto shadeWith = [&](const std::vector<Box>& boxes) {
      const HalfLight light = lightWith(boxes);
      return at(light, pixelOf({-1.5, 0, 0}));
    };
    const float open = shadeWith({}), shade = shadeWith({near});
    EXPECT_LT(shade, 0.4 * open);
    // A map also shades the air in front, which glows a very little.
    const double tolerance = 0.002 * shade + 1e-4 * open;
    EXPECT_NEAR(shadeWith({far}), shade, tolerance);
    EXPECT_NEAR(shadeWith({byVolume(near)}), shade, tolerance);
    EXPECT_NEAR(shadeWith({byVolume(near), far}), shade, tolerance);
    EXPECT_NEAR(shadeWith({byVolume(near), byVolume(far)}), shade, tolerance);
  }

  scene::Environment environment_;
  std::vector<scene::Node> lamps_;
  scene::ModelUse cube_ = site_.keep(boxModel({1, 1, 1}));
};

TEST_F(ShadowVolumes, FallWhereTheSunsRaysAreStopped) {
  expectTracedShadowsFromOutsideAndWithin();
}

TEST_F(ShadowVolumes, FallWhereASpotsRaysAreStopped) {
  useSpotAtNight();
  expectTracedShadowsFromOutsideAndWithin();
}

TEST_F(ShadowVolumes, ShadeAsMapsDoAloneOrOverlapping) {
  expectTheShadeOfMaps();
  useSpotAtNight();
  expectTheShadeOfMaps();
}

TEST_F(ShadowVolumes, LeaveTheirCastersLitFacesCleanAndShadeOtherObjects) {
  // From the Sun's side, so that most of the picture is the slab's top.
  const Box slab{{0, 0, 0}, {400, 400, 1}};
  for (const double pitch : {-80, -12}) {
    lookAt({0, 0, 1}, 30, 265, pitch);
    const HalfLight clean = lightWith({{slab.foot, slab.size, ShadowKind::kNone}});
    const HalfLight light = lightWith({slab});
    int changed = 0;
    for (int y = 96; y < 192; ++y) {
      for (int x = 0; x < 256; ++x) changed += at(light, {x, y}) < 0.99F * at(clean, {x, y});
    }
    EXPECT_EQ(changed, 0) << pitch;
  }
  lookAt({0, 0, 1}, 30, 0, -80);
  const HalfLight light = lightWith({slab, {{3, 0, 1}, {2, 6, 5}}});
  EXPECT_LT(at(light, pixelOf({0, 0, 1})), 0.4 * at(light, pixelOf({8, 0, 1})));
}

TEST_F(ShadowVolumes, FallInAPartOfAPictureFromCastersOutsideIt) {
  const std::vector<Box> boxes{{{8, 0, 0}, {2, 8, 9}}};
  for (const bool night : {false, true}) {
    if (night) useSpotAtNight();
    request_.part.reset();
    const HalfLight whole = lightWith(boxes);
    ASSERT_LT(at(whole, pixelOf({-1, 0, 0})), 0.4 * at(whole, pixelOf({11, -3, 0})));
    request_.part = PixelRect{{64, 64}, {64, 128}};
    const HalfLight part = lightWith(boxes);
    int differing = 0;
    for (int y = 0; y < 128; ++y) {
      for (int x = 0; x < 64; ++x) {
        differing += std::abs(at(part, {x, y}) / at(whole, {x + 64, y + 64}) - 1) > 0.05F;
      }
    }
    EXPECT_LE(differing, 2) << night;
  }
}

TEST_F(ShadowVolumes, FallOnTheSeaAsMapsDo) {
  auto sea = std::make_shared<TestGround>();
  sea->height = [](LatLon) { return -500.0; };
  sea->flags = kSea;
  use(sea);
  const auto shadeWith = [&](ShadowKind kind) {
    const HalfLight light = lightWith({{{8, 0, 0}, {2, 16, 12}, kind}});
    return at(light, pixelOf({0, 0, 0}));
  };
  const float shade = shadeWith(ShadowKind::kMap);
  EXPECT_LT(shade, 0.9 * shadeWith(ShadowKind::kNone));
  EXPECT_NEAR(shadeWith(ShadowKind::kVolume), shade, 0.01 * shade);
}

TEST_F(ShadowVolumes, GiveWayToMapsForTheLampsThatHaveNoBit) {
  useSpotAtNight();
  lamps_.resize(ShadowVolumePass::kLamps + 2, lamps_[0]);
  const auto shadeWith = [&](ShadowKind kind) {
    const HalfLight light = lightWith({{{2, 0, 0}, {2, 8, 5}, kind}});
    return at(light, pixelOf({-1.5, 0, 0}));
  };
  const float shade = shadeWith(ShadowKind::kMap), open = shadeWith(ShadowKind::kNone);
  EXPECT_LT(shade, 0.1 * open);
  EXPECT_NEAR(shadeWith(ShadowKind::kVolume), shade, 0.001 * open);
}

TEST(ShadowVolume, GivesWayToAMapForCutouts) {
  TestStage site;
  scene::ModelUse use = site.keep(boxModel({1, 1, 1}, {.alpha = assets::Material::Alpha::kMasked}));
  use.shadow = ShadowKind::kVolume;
  site.add({.model = use});
  EXPECT_EQ(site.at()->nodes[0].shadow, ShadowKind::kMap);
}

}  // namespace
}  // namespace tellurion
