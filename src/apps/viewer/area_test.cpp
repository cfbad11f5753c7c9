#include <gmock/gmock.h>

#include <QAction>
#include <QCheckBox>
#include <QDialog>
#include <QPlainTextEdit>

#include <atomic>

#include "apps/viewer/test_window.h"
#include "engine/fetch/test_mirror.h"
#include "geo/tiling.h"
#include "io/pack/pack_file.h"
#include "scene/scene_file.h"
#include "tiles/codecs.h"

namespace tellurion::viewer {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class AreaWindow : public Window {
 protected:
  void SetUp() override {
    // Every tile of imagery is orange.
    mirror_.server.intercept([this, tile = valueOf(encodePng(Image(256, 256, {250, 120, 0, 255})))](
                                 const TestServer::Request& request, TestServer::Reply& reply) {
      reply = {.status = request.target.ends_with(".jpeg") ? 200 : 403,
               .body = tile,
               .stalled = stalling_};
    });
  }
  void TearDown() override { window_.reset(); }

  void showPanel(const char* command) {
    part<QAction>(command).trigger();
    window_->resize(900, 720);
    waitUntil([&] {
      return map().lastFrame().surface->view().size == glm::ivec2(map().width(), map().height());
    });
    settle();
  }
  void chooseOnly(const QString& source) {
    for (QCheckBox* box : window_->areaPanel().findChildren<QCheckBox*>())
      box->setChecked(box->objectName() == source);
  }
  void enter(const char* name, const QString& text) {
    auto& line = part<QLineEdit>(name);
    line.setText(text);
    line.setModified(true);
    QTest::keyClick(&line, Qt::Key_Return);
    settle();
  }
  void chooseFile(const char* button, const std::filesystem::path& file) {
    part<QPushButton>(button).click();
    Window::chooseFile(file);
  }

  std::string text(const char* name) const {
    return window_->areaPanel().findChild<QLabel*>(name)->text().toStdString();
  }
  const AreaBox& box() const { return window_->areaPanel().box(); }
  QPoint handleAt(int index) const {
    const glm::dvec2 pixel = box().outline().handles.at(index).value();
    return {static_cast<int>(pixel.x), static_cast<int>(pixel.y)};
  }

  std::atomic<bool> stalling_ = false;
  TestMirror mirror_;
};

TEST_F(AreaWindow, ABoxIsDrawnAndAdjustedOnTheGroundIn3dAnd2d) {
  start({.lookAt = kSummit, .range = 9000, .pitch = Degrees(-55)});
  showPanel("Pack What Is Open");
  for (const Qt::Key projection : {Qt::Key_3, Qt::Key_2}) {
    type(projection);
    const Camera before = camera();
    const QPoint from = centre() + QPoint(-120, 110), to = centre() + QPoint(100, -90);
    const LatLon southWest = groundAt(from).place, northEast = groundAt(to).place;
    part<QPushButton>("Draw").click();
    drag(Qt::LeftButton, from, to);
    settle();
    const Bounds drawn = box().area().value();
    EXPECT_NEAR(drawn.west, southWest.lon.degrees, 1e-5);
    EXPECT_NEAR(drawn.north, northEast.lat.degrees, 1e-5);
    EXPECT_LE((handleAt(0) - from).manhattanLength(), 3);
    EXPECT_LE((handleAt(8) - to).manhattanLength(), 3);
    EXPECT_THAT(text("heading"), HasSubstr("km"));
    EXPECT_EQ(camera(), before);

    drag(Qt::LeftButton, handleAt(5), handleAt(5) + QPoint(40, 20));
    settle();
    const Bounds wider = box().area().value();
    EXPECT_GT(wider.east, drawn.east + 0.003);
    EXPECT_NEAR(wider.north, drawn.north, 1e-9);
    drag(Qt::LeftButton, handleAt(kCentreHandle), handleAt(kCentreHandle) + QPoint(-30, 0));
    settle();
    const Bounds moved = box().area().value();
    EXPECT_LT(moved.west, wider.west - 0.002);
    EXPECT_NEAR(moved.east - moved.west, wider.east - wider.west, 1e-9);

    drag(Qt::LeftButton, {30, 200}, {40, 200});
    settle();
    EXPECT_NE(camera(), before) << "elsewhere a drag still pans";
    EXPECT_EQ(box().area(), moved);
  }
  EXPECT_EQ(mirror_.requestsFor("/"), 0U);
}

TEST_F(AreaWindow, FetchStatesTheSizeCancelsResumesAndOpensThePack) {
  startOverCone(9000, -90);
  showPanel("Fetch an Area");
  EXPECT_TRUE(box().armed());
  EXPECT_FALSE(part<QPushButton>("Fetch button").isEnabled());
  EXPECT_EQ(mirror_.requestsFor("/"), 0U);
  enter("fetchOutput", (folder_ / "area.pack").c_str());
  chooseOnly("protomaps");
  enter("bounds", "8, 46.5, 8.1, 46.6");
  EXPECT_EQ(mirror_.requestsFor("/"), 0U) << "a box alone tells no server";
  part<QPushButton>("Fetch button").click();
  settle();
  EXPECT_THAT(text("fetchSize"), HasSubstr("403"));
  chooseOnly("blue-marble");
  settle();
  EXPECT_THAT(text("fetchSize"), AllOf(HasSubstr("To download"), HasSubstr("kB")));
  EXPECT_THAT(part<QTextEdit>("notices").toPlainText().toStdString(),
              HasSubstr("We acknowledge the use of imagery"));

  stalling_ = true;
  const std::size_t asked = mirror_.requestsFor("/");
  part<QPushButton>("Fetch button").click();
  waitUntil([&] { return mirror_.requestsFor("/") > asked; });
  const int frames = map().framesDrawn();
  wheel(centre(), 1);
  waitUntil([&] { return map().framesDrawn() > frames; });
  stalling_ = false;
  part<QPushButton>("Cancel").click();
  settle();
  EXPECT_THAT(text("status"), HasSubstr("Cancelled"));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "area.pack"));

  part<QPushButton>("Fetch button").click();
  settle();
  EXPECT_THAT(text("status"), HasSubstr("Wrote area.pack"));
  EXPECT_EQ(text("fetchSize"), "Nothing more to download.");
  const OpenedLayer& layer = window_->workspace().world().opened.back();
  EXPECT_THAT(layer.summary.credit, HasSubstr("GIBS"));
  EXPECT_NEAR(valueOf(layer.imagery->sample(kSummit)).value.g, 120, 3);
}

