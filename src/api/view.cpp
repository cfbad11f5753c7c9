#include "api/open_view.h"
#include "engine/drawn_ground.h"
#include "engine/render_job.h"

namespace tellurion::api {

using impl::in, impl::out, impl::orThrow, impl::misuse;

namespace {

Geodetic drawnAt(const impl::OpenView& view, const Position& position) {
  const auto [place, height] = in(position);
  return orThrow(drawnPosition(view.shown.world, place, height, view.shown.picture.exaggeration));
}

glm::dvec2 pixelOf(Pixel pixel) {
  if (!std::isfinite(pixel.x + pixel.y)) misuse("{},{} is not a pixel.", pixel.x, pixel.y);
  return {pixel.x, pixel.y};
}

}  // namespace

View::View(const Globe& globe, const Options& options)
    : state_(std::make_unique<impl::OpenView>(impl::Access::stateOf(globe), options)) {}

View::View(const World& world, const Options& options) : View(Globe(world), options) {}

View::View(View&& other) noexcept = default;
View& View::operator=(View&& other) noexcept = default;
View::~View() = default;

int View::width() const {
  const auto locked = state_->lock();
  return state_->size.x;
}

int View::height() const {
  const auto locked = state_->lock();
  return state_->size.y;
}

void View::resize(int width, int height) {
  const auto locked = state_->lock();
  state_->resize({width, height});
}

Pose View::pose() const {
  const auto locked = state_->lock();
  return impl::poseOf(state_->shown.camera);
}

void View::setPose(const Pose& pose) {
  const auto locked = state_->lock();
  state_->moveTo({drawnAt(*state_, pose.position), Degrees(pose.heading), Degrees(pose.pitch),
                  Degrees(pose.roll)});
}

void View::setPose(const Ecef& eye, const Ecef& forward, const Ecef& up) {
  const glm::dvec3 ahead = impl::unitOf(forward);
  const glm::dvec3 across = glm::cross(ahead, impl::unitOf(up));
  if (glm::length(across) < 1e-9) misuse("Up is along forward. Give a direction across it.");
  const glm::dvec3 right = glm::normalize(across);
  const auto locked = state_->lock();
  state_->moveTo(withPose({}, in(eye), {right, glm::cross(right, ahead), ahead},
                          state_->shown.world.body.ellipsoid));
}

void View::lookAt(const Position& target, double range, double heading, double pitch) {
  if (!(range > 0)) misuse("{} is not a range. Give metres, above 0.", range);
  const auto locked = state_->lock();
  const Geodetic point = drawnAt(*state_, target);
  state_->moveTo(state_->shown.camera.projection == Projection::kMap
                     ? Camera{{point.place, EllipsoidHeight(range)}}
                     : cameraLookingAt(point, range, Degrees(heading), Degrees(pitch),
                                       state_->shown.world.body.ellipsoid));
}

Frustum View::frustum() const {
  const auto locked = state_->lock();
  const auto view = state_->geometry();
  return {view.low.x, view.high.x, view.low.y, view.high.y, view.orthographic};
}

void View::setFieldOfView(double horizontal) {
  if (!(horizontal >= 0.001 && horizontal <= 179))
    misuse("{} is not a field of view. Give 0.001 to 179 degrees.", horizontal);
  const auto locked = state_->lock();
  state_->shown.camera.fov = Degrees(horizontal);
  state_->still.lens.reset();
}

void View::setFrustum(const Frustum& frustum) {
  const Lens lens{
      {frustum.left, frustum.bottom}, {frustum.right, frustum.top}, frustum.orthographic};
  // In perspective these are tangents, of about the same angles as a field of view may have.
  const double least = lens.orthographic ? 1e-3 : 1e-5, most = lens.orthographic ? 1e10 : 120;
  for (const int axis : {0, 1}) {
    if (lens.high[axis] - lens.low[axis] >= least && lens.low[axis] >= -most &&
        lens.high[axis] <= most)
      continue;
    misuse(
        "A frustum from {},{} to {},{} will not do. Right must exceed left, and top bottom, by at "
        "least {}, and all must be within {} of 0.",
        frustum.left, frustum.bottom, frustum.right, frustum.top, least, most);
  }
  const auto locked = state_->lock();
  if (state_->shown.camera.projection == Projection::kMap && !lens.orthographic)
    misuse("A 2D view has no perspective. Give an orthographic frustum, or leave out 2d.");
  state_->still.lens = lens;
}

Time View::time() const {
  const auto locked = state_->lock();
  return state_->shown.picture.time;
}

void View::setTime(Time time) {
  // From the year 1 to 9999.
  const double seconds = time.time_since_epoch().count();
  if (!(seconds >= -62'135'596'800.0 && seconds < 253'402'300'800.0))
    misuse("{} s after 1970 is not a time. Give one in the years 1 to 9999.", seconds);
  const auto locked = state_->lock();
  state_->shown.picture.time = time;
}

void View::show(const Entities& entities) {
  const auto locked = state_->lock();
  state_->entities = impl::Access::stateOf(entities);
}

Frame View::draw() {
  const auto locked = state_->lock();
  return state_->draw(/*complete=*/false, nullptr);
}

Frame View::drawComplete() {
  const auto locked = state_->lock();
  return state_->draw(/*complete=*/true, nullptr);
}

Raster<Rgba> View::colours() {
  const auto locked = state_->lock();
  state_->lastFrame();
  if (!state_->hasColours) misuse("The last frame is in the host's image. Read it from there.");
  return out(orThrow(state_->globe->readColours()));
}

Raster<float> View::depth() {
  const auto locked = state_->lock();
  state_->lastFrame();
  auto metres = orThrow(state_->globe->readDepth());
  return {metres.width, metres.height, std::move(metres.pixels)};
}

std::optional<Hit> View::pick(Pixel pixel) const {
  const auto locked = state_->lock();
  const FrameReport& frame = state_->lastFrame();
  const Body& body = state_->shown.world.body;
  const StagedSurface surface(frame.surface, frame.stage, body, state_->shown.picture.exaggeration);
  const auto ray = surface.view().rayThrough(pixelOf(pixel));
  const std::optional<SurfaceHit> hit = surface.cast(ray);
  if (!hit) return std::nullopt;
  return Hit{out(hit->position),
             out(hit->place),
             hit->height.metres,
             body.geoid.toEllipsoid(hit->height, hit->place).metres,
             glm::distance(ray.origin, hit->position),
             hit->known};
}

std::optional<EntityId> View::entityAt(Pixel pixel) const {
  const auto locked = state_->lock();
  const FrameReport& frame = state_->lastFrame();
  if (!frame.markers || !state_->entities) return std::nullopt;
  const std::vector<scene::Id> items = frame.markers->at(pixelOf(pixel));
  return items.empty() ? std::nullopt : state_->entities->entityOf(items.front());
}

Ray View::rayThrough(Pixel pixel) const {
  const auto locked = state_->lock();
  const auto ray = state_->geometry().rayThrough(pixelOf(pixel));
  return {out(ray.origin), out(ray.direction)};
}

std::optional<Pixel> View::project(const Ecef& point) const {
  const auto locked = state_->lock();
  const std::optional<glm::dvec2> pixel = state_->geometry().project(in(point));
  return pixel ? std::optional(Pixel{pixel->x, pixel->y}) : std::nullopt;
}

Raster<Rgba> View::still() {
  const auto locked = state_->lock();
  impl::OpenView& view = *state_;
  view.last.reset();
  const Picture picture = view.picture();
  return out(
      orThrow(drawStill(*view.globe, view.shown.camera, picture, view.size, view.still)).image);
}

void View::save(const std::filesystem::path& path) {
  const auto locked = state_->lock();
  impl::OpenView& view = *state_;
  view.last.reset();
  const Picture picture = view.picture();
  const impl::OpenWorld& world = *view.shared->world;
  orThrow(renderToFile(world.opened.world,
                       {.camera = view.shown.camera,
                        .picture = picture,
                        .size = view.size,
                        .output = path,
                        .still = view.still,
                        .globe = view.globe},
                       world.warn));
}

}  // namespace tellurion::api
