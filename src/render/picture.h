#pragma once

#include <glm/vec2.hpp>

#include <memory>
#include <optional>
#include <vector>

#include "places/gazetteer.h"
#include "render/caption.h"
#include "scene/scene.h"

namespace tellurion {

struct RingSights;
struct Shading;
struct SpaceView;
namespace scene {
struct Stage;
}

using scene::Light;

// Picks filtering and sample counts. It never changes the terrain's detail.
enum class Quality { kLow, kMedium, kHigh };

// An image laid over the picture, pixel for pixel. It is uploaded again when the pointer changes.
struct Overlay {
  std::shared_ptr<const Image> image;
  glm::ivec2 topLeft;
};

// A wave of light that runs out over the ground from a place.
struct Pulse {
  enum class Form : std::uint8_t {
    kDisc,  // Grows, then fades as a whole.
    kRing,  // A bright front with a tail.
  };
  static constexpr scene::Seconds kLife{4};

  LatLon origin;
  scene::Id follows;  // An entity to be centred on instead.
  Form form = Form::kRing;
  bool vivid = true;
  scene::Seconds age{0};
};

// A grip for editing, drawn over everything.
struct Handle {
  enum class Look : std::uint8_t { kVertex, kMidpoint, kActive };
  scene::Position position;
  Look look = Look::kVertex;
};

// How the globe looks, apart from the camera.
struct Picture {
  Light light = Light::kHillshade;
  // Where the hillshade's light stands, seen from the ground below the camera.
  Degrees lightAzimuth{315};
  Degrees lightElevation{40};
  std::optional<Quality> quality;  // By default low on a software driver, and high on a GPU.
  std::optional<Rgba> background;  // In place of the sky.
  double exaggeration = 1;
  bool drainSea = false;
  bool showLevels = false;   // Outlines the tiles and colours them by level.
  bool showUnknown = false;  // Hatches filled voids.
  bool credits = true;       // In the bottom right corner, under a result's legend.
  double pixelRatio = 1;     // The display's scale, for text.
  std::vector<Overlay> overlays;

  std::shared_ptr<const scene::Scene> scene;  // Its items are drawn. May be null.
  scene::Time time;
  scene::Aids aids;
  SharedGazetteer places;                         // Where Aids::placeNames finds them. May be null.
  std::shared_ptr<const scene::IdSet> selection;  // Highlighted, and labelled first. May be null.
  std::vector<Pulse> pulses;
  std::vector<Handle> handles;
  std::vector<Caption> captions;
  // What the rings with a sensor see. Globe works it out and sets it.
  std::shared_ptr<const RingSights> sights;
  // The scene's nodes at `time`, with their models. Globe sets this too.
  std::shared_ptr<const scene::Stage> stage;
  std::shared_ptr<const Shading> shading;  // The user's own materials and passes. May be null.
  // The other bodies at `time`, as the camera's body has them. Globe sets it.
  std::shared_ptr<const SpaceView> space;
};

}  // namespace tellurion
