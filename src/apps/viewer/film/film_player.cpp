#include "apps/viewer/film/film_player.h"

#include <QHBoxLayout>
#include <QSignalBlocker>
#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"
#include "scene/motion.h"

namespace tellurion::viewer {
namespace {

constexpr double kSteps = 100;  // Of the slider, in a second.

}  // namespace

scene::Time openingOf(const scene::Scene& scene) {
  return filmOpening(scene, openingTime(scene));
}

FilmPlayer::FilmPlayer(const Desk& desk)
    : desk_(desk),
      play_(iconButton("play", "Play the Film", [this] { setPlaying(!ticker_.isActive()); })) {
  slider_->setObjectName("filmSlider");
  slider_->setAccessibleName("Place in the film");
  slider_->setSingleStep(static_cast<int>(kSteps / 10));
  slider_->setPageStep(static_cast<int>(kSteps));
  place_->setWordWrap(false);
  place_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  place_->setMinimumWidth(fontMetrics().horizontalAdvance("00.0 / 00.0 s"));
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->addWidget(play_);
  row->addWidget(slider_, 1);
  row->addWidget(place_);
  connect(slider_, &QSlider::valueChanged, this,
          [this](int step) { goTo(scene::Seconds(step / kSteps)); });
  connect(&ticker_, &QTimer::timeout, this, &FilmPlayer::advance);
  desk.plan.listen(Plan::Topic::kScene, this, [this] { showPlace(); });
  showPlace();
}

scene::Seconds FilmPlayer::length() const {
  const auto& film = desk_.plan.scene()->settings.film;
  return film ? lengthOf(*film) : scene::Seconds(0);
}

void FilmPlayer::goTo(scene::Seconds at) {
  at_ = at;
  showPlace();
  ask();
}

void FilmPlayer::setPlaying(bool playing) {
  if (playing && at_ >= length()) at_ = {};
  lastTick_ = steadyNow();
  if (ticker_.isActive() && !playing) onRun(0);
  playing ? ticker_.start(16) : ticker_.stop();
  play_->defaultAction()->setText(playing ? "Pause the Film" : "Play the Film");
  play_->defaultAction()->setIcon(icon(playing ? "pause" : "play"));
}

void FilmPlayer::advance() {
  if (desk_.map.navigator().dragging()) return setPlaying(false);
  const Instant now = steadyNow();
  const scene::Seconds elapsed = now - std::exchange(lastTick_, now);
  if (slider_->isSliderDown()) return onRun(0);
  goTo(at_ + elapsed);
  if (at_ >= length()) setPlaying(false);
}

void FilmPlayer::ask() {
  if (asking_ || length().count() == 0) return;
  asking_ = true;
  const auto find = [&memory = memory_, at = at_, scene = desk_.plan.scene(),
                     world = desk_.workspace.world(),
                     exaggeration = desk_.map.picture().exaggeration]() -> Result<FilmPose> {
    if (memory.scene != scene || memory.layers != world.layers ||
        memory.exaggeration != exaggeration) {
      auto camera = FilmCamera::create(filmSetOf(world, scene, exaggeration), *scene->settings.film,
                                       openingOf(*scene));
      if (!camera) return failure(camera);
      memory = {scene, world.layers, exaggeration, std::move(*camera)};
    }
    return memory.camera->at(at);
  };
  worker_.run(find, [this, asked = at_](const Result<FilmPose>& pose) {
    asking_ = false;
    if (!pose) {
      setPlaying(false);
      return desk_.banner.report(pose.error().message);
    }
    if (at_ != asked) ask();
    if (!ownFov_) ownFov_ = desk_.map.navigator().wanted().fov;
    if (!desk_.map.navigator().dragging()) desk_.map.navigate().jumpTo(pose->camera);
    desk_.plan.setTime(pose->time);
    const auto& film = desk_.plan.scene()->settings.film;
    if (ticker_.isActive() && !slider_->isSliderDown() && film && pose->shot < film->shots.size())
      onRun(film->shots[pose->shot].rate);
  });
}

// Nothing else in the window could undo a film's zoom and roll.
void FilmPlayer::hideEvent(QHideEvent* event) {
  setPlaying(false);
  if (event->spontaneous() || !ownFov_) return;
  Camera camera = desk_.map.navigator().wanted();
  camera.fov = *std::exchange(ownFov_, std::nullopt);
  camera.roll = {};
  if (camera != desk_.map.navigator().wanted()) desk_.map.navigate().jumpTo(camera);
}

void FilmPlayer::showPlace() {
  const scene::Seconds whole = length();
  at_ = std::min(at_, whole);
  setEnabled(whole.count() > 0);
  const QSignalBlocker quiet(slider_);
  slider_->setRange(0, qRound(whole.count() * kSteps));
  slider_->setValue(qRound(at_.count() * kSteps));
  place_->setText(QString::asprintf("%.1f / %.1f s", at_.count(), whole.count()));
}

}  // namespace tellurion::viewer