TEST_F(AreaWindow, PacksWhatIsOpenAndFindsItsVoid) {
  startOverCone(9000, -90);
  showPanel("Pack What Is Open");
  enter("bounds", "8.04, 46.54, 8.1, 46.6");
  EXPECT_THAT(text("packSize"), HasSubstr("About"));
  chooseFile("Pack button", folder_ / "cone");
  EXPECT_THAT(text("status"), HasSubstr("Wrote cone.pack"));
  EXPECT_EQ(window_->workspace().inputs().back().name, folder_ / "cone.pack");
  EXPECT_GT(valueOf(PackFile::open(folder_ / "cone.pack"))->layers().at(0).bounds.west, 8.02);

  showPanel("Check a Pack");
  chooseFile("Check button", folder_ / "cone.pack");
  EXPECT_EQ(text("status"), "No damage, but 1 gap.");
  EXPECT_THAT(part<QPlainTextEdit>("findings").toPlainText().toStdString(),
              HasSubstr("Gap 1. Void"));
  EXPECT_TRUE(part<QDialog>("coverage").isVisible());
}

TEST_F(AreaWindow, ErrorsSpeakOfTheWindowAndOtherSettingsOpenARawFile) {
  startOverCone(9000, -90);
  showPanel("Pack What Is Open");
  enter("bounds", "9, 46.5, 9.1, 46.6");
  EXPECT_THAT(text("packSize"), testing::EndsWith("no input has data within the box."));

  ASSERT_OK(writeFileAtomically(folder_ / "hill.r16", Bytes(std::size_t{2} * 30 * 20, 7)));
  drop(folder_ / "hill.r16");
  EXPECT_THAT(bannerText(),
              AllOf(HasSubstr("raw-size=WIDTHxHEIGHT"), testing::Not(HasSubstr("--"))));
  part<QFrame>("banner").findChild<QPushButton*>()->click();
  part<QDialog>().findChildren<QLineEdit*>().back()->setText(
      "raw-size=30x20 raw-bounds=9,46.5,9.1,46.6");
  part<QDialog>().accept();
  settle();
  EXPECT_EQ(bannerText(), "");
  EXPECT_THAT(text("packSize"), HasSubstr("About"));
}

TEST_F(AreaWindow, StreetMapsChangeTheirStyle) {
  startOverCone(9000, -90);
  std::ofstream(folder_ / "a.osm")
      << R"(<osm version="0.6"><bounds minlat="46.54" minlon="8.04" maxlat="46.56" maxlon="8.06"/>
      <node id="1" lat="46.54" lon="8.04"/><node id="2" lat="46.56" lon="8.06"/>
      <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/></way></osm>)";
  drop(folder_ / "a.osm");
  const auto land = [&] {
    const auto& map = *window_->workspace().world().opened.back().imagery;
    return map.read(tileAt(latLon(46.555, 8.045), 16), {128, 128, 1, 1}, Fidelity::kExact, {})
        .texels.pixels.at(0)
        .g;
  };
  EXPECT_GT(land(), 180);
  part<QAction>("Dark").trigger();
  settle();
  EXPECT_LT(land(), 80);
}

TEST_F(AreaWindow, OpensAUrl) {
  startOverCone(9000, -90);
  part<QAction>("From a URL").trigger();
  part<QLineEdit>("url").setText(QString::fromStdString(mirror_.server.url("/{z}/{x}/{y}.jpeg")));
  part<QDialog>().accept();
  settle();
  EXPECT_EQ(bannerText(), "");
  EXPECT_EQ(valueOf(window_->workspace().world().opened.back().imagery->sample(kSummit)).value.r,
            250);

  const std::filesystem::path file = folder_ / "web.tellurion";
  ASSERT_OK(scene::saveScene(*window_->plan().scene(), file));
  part<QAction>("New Plan").trigger();
  settle();
  drop(file);
  EXPECT_EQ(window_->workspace().world().opened.size(), 1) << "a plan's file connects to nothing";
  EXPECT_FALSE(window_->plan().scene()->layers.at(1).visible);
}

}  // namespace
}  // namespace tellurion::viewer
