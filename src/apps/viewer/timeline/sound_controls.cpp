#include "apps/viewer/timeline/sound_controls.h"

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"
#include "apps/viewer/preferences.h"
#include "engine/sound/hearing.h"
#include "render/water/sea_level.h"

namespace tellurion::viewer {

SoundControls::SoundControls(const Desk& desk, Timeline& timeline)
    : QObject(&timeline), desk_(desk), sound_(desk.warn) {
  timeline.menu()->addSeparator();
  mute_ = addCommand(*timeline.menu(), "&Mute", {{"Ctrl+M"}}, [this] {
    preferences().setValue("muted", mute_->isChecked());
    applyVolume();
  });
  mute_->setCheckable(true);
  mute_->setChecked(preferences().value("muted", false).toBool());
  mute_->setIconVisibleInMenu(false);
  volume_->setObjectName("volume");
  volume_->setAccessibleName("Volume");
  volume_->setToolTip("Volume");
  volume_->setFocusPolicy(Qt::TabFocus);
  volume_->setFixedWidth(72);
  volume_->setRange(0, 100);
  volume_->setValue(preferences().value("volume", 100).toInt());
  timeline.addAction(withTip(mute_, "Mute the plan's sounds"));
  volumePlace_ = timeline.addWidget(volume_);

  connect(volume_, &QSlider::valueChanged, this, [this](int volume) {
    preferences().setValue("volume", volume);
    applyVolume();
  });
  desk.plan.listen(Plan::Topic::kScene, this, [this] { findSounds(desk_.plan.scene()); });
  findSounds(desk.plan.scene());
  applyVolume();
}

void SoundControls::findSounds(const std::shared_ptr<const scene::Scene>& scene) {
  if (!scene || scene == searched_.lock()) return;
  searched_ = scene;
  hasSounds_ = hasSounds(*scene);
  mute_->setVisible(hasSounds_);
  volumePlace_->setVisible(hasSounds_);
}

void SoundControls::applyVolume() {
  // The square is nearer to how loud it seems.
  const float share = static_cast<float>(volume_->value()) / 100;
  sound_.setVolume(mute_->isChecked() ? 0 : share * share);
  mute_->setIcon(icon(mute_->isChecked() ? "volume-x" : "volume-2"));
}

void SoundControls::follow(double rate) {
  // Its scene is the plan as its scripts leave it.
  const Picture& picture = desk_.map.picture();
  findSounds(picture.scene);
  if (desk_.map.navigator().stage().away() || !hasSounds_ || mute_->isChecked() ||
      !audio::isAudibleRate(rate))
    return sound_.pause();
  const World& world = desk_.workspace.world();
  const Camera camera = desk_.map.navigator().camera();
  sound_.follow({filmSetOf(world, picture.scene, picture.exaggeration), desk_.plan.time(), rate,
                 camera, seaLevelIn(picture, camera).has_value(), world.layers});
}

}  // namespace tellurion::viewer
