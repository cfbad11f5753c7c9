// Runs the program itself, with input from the display.
#include <gmock/gmock.h>
#include <QDeadlineTimer>
#include <QProcess>
#include <QThread>

#include "apps/viewer/test_window.h"
#include "scene/autosave.h"
#include "scene/scene_file.h"

namespace tellurion::viewer {
namespace {

using testing::HasSubstr;

constexpr int kPatienceMs = 120'000;

// Returns what the program said on standard error.
std::string refusal(const QStringList& environment, const QStringList& arguments, int status) {
  QProcess viewer;
  viewer.start("env", environment + QStringList{TELLURION_VIEWER_PROGRAM} + arguments);
  EXPECT_TRUE(viewer.waitForFinished(kPatienceMs));
  EXPECT_EQ(viewer.exitStatus(), QProcess::NormalExit);
  EXPECT_EQ(viewer.exitCode(), status);
  return viewer.readAllStandardError().toStdString();
}

using Program = Window;

// With no window manager, a key is lost if it comes before the window has taken the focus.
void pressUntil(const char* title, const char* key, const std::function<bool()>& done) {
  const QDeadlineTimer deadline(kPatienceMs);
  while (!done()) {
    if (deadline.hasExpired()) throw std::runtime_error(std::string(key) + " had no effect");
    QProcess::execute("xdotool", {"search", "--onlyvisible", "--name", title, "windowfocus",
                                  "sleep", "0.1", "key", key});
    QThread::msleep(200);
  }
}

void quit(QProcess& viewer) {
  pressUntil(". Tellurion$", "ctrl+q", [&] { return viewer.waitForFinished(100); });
  EXPECT_EQ(viewer.exitStatus(), QProcess::NormalExit);
  EXPECT_EQ(viewer.exitCode(), 0) << viewer.readAllStandardError().toStdString();
}

// In any of the recovery folders.
bool hasRecoveryFile() {
  std::error_code absent;
  const std::filesystem::recursive_directory_iterator files(scene::recoveryFolder(), absent);
  return std::any_of(begin(files), end(files), [](const auto& one) {
    return one.path().extension() == scene::kSceneExtension;
  });
}

MATCHER(IsOneLine, "") {
  return arg.find('\n') + 1 == arg.size();
}

TEST_F(Program, WithoutADisplaySaysSoOnce) {
  EXPECT_THAT(refusal({"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"}, {}, 1),
              AllOf(HasSubstr("display"), IsOneLine()));
}

TEST_F(Program, WithoutAVulkanDriverSaysSoOnce) {
  const QString none = (folder_ / "none.json").c_str();
  EXPECT_THAT(refusal({"TELLURION_VALIDATE=", "VK_DRIVER_FILES=" + none}, {}, 1),
              AllOf(HasSubstr("Vulkan"), IsOneLine()));
}

TEST_F(Program, RefusesAMissingInputAndBadUsage) {
  EXPECT_THAT(refusal({}, {"absent.tif"}, 1), HasSubstr("absent.tif"));
  EXPECT_THAT(refusal({}, {"--no-such-option"}, 2), HasSubstr("--no-such-option"));
}

TEST_F(Program, OpensTheExampleAndQuitsCleanly) {
  QProcess viewer;
  viewer.start(TELLURION_VIEWER_PROGRAM, {"--size", "400x300"});
  quit(viewer);
}

TEST_F(Program, OffersUnsavedWorkAfterBeingKilled) {
  const std::filesystem::path file = folder_ / "search.tellurion";
  ASSERT_OK(scene::saveScene({}, file));
  const auto bookmarked = [&] { return !valueOf(scene::loadScene(file)).bookmarks.empty(); };
  QProcess viewer;
  viewer.start(TELLURION_VIEWER_PROGRAM, {file.c_str(), "--size", "400x300"});
  pressUntil("^search .* Tellurion$", "ctrl+b", hasRecoveryFile);
  EXPECT_TRUE(scene::findRecoveries().empty()) << "while its program runs";
  viewer.kill();
  ASSERT_TRUE(viewer.waitForFinished(kPatienceMs));
  EXPECT_FALSE(bookmarked());
  const std::filesystem::path copy = scene::findRecoveries().at(0).copy;

  viewer.start(TELLURION_VIEWER_PROGRAM, {"--size", "400x300"});
  pressUntil("^Tellurion$", "Return", [&] { return !exists(copy); });
  pressUntil("^search", "ctrl+s", bookmarked);
  quit(viewer);
  EXPECT_FALSE(hasRecoveryFile());
}

}  // namespace
}  // namespace tellurion::viewer
