#pragma once

#include "apps/viewer/map_view.h"
#include "apps/viewer/plan.h"

namespace tellurion::viewer {

class JobStrip;

// What a tool shows on the map, beside the plan.
struct Draft {
  std::vector<scene::ItemPtr> items;
  std::vector<Handle> handles;
  std::vector<Caption> captions;
  std::string figures;  // Shown in the strip of options; while sketching, at the pointer.
};

// The map as tools see it. It keeps the picture in step with the plan.
class Canvas : public QObject {
 public:
  Canvas(Plan& plan, MapView& map);

  Plan& plan() const { return plan_; }
  MapView& map() const { return map_; }
  const scene::Scene& scene() const { return *plan_.scene(); }

  const Ellipsoid& ellipsoid() const { return scene().settings.home.ellipsoid; }

  // Nothing in the sky.
  std::optional<LatLon> placeAt(glm::dvec2 pixel) const;
  // Nothing behind the eye or the globe.
  std::optional<glm::dvec2> pixelOf(const scene::Position& position) const;
  bool isNear(const scene::Position& position, glm::dvec2 pixel, double points) const;
  // Of the screen, across the line of sight.
  double metresPerPoint(LatLon place) const;
  double pixels(double points) const { return points * map_.devicePixelRatio(); }

  // The item whose symbol or label is there, or all those of a cluster.
  std::vector<scene::Id> markedAt(glm::dvec2 pixel) const;
  // These give null if there is none, and pass over what is locked.
  scene::ItemPtr entityAt(glm::dvec2 pixel) const;
  scene::ItemPtr overlayAt(glm::dvec2 pixel) const;
  scene::Position positionOf(const scene::Item& item) const;

  // What the plan's scripts make of it is shown in its place. Null for the plan itself.
  void showScripted(std::shared_ptr<const scene::Scene> scripted);

  const Draft& draft() const { return draft_; }
  void show(Draft draft);
  // Figures to be shown at a place, or just above a pixel.
  static Caption readOut(std::string text, LatLon place, std::uint64_t key);
  std::vector<Caption> readOutAbove(std::string text, glm::dvec2 pixel) const;

  // Adds them to the plan as one step, and selects them.
  bool add(std::vector<scene::ItemPtr> items, const QString& verb,
           const scene::Images& images = {});

  // An edit in three parts. `begin` reads things as they are, and gives the work, which gives what
  // then changes the plan. For many items the work is done in the background, and later edits
  // wait their turn.
  using Work = std::function<Task()>;
  void edit(std::size_t items, const QString& activity, const std::function<Work()>& begin);
  JobStrip* jobs = nullptr;  // For that.

  // Of what is made next.
  scene::Style style;

  Task onDraft = [] {};
  // The tool has done its job.
  Task onDone = [] {};
  Task onNameWanted = [] {};
  std::function<void(const QString&)> onMessage = [](const QString&) {};

 private:
  void showScene();

  Plan& plan_;
  MapView& map_;
  std::shared_ptr<const scene::Scene> scripted_;
  Draft draft_;
  scene::Id draftLayer_ = scene::newId();
};

// The nearest round number that differs by no more than the screen can show.
double roundedOff(double metres, double metresPerPoint);

// The mean of the items' positions on the globe. There is at least one.
LatLon middleOf(const scene::Scene& scene, std::span<const scene::ItemPtr> items, scene::Time time);

}  // namespace tellurion::viewer
