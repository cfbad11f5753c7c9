// Drives the Film panel and the dialogs that export pictures and films.
#include <gmock/gmock.h>
#include <QCheckBox>
#include <QDialog>
#include <QMenu>

#include "apps/viewer/panels.h"
#include "apps/viewer/tools/test_editing.h"
#include "scene/scene_file.h"
#include "tiles/codecs.h"

namespace tellurion::viewer {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Filming : public Editing {
 protected:
  const scene::Film& film() const { return *plan().scene()->settings.film; }
  std::vector<double> keyTimes() const {
    std::vector<double> times;
    for (const scene::CameraKey& key : film().shots.at(0).keys) times.push_back(key.at.count());
    return times;
  }
  void push(const QString& button) {
    part<QAbstractButton>(button).click();
    settle();
  }
  void choose(const QString& button, const QString& command) {
    QMenu& menu = *part<QPushButton>(button).menu();
    menu.popup({});
    menu.findChild<QAction*>(command)->trigger();
    menu.hide();
    settle();
  }
  Camera addKeyAt(double range, double heading) {
    const Camera view =
        cameraLookingAt({kSummit, EllipsoidHeight(2000)}, range, Degrees(heading), Degrees(-40));
    map().navigate().jumpTo(view);
    push("film Add Key");
    return view;
  }
  void set(const char* choice, const QString& text) const {
    auto& box = part<QComboBox>(QString("export ") + choice);
    ASSERT_GE(box.findText(text), 0);
    box.setCurrentText(text);
  }
  QSpinBox& number(const char* name) const { return part<QSpinBox>(QString("export ") + name); }
  std::string summary() const { return part<QLabel>("exportSummary").text().toStdString(); }
  glm::ivec2 sizeOf(const char* name) const {
    const Image image = valueOf(decodeImage(valueOf(readFile(folder_ / name))));
    return {image.width, image.height};
  }
};

TEST_F(Filming, APathIsBuiltEditedPreviewedAndUndone) {
  const Camera first = addKeyAt(6000, 0), second = addKeyAt(5000, 60), third = addKeyAt(4000, 120);
  EXPECT_THAT(keyTimes(), ElementsAre(0, 4, 8));
  push("Move Earlier");
  EXPECT_EQ(film().shots[0].keys[1].camera, third);
  part<QDoubleSpinBox>("film Time").setValue(1);
  EXPECT_THAT(keyTimes(), ElementsAre(0, 1, 5));
  map().navigate().jumpTo(first);
  push("Replace with This View");
  EXPECT_EQ(film().shots[0].keys[1].camera, first);
  push("Delete from the Film");
  EXPECT_THAT(keyTimes(), ElementsAre(0, 1));
  push("Go There");
  EXPECT_EQ(camera(), second);

  auto& shots = part<QTreeWidget>("shots");
  shots.setCurrentItem(shots.topLevelItem(0));
  shots.topLevelItem(0)->setText(0, "<b>Dawn</b>");
  EXPECT_EQ(film().shots[0].name, "<b>Dawn</b>");
  part<QDoubleSpinBox>("film Length").setValue(0.5);
  part<QDoubleSpinBox>("film Speed").setValue(60);
  part<QSlider>("filmSlider").setValue(0);
  settle();
  EXPECT_EQ(camera(), first);
  const scene::Time opening = plan().time();
  push("Play the Film");
  waitUntil([&] { return camera() == second; });
  EXPECT_NEAR((plan().time() - opening).count(), 30, 1e-3);

  EXPECT_EQ(
      valueOf(scene::parseScene(sceneText(*plan().scene(), "."), "a.tellurion")).settings.film,
      plan().scene()->settings.film);
  for (int step = 0; step < 7; ++step) plan().undo();
  EXPECT_THAT(keyTimes(), ElementsAre(0, 4, 8));
  EXPECT_EQ(shots.topLevelItem(0)->childCount(), 3);
  for (int step = 0; step < 3; ++step) plan().undo();
  EXPECT_FALSE(plan().scene()->settings.film);
}

TEST_F(Filming, OrbitsAndChasesAreAddedAndExported) {
  const Ecef eye = kWgs84.toEcef(camera().position);
  const scene::Id car =
      addAt({100, 200}, {.name = "Car", .motion = scene::Motion{20, Degrees(90)}});
  choose("film Add Shot", "An Orbit of This View");
  push("Go There");
  EXPECT_LT(glm::distance(kWgs84.toEcef(camera().position), eye), 20);
  part<QDoubleSpinBox>("film Length").setValue(0.1);
  plan().select({car});
  choose("film Add Shot", "A Chase of the Selected Item");
  part<QDoubleSpinBox>("film Length").setValue(0.1);
  push("Go There");
  EXPECT_NEAR(camera().heading.degrees, 90, 0.1);

  push("film Export Film…");
  number("Width").setValue(63);
  number("Height").setValue(48);
  EXPECT_EQ(number("Width").value(), 64);
  set("Frames a second", "30");
  set("Format", "Numbered PNG frames");
  EXPECT_THAT(summary(), HasSubstr("6 frames"));
  part<QDialog>("Export a Film").accept();
  chooseFile(folder_ / "f.png");
  EXPECT_EQ(sizeOf("f-00006.png"), glm::ivec2(64, 48));
  EXPECT_FALSE(exists(folder_ / "f-00007.png"));
}

TEST_F(Filming, APictureIsSizedByPaperOrAsAPanorama) {
  part<QAction>("A Picture").trigger();
  set("Size", "A3 paper");
  set("Orientation", "Portrait");
  EXPECT_EQ(glm::ivec2(number("Width").value(), number("Height").value()), glm::ivec2(3508, 4961));
  set("Format", "OpenEXR, high dynamic range");
  EXPECT_THAT(summary(), HasSubstr("sunlight"));
  set("Format", "JPEG");
  number("Width").setValue(128);
  part<QCheckBox>("export Panorama").click();
  part<QDialog>("Export a Picture").accept();
  chooseFile(folder_ / "round.jpg");
  EXPECT_EQ(bannerText(), "");
  EXPECT_EQ(sizeOf("round.jpg"), glm::ivec2(128, 64));
}

}  // namespace
}  // namespace tellurion::viewer
