#include <gmock/gmock.h>
#include <QAbstractButton>
#include <QDockWidget>
#include <QFileDialog>

#include "apps/viewer/panels.h"
#include "apps/viewer/start/examples.h"
#include "apps/viewer/test_window.h"
#include "engine/example.h"

namespace tellurion::viewer {
namespace {

class Starting : public Window {
 protected:
  // The example plays, so the window does not settle.
  Starting() {
    create({.size = {480, 320}});
    window_->show();
    waitUntil([&] { return !window_->map().picture().pulses.empty(); });
  }
  PlanFile& file() const { return window_->panels().file; }
};

TEST_F(Starting, TheFirstExamplePlaysAndIsOnlyACopy) {
  EXPECT_TRUE(part<QDockWidget>("Start").isVisible());
  EXPECT_GT(map().lastFrame().contourMetres, 0);
  const scene::Time opened = window_->plan().time();
  waitUntil([&] { return window_->plan().time() > opened; });

  const Bytes shipped = valueOf(readFile(firstExamplePlan()));
  file().save();
  EXPECT_TRUE(part<QFileDialog>().isVisible());
  EXPECT_EQ(valueOf(readFile(firstExamplePlan())), shipped);
}

TEST_F(Starting, ThePanelOpensAnotherExampleAndGetsAnArea) {
  for (const Example& example : examples())
    EXPECT_FALSE(QImage((exampleFolder() / example.name).concat(".jpg").c_str()).isNull());
  auto& card = part<QAbstractButton>("example drone");
  const QPoint place = card.pos();
  card.click();
  waitUntil([&] { return file().example() == "drone"; });
  settle();
  EXPECT_EQ(card.y(), place.y());
  EXPECT_EQ(countItems(*window_->plan().scene()), 2U);

  part<QAbstractButton>("Get My Area").click();
  settle();
  EXPECT_EQ(countItems(*window_->plan().scene()), 0U);
  EXPECT_TRUE(part<QDockWidget>("Offline Area").isVisible());
}

// Qt runs neither of two commands that share a key.
TEST_F(Starting, NoTwoCommandsOfTheWindowShareAKey) {
  QMap<QKeySequence, QString> taken;
  for (const QAction* action : window_->findChildren<QAction*>()) {
    if (action->shortcutContext() != Qt::WindowShortcut) continue;
    for (const QKeySequence& key : action->shortcuts()) {
      if (key.isEmpty()) continue;
      EXPECT_EQ(taken.value(key, action->text()).toStdString(), action->text().toStdString());
      taken[key] = action->text();
    }
  }
  EXPECT_GT(taken.size(), 50);
}

}  // namespace
}  // namespace tellurion::viewer
