// Runs the program itself, with input from the display.
#include <gmock/gmock.h>
#include <QProcess>

#include "testing/support.h"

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

MATCHER(IsOneLine, "") {
  return arg.find('\n') + 1 == arg.size();
}

TEST(Program, WithoutADisplaySaysSoOnce) {
  EXPECT_THAT(refusal({"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"}, {}, 1),
              AllOf(HasSubstr("display"), IsOneLine()));
}

TEST(Program, WithoutAVulkanDriverSaysSoOnce) {
  const TemporaryFolder folder;
  const QString none = (folder / "none.json").c_str();
  EXPECT_THAT(refusal({"TELLURION_VALIDATE=", "VK_DRIVER_FILES=" + none}, {}, 1),
              AllOf(HasSubstr("Vulkan"), IsOneLine()));
}

TEST(Program, RefusesAMissingInputAndBadUsage) {
  EXPECT_THAT(refusal({}, {"absent.tif"}, 1), HasSubstr("absent.tif"));
  EXPECT_THAT(refusal({}, {"--no-such-option"}, 2), HasSubstr("--no-such-option"));
}

TEST(Program, OpensTheExampleAndQuitsCleanly) {
  QProcess viewer;
  viewer.start(TELLURION_VIEWER_PROGRAM, {"--size", "400x300"});
  QProcess keys;
  keys.start("xdotool", {"search", "--sync", "--onlyvisible", "--name", ". Tellurion$",
                         "windowfocus", "--sync", "key", "ctrl+q"});
  ASSERT_TRUE(keys.waitForFinished(kPatienceMs));
  ASSERT_TRUE(viewer.waitForFinished(kPatienceMs));
  EXPECT_EQ(viewer.exitStatus(), QProcess::NormalExit);
  EXPECT_EQ(viewer.exitCode(), 0) << viewer.readAllStandardError().toStdString();
}

}  // namespace
}  // namespace tellurion::viewer
