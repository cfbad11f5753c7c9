#include "apps/viewer/console/console.h"

#include <gmock/gmock.h>
#include <QDeadlineTimer>
#include <QDockWidget>
#include <QScreen>
#include <QTest>

#include <fstream>

#include "apps/viewer/layout.h"
#include "apps/viewer/test_window.h"

namespace tellurion::viewer {
namespace {

using testing::HasSubstr;

class ConsoleWindow : public Window {
 protected:
  void SetUp() override {
    startOverCone(9000, -25);
    dockOf(*window_, "Console").show();
  }
  void enter(const QString& line) {
    QTest::keyClicks(&part<QPlainTextEdit>("Prompt"), line);
    QTest::keyClick(&part<QPlainTextEdit>("Prompt"), Qt::Key_Return);
  }
  std::string transcript() {
    return part<QPlainTextEdit>("Transcript").toPlainText().toStdString();
  }
  void waitFor(const char* text) {
    waitUntil([&] { return transcript().find(text) != std::string::npos; });
  }
  void finish() {
    waitUntil([&] { return window_->console().idle(); });
  }
  QString file(const char* name, const char* source) {
    std::ofstream(folder_ / name) << source;
    return (folder_ / name).c_str();
  }
  void photograph(const char* name) {
    const QString folder = qEnvironmentVariable("TELLURION_SCREENSHOTS");
    if (folder.isEmpty()) return;
    const QDeadlineTimer painted(std::chrono::milliseconds(400));
    waitUntil([&] { return painted.hasExpired() && window_->idle(); });
    EXPECT_TRUE(window_->screen()->grabWindow(0).save(folder + "/" + name, nullptr, 85));
  }
};

TEST_F(ConsoleWindow, TypedLuaEditsThePlanAndCanBeStopped) {
  showDocks({"Console"});
  Plan& plan = window_->plan();
  enter("for i = 1, 6 do");
  enter(
      "  scene.add{name = 'Post ' .. i, position = geo.destination({46.55, 8.05}, 60 * i, 1500)}");
  for (int i = 0; i < 2; ++i) QTest::keyClick(&part<QPlainTextEdit>("Prompt"), Qt::Key_Backspace);
  enter("end");
  enter("geo.ground(scene.item('Post 1')) > 0, scene.items('post')[2]");
  finish();
  enter("scene.item('Post 3').lamp = {color = '#ff0000'}");
  waitFor("console:1: ");
  EXPECT_THAT(transcript(), HasSubstr("true\titem \"Post 2\""));
  EXPECT_EQ(countItems(*plan.scene()), 6U);
  photograph("console.jpg");
  plan.undo();
  EXPECT_EQ(countItems(*plan.scene()), 0U);

  QTest::keyClick(&part<QPlainTextEdit>("Prompt"), Qt::Key_Up);
  EXPECT_TRUE(part<QPlainTextEdit>("Prompt").toPlainText().contains("color"));

  window_->console().runFile(file("loop.lua", "x = 1\nwhile true do print('<b>') end"));
  waitUntil([&] { return part<QPushButton>("Stop").isEnabled(); });
  part<QPushButton>("Stop").click();
  waitFor("loop.lua:2: The script was stopped.");
  window_->console().runFile(
      file("click.lua", "on_click(function(at) scene.add{position = at} end) os.exit()"));
  finish();
  QTest::mouseClick(handle(), Qt::LeftButton, {}, inWindow(centre()));
  waitUntil([&] { return countItems(*plan.scene()) == 1; });
}

TEST_F(ConsoleWindow, APlansScriptsFollowTheClockBesideThePlanAndAskForTrust) {
  Plan& plan = window_->plan();
  const scene::Time epoch = plan.scene()->settings.epoch;
  const auto shownAt = [&](double seconds) {
    plan.setTime(epoch + scene::Seconds(seconds));
    finish();
    return countItems(*map().picture().scene);
  };
  window_->console().attachFile(file("posts.lua", R"(-- A post every second.
every(1, function(t)
  scene.add{name = "Post " .. t, position = geo.destination({46.55, 8.05}, 30 * t, 1500)}
end)
at(10, function() print(os.date("%Y", 1e9)) end))"));
  EXPECT_EQ(shownAt(5), 5U);
  EXPECT_EQ(shownAt(2), 2U);
  EXPECT_EQ(countItems(*plan.scene()), 0U);
  EXPECT_EQ(plan.document().undoTitle(), "Attach Script");

  EXPECT_EQ(shownAt(11), 0U);
  EXPECT_THAT(bannerText(), HasSubstr("posts.lua:5: A scene's script cannot use os"));
  part<QCheckBox>("Trusted").click();
  answer("Trust Them");
  EXPECT_EQ(shownAt(11), 11U);
  waitFor("2001");

  auto& editor = part<QPlainTextEdit>("Script");
  editor.selectAll();
  QTest::keyClicks(&editor, "scene.add{}");
  part<QPushButton>("Apply").click();
  EXPECT_EQ(shownAt(12), 1U);
  part<QPushButton>("Remove").click();
  EXPECT_EQ(shownAt(12), 0U);
}

}  // namespace
}  // namespace tellurion::viewer
