// A lost device or surface, a full disk and a newer file, in the real window.
#include <QPlatformSurfaceEvent>

#include <gmock/gmock.h>

#include "apps/viewer/panels.h"
#include "apps/viewer/test_window.h"
#include "gpu/test_faults.h"
#include "scene/autosave.h"
#include "scene/scene_file.h"
#include "testing/full_disk.h"

namespace tellurion::viewer {
namespace {

using gpu::testFaults;
using testing::HasSubstr;

class Mishap : public Window {
 protected:
  Mishap() {
    startOverCone(5000, -60);
    map().onFailure = [this](const Error& error) { failures_.push_back(error.message); };
    add("Camp");
    settle();
  }
  ~Mishap() override { testFaults().noDevices = false; }

  void add(const std::string& name) {
    window_->plan().add({std::make_shared<const scene::Item>(scene::Item{
                            .id = scene::newId(), .name = name, .position = {kSummit}})},
                        "Add");
  }
  PlanFile& file() const { return window_->panels().file; }
  void saveAs(const std::filesystem::path& path) {
    file().saveAs();
    chooseFile(path);
    waitUntil([&] { return !file().busy(); });
  }
  void save() {
    file().save();
    waitUntil([&] { return !file().busy(); });
  }
  static std::size_t itemsIn(const std::filesystem::path& path) {
    return countItems(valueOf(scene::loadScene(path)));
  }
  void drawOnANewDevice() {
    const int made = testFaults().devicesMade;
    map().restyle();
    waitUntil([&] { return testFaults().devicesMade > made || !failures_.empty(); });
    ASSERT_THAT(failures_, testing::IsEmpty());
    settle();
  }

  std::filesystem::path plan_ = folder_ / "plan.tellurion";
  std::vector<std::string> failures_;
};

struct SurfaceWatch : QObject {
  bool eventFilter(QObject* /*window*/, QEvent* event) override {
    if (event->type() == QEvent::PlatformSurface &&
        static_cast<QPlatformSurfaceEvent*>(event)->surfaceEventType() ==
            QPlatformSurfaceEvent::SurfaceCreated)
      testFaults().surfaceLost = false;
    return false;
  }
};

TEST_F(Mishap, TheMapComesBackAfterALostDeviceOrSurface) {
  const auto shown = [&] {
    const QPoint corner = map().mapToGlobal(QPoint());
    return window_->screen()->grabWindow(0, corner.x(), corner.y(), 480, 320).toImage();
  };
  const QImage before = shown();
  ASSERT_NE(before.pixel(100, 100), before.pixel(300, 200));

  testFaults().submissionsLeft = 0;
  drawOnANewDevice();
  waitUntil([&] { return shown() == before; });

  SurfaceWatch watch;
  QCoreApplication::instance()->installEventFilter(&watch);
  testFaults().surfaceLost = true;
  drawOnANewDevice();
  waitUntil([&] { return shown() == before; });

  const double heading = camera().heading.degrees;
  drag(Qt::RightButton, centre(), centre() + QPoint(60, 0));
  settle();
  EXPECT_NE(camera().heading.degrees, heading);
}

TEST_F(Mishap, WithNoDeviceLeftThePlanCanStillBeEditedAndSaved) {
  testFaults().noDevices = true;
  testFaults().submissionsLeft = 0;
  map().restyle();
  waitUntil([&] { return !failures_.empty(); });
  EXPECT_THAT(failures_, testing::ElementsAre(HasSubstr("Save the plan")));
  add("Hut");
  saveAs(plan_);
  EXPECT_EQ(itemsIn(plan_), 2U);
}

TEST_F(Mishap, AFullDiskOrANewerFileCostsNeitherThePlanNorTheFile) {
  saveAs(plan_);
  const Bytes saved = valueOf(readFile(plan_));
  {
    const FullDisk full(saved.size());
    add("Hut");
    waitUntil([&] { return warned_.find("not being kept for recovery") != std::string::npos; });
    save();
    EXPECT_THAT(bannerText(), HasSubstr("plan.tellurion: cannot be written"));
  }
  EXPECT_EQ(valueOf(readFile(plan_)), saved);
  EXPECT_TRUE(window_->isWindowModified());

  constexpr std::string_view kNewer = R"({"tellurion_scene":2})";
  const Bytes newer(kNewer.begin(), kNewer.end());
  ASSERT_OK(writeFileAtomically(plan_, newer));
  file().save();
  answer("Save Over It");
  waitUntil([&] { return bannerText().find("version 2") != std::string::npos; });
  EXPECT_EQ(valueOf(readFile(plan_)), newer);

  std::filesystem::remove(plan_);  // Or the dialog would have it selected.
  saveAs(folder_ / "other.tellurion");
  EXPECT_EQ(itemsIn(folder_ / "other.tellurion"), 2U);
}

}  // namespace
}  // namespace tellurion::viewer
