// Sound and bundles, in the real window.
#include <QSlider>

#include "apps/viewer/panels.h"
#include "apps/viewer/test_window.h"
#include "audio/backend.h"
#include "engine/bundle/scene_files.h"
#include "scene/node.h"

namespace tellurion::viewer {
namespace {

class SoundingPlan : public Window {
 protected:
  // OpenAL's "wave" device writes what it plays to a file. It reads its settings once in a process.
  SoundingPlan() {
    const std::string settings = fmt::format("[wave]\nfile={}\n", (folder_ / "heard.wav").string());
    EXPECT_TRUE(
        writeFileAtomically(folder_ / "alsoft.conf", Bytes(settings.begin(), settings.end())));
    qputenv("ALSOFT_CONF", (folder_ / "alsoft.conf").c_str());
    qputenv("ALSOFT_DRIVERS", "wave");
    qputenv("XDG_CACHE_HOME", (folder_ / "cache").c_str());
  }

  void addHum() {
    const auto wav = valueOf(audio::WavFile::create(hum_, hum_));
    EXPECT_TRUE(wav->write(std::vector(4800, audio::Stereo(0.25F))) && wav->close());
    const scene::Item item{
        .id = scene::newId(),
        .position = {kSummit},
        .node = scene::Node{.sound = scene::Sound{.file = hum_, .ambient = true}}};
    window_->plan().add({std::make_shared<const scene::Item>(item)}, "Add");
  }

  // The size of the latest sample, which is a float at the file's end.
  float heard() const {
    const Bytes bytes = readFile(folder_ / "heard.wav").value_or(Bytes());
    float sample = -1;
    if (bytes.size() > 1000) std::memcpy(&sample, &bytes[bytes.size() / 4 * 4 - 4], 4);
    return sample;
  }
  void waitToHear(float level) const {
    waitUntil([&] { return std::abs(heard() - level) < 0.002F; });
  }
  void waitForFile() {
    waitUntil([&] { return !window_->panels().file.busy(); });
  }

  std::filesystem::path hum_ = folder_ / "hum.wav";
};

TEST_F(SoundingPlan, ItPlaysWhileTheClockRunsAndTravelsInABundle) {
  startOverCone(5000, -60);
  EXPECT_FALSE(part<QAction>("Mute").isVisible());
  addHum();
  part<QAction>("Play").trigger();
  waitToHear(0.25F);
  part<QSlider>("volume").setValue(50);
  waitToHear(0.0625F);
  part<QAction>("Mute").trigger();
  waitToHear(0);
  part<QAction>("Mute").trigger();
  waitToHear(0.0625F);
  part<QAction>("Play").trigger();
  waitToHear(0);

  const std::filesystem::path bundle = folder_ / "hum.tellurionz";
  part<QAction>("Save as Bundle").trigger();
  chooseFile(bundle);
  answer("With Maps");
  waitForFile();
  remove(hum_);
  drop(bundle.string());
  waitForFile();
  answer("Don't Save");
  settle();
  EXPECT_EQ(window_->panels().file.name(), "hum");

  window_->plan().add({std::make_shared<const scene::Item>(scene::Item{.id = scene::newId()})},
                      "Add");
  window_->panels().file.save();
  waitForFile();
  EXPECT_EQ(bannerText(), "");
  const scene::Scene saved = valueOf(readSceneFile(bundle));
  EXPECT_EQ(countItems(saved), 2);
  EXPECT_TRUE(saved.layers.at(0).map.ends_with("maps/1.pack"));
  EXPECT_TRUE(audio::readClip(saved.layers.at(1).items->at(0)->node->sound->file, false));
}

}  // namespace
}  // namespace tellurion::viewer
