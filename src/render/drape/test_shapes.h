// Scenes of shapes on black ground, and what their pixels should be.
#pragma once

#include "geo/geodesic.h"
#include "render/test_drawing.h"

namespace tellurion {

inline constexpr Rgba kBlack{0, 0, 0, 255}, kRed{255, 0, 0, 255}, kBlue{0, 0, 255, 255};
inline constexpr scene::Style kRedFill{.stroke = {}, .fill = kRed};
inline constexpr scene::Style kRedLine{.stroke = kRed, .fill = {}, .width = 4};

inline scene::Item itemOf(scene::Shape shape, scene::Style style, LatLon place = {}) {
  return {.id = scene::newId(), .position = {place}, .style = style, .shape = std::move(shape)};
}

inline scene::Layer layerWith(const std::vector<scene::Item>& items) {
  std::vector<scene::ItemPtr> list;
  list.reserve(items.size());
  for (const scene::Item& item : items) list.push_back(std::make_shared<scene::Item>(item));
  return {.id = scene::newId(), .items = std::make_shared<decltype(list)>(std::move(list))};
}

inline Picture pictureOf(scene::Scene scene) {
  return {.light = Light::kFlat,
          .background = kBlack,
          .scene = std::make_shared<scene::Scene>(std::move(scene))};
}

inline Picture pictureWith(const std::vector<scene::Item>& items) {
  return pictureOf({{layerWith(items)}});
}

inline Camera lookingAt(LatLon place, double range, double pitch = -90, double heading = 0,
                        double height = 0) {
  return cameraLookingAt({place, EllipsoidHeight(height)}, range, Degrees(heading), Degrees(pitch));
}

inline Camera asMap(Camera camera) {
  camera.projection = Projection::kMap;
  return camera;
}

inline LatLon away(LatLon from, double metres, double bearing) {
  return destination(from, {metres, Degrees(bearing)});
}

// Its corners are `metres` from the centre, clockwise from the north-west.
inline scene::Path squareAround(LatLon centre, double metres,
                                StatedHeight height = {0, Datum::kGround}) {
  scene::Path square;
  for (const double bearing : {-45, 45, 135, 225})
    square.push_back({away(centre, metres, bearing), height});
  return square;
}

class DrawnShapes : public Drawing {
 protected:
  static constexpr glm::ivec2 kSize{200, 150};

  DrawnShapes() { useGround(std::make_shared<TestGround>()); }

  void useGround(const std::shared_ptr<TestGround>& ground) {
    ground->colour = [](LatLon) { return kBlack; };
    use(ground);
  }

  void useLevelGround(double metres) {
    const auto ground = std::make_shared<TestGround>();
    ground->height = [=](LatLon) { return metres; };
    useGround(ground);
  }

  const View& view() const { return frame_.snapshot->view(); }

  glm::dvec2 pixelOf(LatLon place, double height = 0) const {
    return view().project(kWgs84.toEcef({place, EllipsoidHeight(height)})).value();
  }

  static Rgba colourAt(const Image& image, glm::dvec2 pixel) {
    const glm::ivec2 whole(glm::floor(pixel));
    if (whole != glm::clamp(whole, {0, 0}, {image.width - 1, image.height - 1})) {
      throw std::out_of_range("a point that the test looks at is not in the picture");
    }
    return image.at(whole.x, whole.y);
  }

  // Each pixel is red or not as its ray says, or else as a ray within a pixel of it does.
  void expectRedWhere(const Image& image, const std::function<bool(const Ray&)>& truth) const {
    int red = 0;
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        const bool drawn = image.at(x, y).r > 127;
        red += drawn;
        bool agrees = false;
        for (int i = 0; i < 9 && !agrees; ++i) {
          const double turn = i * std::numbers::pi / 4;
          const glm::dvec2 step = glm::dvec2(std::sin(turn), std::cos(turn)) * (i > 0 ? 1.0 : 0.0);
          agrees = truth(view().rayThrough(glm::dvec2(x, y) + 0.5 + step)) == drawn;
        }
        ASSERT_TRUE(agrees) << "pixel " << x << ", " << y << (drawn ? " is red" : " is not red");
      }
    }
    EXPECT_GT(red, 50);
    EXPECT_LT(red, image.width * image.height - 50);
  }

  void expectRedOn(const Image& image, const std::function<bool(LatLon)>& truth) const {
    expectRedWhere(image, [&](const Ray& ray) {
      const auto metres = kWgs84.intersect(ray);
      return metres && truth(kWgs84.toGeodetic(ray.at(*metres)).place);
    });
  }
};

}  // namespace tellurion
