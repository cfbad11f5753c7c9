#include "apps/viewer/tools/canvas.h"

#include <glm/geometric.hpp>

#include "apps/viewer/controls.h"
#include "apps/viewer/drawn_position.h"
#include "apps/viewer/job_strip.h"
#include "apps/viewer/tools/selected.h"
#include "render/markers/pixel_mask.h"
#include "scene/edits.h"
#include "scene/motion.h"
#include "scene/picking.h"

namespace tellurion::viewer {
namespace {

constexpr double kLineReach = 5;     // Points.
constexpr double kReadOutLift = 26;  // Points.
constexpr EllipsoidHeight kBelowAllGround(-12000);

}  // namespace

Canvas::Canvas(Plan& plan, MapView& map) : plan_(plan), map_(map) {
  const auto follow = [&](Plan::Topic topic, const Task& task) {
    plan.listen(topic, this, task);
    task();
  };
  follow(Plan::Topic::kScene, [this] { showScene(); });
  follow(Plan::Topic::kLive, [this] { showScene(); });
  for (const auto topic : {Plan::Topic::kSelection, Plan::Topic::kPickedLive}) {
    follow(topic, [this] {
      map_.restyle().selection =
          plan_.pickedLive() && plan_.selection()->empty()
              ? std::make_shared<const scene::IdSet>(scene::IdSet{plan_.pickedLive()})
              : plan_.selection();
    });
  }
  follow(Plan::Topic::kTime, [this] { map_.restyle().time = plan_.time(); });
}

std::optional<LatLon> Canvas::placeAt(glm::dvec2 pixel) const {
  Stage stage = map_.navigator().stage();
  if (stage.away()) return std::nullopt;
  stage.surface = map_.lastFrame().surface;  // Without the models.
  const auto point = stage.pointAt(map_.navigator().camera(), pixel);
  return point ? std::optional(stage.body.ellipsoid.toGeodetic(*point).place) : std::nullopt;
}

std::optional<glm::dvec2> Canvas::pixelOf(const scene::Position& position) const {
  const Stage& stage = map_.navigator().stage();
  if (!stage.surface || stage.away()) return std::nullopt;
  const View& view = stage.surface->view();
  const Ecef point = stage.body.ellipsoid.toEcef(view.orthographic ? Geodetic{position.place}
                                                                   : drawnAt(stage, position));
  const auto pixel = view.project(point);
  if (!pixel) return std::nullopt;
  const Ray ray = view.rayThrough(*pixel);
  const auto globe = stage.body.ellipsoid.intersect(ray, kBelowAllGround);
  return globe && *globe < glm::distance(ray.origin, point) ? std::nullopt : pixel;
}

bool Canvas::isNear(const scene::Position& position, glm::dvec2 pixel, double points) const {
  const auto shown = pixelOf(position);
  return shown && glm::distance(*shown, pixel) <= pixels(points);
}

double Canvas::metresPerPoint(LatLon place) const {
  const Stage& stage = map_.navigator().stage();
  const View view = stage.view(map_.navigator().camera());
  const Ecef ground = stage.body.ellipsoid.toEcef({place, stage.groundAt(place)});
  return pixels(view.pixelMetres(glm::distance(view.eye, ground)));
}

std::vector<scene::Id> Canvas::markedAt(glm::dvec2 pixel) const {
  const auto& markers = map_.lastFrame().markers;
  std::vector<scene::Id> marked = markers ? markers->at(pixel) : std::vector<scene::Id>{};
  // The plan may have changed since that frame.
  std::erase_if(marked, [&](scene::Id id) { return !findItem(scene(), id); });
  return marked;
}

scene::ItemPtr Canvas::entityAt(glm::dvec2 pixel) const {
  const std::vector<scene::Id> marked = markedAt(pixel);
  const scene::ItemPtr item = marked.size() == 1 ? findItem(scene(), marked.front()) : nullptr;
  if (!item || item->shape) return nullptr;
  // A label covers ground that the user may well mean.
  const bool onLabel =
      std::ranges::any_of(map_.lastFrame().markers->labels(), [&](const MarkerHits::Label& label) {
        return PixelBox{label.topLeft, label.size}.contains(pixel);
      });
  return onLabel ? nullptr : item;
}

scene::ItemPtr Canvas::overlayAt(glm::dvec2 pixel) const {
  const auto place = scene().layers.empty() ? std::nullopt : placeAt(pixel);
  if (!place) return nullptr;
  return pickOverlay(scene(), *place, kLineReach * metresPerPoint(*place), plan_.time());
}

scene::Position Canvas::positionOf(const scene::Item& item) const {
  return positionAt(scene(), item, plan_.time());
}

void Canvas::show(Draft draft) {
  const auto sameHandle = [](const Handle& a, const Handle& b) {
    return a.position == b.position && a.look == b.look;
  };
  const auto sameCaption = [](const Caption& a, const Caption& b) {
    return a.text == b.text && a.place == b.place;
  };
  const Draft before = std::exchange(draft_, std::move(draft));
  if (draft_.items != before.items) showScene();
  if (!std::ranges::equal(draft_.captions, before.captions, sameCaption)) {
    map_.restyle().captions = draft_.captions;
  }
  if (!std::ranges::equal(draft_.handles, before.handles, sameHandle)) {
    map_.restyle().handles = draft_.handles;
  }
  onDraft();
}

void Canvas::showScripted(std::shared_ptr<const scene::Scene> scripted) {
  if (scripted == scripted_) return;
  scripted_ = std::move(scripted);
  showScene();
}

void Canvas::showScene() {
  Picture& picture = map_.restyle();
  picture.scene = plan_.withLive(scripted_ ? scripted_ : plan_.scene());
  picture.aids = picture.scene->settings.aids;
  picture.light = picture.scene->settings.light;
  picture.exaggeration = picture.scene->settings.exaggeration;
  if (draft_.items.empty()) return;
  auto drafted = std::make_shared<scene::Scene>(*picture.scene);
  drafted->layers.push_back(
      {.id = draftLayer_,
       .locked = true,
       .items = std::make_shared<const std::vector<scene::ItemPtr>>(draft_.items)});
  picture.scene = std::move(drafted);
}

Caption Canvas::readOut(std::string text, LatLon place, std::uint64_t key) {
  return {.text = std::move(text),
          .place = place,
          .pixelsPerEm = 13,
          .bold = true,
          .priority = 2,
          .key = key};
}

std::vector<Caption> Canvas::readOutAbove(std::string text, glm::dvec2 pixel) const {
  // Below it, if there is sky above.
  for (const double lift : {kReadOutLift, -kReadOutLift}) {
    if (const auto place = placeAt(pixel - glm::dvec2(0, pixels(lift)))) {
      Caption caption = readOut(std::move(text), *place, 0);
      ++caption.priority;
      return {caption};
    }
  }
  return {};
}

bool Canvas::add(std::vector<scene::ItemPtr> items, const QString& verb,
                 const scene::Images& images) {
  const std::vector<scene::Id> ids = idsOf(items);
  const QString subject =
      items.size() == 1 ? subjectOf(*items.front()) : countText(items.size(), "item");
  if (!plan_.add(std::move(items), verb + " " + subject, images)) return false;
  plan_.select({ids.begin(), ids.end()});
  return true;
}

void Canvas::edit(std::size_t items, const QString& activity, const std::function<Work()>& begin) {
  constexpr std::size_t kMostAtOnce = 20'000;
  if (jobs == nullptr || (items <= kMostAtOnce && !jobs->running())) return begin()()();
  jobs->startInTurn(activity, "Nothing was changed.", [begin]() -> JobStrip::Job {
    return [work = begin()](const ProgressSink&,
                            const std::stop_token& stop) -> Result<JobStrip::Sequel> {
      const Task finish = work();
      if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "Cancelled.");
      return JobStrip::Sequel([finish] { return finish(), QString(); });
    };
  });
}

double roundedOff(double metres, double metresPerPoint) {
  const double step = std::pow(10, std::floor(std::log10(2 * metresPerPoint)));
  return std::round(metres / step) * step;
}

LatLon middleOf(const scene::Scene& scene, std::span<const scene::ItemPtr> items,
                scene::Time time) {
  glm::dvec3 sum(0);
  for (const scene::ItemPtr& item : items) sum += upAt(positionAt(scene, *item, time).place);
  // Items on opposite sides of the globe have no middle.
  if (items.size() == 1 || glm::length(sum) < 1e-6) return positionAt(scene, *items[0], time).place;
  return placeWithNormal(glm::normalize(sum));
}

}  // namespace tellurion::viewer
