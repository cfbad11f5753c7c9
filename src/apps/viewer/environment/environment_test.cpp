#include <QDockWidget>
#include <QPushButton>

#include "apps/viewer/environment/day_controls.h"
#include "apps/viewer/environment/environment_edits.h"
#include "apps/viewer/environment/environment_panel.h"
#include "apps/viewer/layout.h"
#include "apps/viewer/test_window.h"
#include "apps/viewer/value_slider.h"
#include "astro/sun_times.h"

namespace tellurion::viewer {
namespace {

TEST_F(Window, TheEnvironmentPanelEditsThePlan) {
  startOverCone(9000, -12);
  dockOf(*window_, "Environment").show();
  Plan& plan = window_->plan();

  part<QDateEdit>("Date").setDate({2025, 6, 21});
  part<QSlider>("Time of day").setValue(12 * 60);
  EXPECT_EQ(map().picture().light, Light::kSun);
  EXPECT_NEAR(astro::sunElevation(kSummit, plan.time()).degrees, 90 - 46.55 + 23.44, 0.3);
  EXPECT_TRUE(part<QLabel>("Sun times").text().startsWith("Sunrise 04:0"));

  auto& cover = part<QSlider>("clouds.cover");
  cover.setSliderDown(true);
  for (const int steps : {10, 20, 30}) cover.setValue(steps);
  cover.setSliderDown(false);
  EXPECT_DOUBLE_EQ(environmentNow(plan).clouds.cover, 0.3);
  plan.undo();
  EXPECT_EQ(cover.value(), 0);

  const scene::Time start = plan.time();
  part<QPushButton>("Set keyframe").click();
  plan.setTime(start + scene::Seconds(20));
  auto& weather = part<QComboBox>("Weather");
  Q_EMIT weather.activated(weather.findText("Overcast"));
  waitUntil([&] { return environmentNow(plan).clouds.cover == 1; });
  plan.setTime(start + scene::Seconds(8));
  EXPECT_EQ(cover.value(), 40);

  // The sky has keyframes of its own now.
  EXPECT_TRUE(part<QCheckBox>("Move only the sky").isChecked());
  part<QSlider>("Time of day").setValue(18 * 60);
  EXPECT_EQ(plan.time(), start + scene::Seconds(8));
  EXPECT_EQ(keyframeTimes(plan.scene()->settings).size(), 3U);

  removeKeyframe(plan);
  EXPECT_EQ(keyframeTimes(plan.scene()->settings).size(), 2U);

  // A still view with a stopped clock draws nothing, and a tick of the clock draws.
  settle();
  const int frames = map().framesDrawn();
  const Instant since = steadyNow();
  waitUntil([&] { return steadyNow() - since > std::chrono::milliseconds(200); });
  EXPECT_EQ(map().framesDrawn(), frames);
  plan.setTime(plan.time() + scene::Seconds(0.1));
  settle();
  EXPECT_GT(map().framesDrawn(), frames);
}

}  // namespace
}  // namespace tellurion::viewer
