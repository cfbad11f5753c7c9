#include "apps/viewer/map_view.h"

#include <QBoxLayout>

#include <algorithm>

#include "apps/viewer/lost_device.h"
#include "engine/staged_surface.h"
#include "render/space/space_view.h"

namespace tellurion::viewer {
namespace {

// After a stall, motion carries on from where it was rather than leaping.
constexpr Seconds kLongestStep{0.25};
// Shorter waits for tiles go unannounced, or the indicator would flicker through every pan.
constexpr std::chrono::milliseconds kQuietLoading{300};

}  // namespace

MapView::MapView(Graphics& graphics, const World& world, const Camera& camera, Picture picture)
    : given_(world),
      here_(world),
      system_(systemOf(world).value_or(nullptr)),
      navigator_(camera, {world.body}),
      picture_(std::move(picture)),
      window_(new GlobeWindow(graphics, world, [this] { drawFrame(); })) {
  QWidget* container = createWindowContainer(window_);
  container->setAttribute(Qt::WA_TransparentForMouseEvents);
  container->setFocusPolicy(Qt::NoFocus);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(container);
  setMinimumSize(240, 160);
  setAccessibleName("Map");

  patience_.setSingleShot(true);
  connect(&patience_, &QTimer::timeout, this, [this] {
    loading_ = true;
    requestFrame();
  });
}

void MapView::setWorld(const World& world) {
  given_ = world;
  here_ = worldOn(world, here_.body.name).value_or(world);
  system_ = systemOf(world).value_or(nullptr);
  window_->setWorld(world);
  requestFrame();
}

void MapView::setPlaces(std::shared_ptr<const Gazetteer> places) {
  restyle().places = std::move(places);
}

Navigator& MapView::navigate() {
  restage();  // The window may have changed its size since.
  if (!navigator_.moving()) lastAdvance_ = steadyNow();
  requestFrame();
  return navigator_;
}

Picture& MapView::restyle() {
  requestFrame();
  return picture_;
}

void MapView::setActivity(const QString& activity) {
  activity_ = activity;
  requestFrame();
}

void MapView::setMarquee(Overlay marquee) {
  marquee_ = std::move(marquee);
  requestFrame();
}

glm::dvec2 MapView::pixelAt(QPointF point) const {
  return glm::dvec2(point.x(), point.y()) * devicePixelRatio() + 0.5;
}

QPoint MapView::screenPointOf(glm::dvec2 pixel) const {
  return mapToGlobal((QPointF(pixel.x - 0.5, pixel.y - 0.5) / devicePixelRatio()).toPoint());
}

void MapView::requestFrame() {
  changed_ = true;
  window_->requestUpdate();
}

Picture MapView::stillPicture() {
  Picture picture = pictureWith({});
  picture.selection = nullptr;
  picture.handles.clear();
  return picture;
}

Picture MapView::pictureWith(const QString& activity) {
  Picture picture = picture_;
  picture.pixelRatio = window_->devicePixelRatio();
  picture.overlays =
      instruments_.overlays(navigator_.camera(), navigator_.stage(), activity, picture.pixelRatio);
  return picture;
}

void MapView::restage() {
  // A plan's body may be one that its maps, which are still opening, will add.
  const std::string* home = picture_.scene ? &picture_.scene->settings.home.name : nullptr;
  if (!home || !system_ || !system_->find(*home)) home = &given_.body.name;
  const std::string body = navigator_.wanted().body.empty() ? *home : navigator_.wanted().body;
  bool gone = false;
  if (body != here_.body.name) {
    const Result<World> there = worldOn(given_, body);
    gone = !there;
    here_ = there ? *there : worldOn(given_, *home).value_or(given_);
  }
  const bool drawn = here_.body.name == siteBody_;
  navigator_.setStage({here_.body, window_->pixelSize(), drawn ? site_ : nullptr,
                       picture_.exaggeration, system_, *home, skyTimeOf(picture_)});
  if (!gone) return;
  navigator_.jumpTo({.position = {{}, EllipsoidHeight(2 * here_.body.ellipsoid.equatorialRadius)},
                     .pitch = Degrees(-90),
                     .fov = navigator_.wanted().fov});
}

void MapView::drawFrame() {
  if (failed_) return;
  const Instant now = steadyNow();
  restage();
  navigator_.advance(std::min<Seconds>(now - lastAdvance_, kLongestStep));
  lastAdvance_ = now;
  if (navigator_.stage().body.name != here_.body.name) restage();
  const bool animated = animate();

  const auto livePicture = [&] {
    Picture live = pictureWith(activity_.isEmpty() && loading_ ? QString("Loading") : activity_);
    for (const Overlay& beneath : {annotation(), marquee_}) {
      if (beneath.image) live.overlays.insert(live.overlays.begin(), beneath);
    }
    std::ranges::move(cards(), std::back_inserter(live.overlays));
    return live;
  };
  const Picture drawn = livePicture();
  Camera camera = navigator_.wanted();
  if (drawn.scene && drawn.scene->settings.home.name != here_.body.name)
    camera.body = here_.body.name;
  auto report = window_->draw(camera, drawn);
  if (!report && framesDrawn_ > 0 && renewAfter(report.error(), *window_)) return;
  if (!report && drawn.light == Light::kSun) {
    restyle().light = Light::kHillshade;
    return onFailure(
        {report.error().kind,
         "The map cannot be lit by the Sun, so it is hillshaded. " + report.error().message});
  }
  if (!report) {
    failed_ = true;
    Error fault = report.error();
    if (framesDrawn_ > 0)
      fault.message =
          "The map has stopped, but nothing is lost. Save the plan, and start Tellurion again. " +
          fault.message;
    onFailure(fault);
    return;
  }
  lastFrame_ = std::move(*report);
  site_ = lastFrame_.stage ? std::make_shared<StagedSurface>(lastFrame_.surface, lastFrame_.stage,
                                                             here_.body, picture_.exaggeration)
                           : lastFrame_.surface;
  siteBody_ = here_.body.name;
  ++framesDrawn_;
  restage();
  // A ring that keeps moving keeps the frame from being complete, though nothing is loading.
  if (lastFrame_.complete || lastFrame_.idle) {
    navigator_.keepLift(lastFrame_.camera.position.height);
    patience_.stop();
    loading_ = false;
  } else if (!loading_ && !patience_.isActive()) {
    patience_.start(kQuietLoading);
  }

  // The instruments were painted before this frame's ground was known, and may now be out of date.
  const bool repaint = !std::ranges::equal(drawn.overlays, livePicture().overlays, {},
                                           &Overlay::image, &Overlay::image);
  changed_ = false;
  if (navigator_.moving() || lastFrame_.busy || repaint || animated) requestFrame();
  onFrame();
}

}  // namespace tellurion::viewer
