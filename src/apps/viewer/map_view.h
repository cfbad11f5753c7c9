#pragma once

#include <QTimer>
#include <QWidget>

#include "apps/viewer/globe_window.h"
#include "apps/viewer/instruments.h"
#include "navigation/navigator.h"

namespace tellurion::viewer {

// The globe as a widget. It draws only while something changes. Pixels are the display's own.
class MapView : public QWidget {
 public:
  MapView(Graphics& graphics, const World& world, const Camera& camera, Picture picture);

  void setWorld(const World& world);
  // The same on the camera's body.
  const World& world() const { return here_; }
  // Where Aids::placeNames finds them. May be null.
  void setPlaces(std::shared_ptr<const Gazetteer> places);

  const Navigator& navigator() const { return navigator_; }
  // For changing the camera: a frame follows.
  Navigator& navigate();

  const Picture& picture() const { return picture_; }
  // For changing the picture or the annotation: a frame follows.
  Picture& restyle();
  // The picture with its compass and scale bar, and without the marks of editing.
  Picture stillPicture();

  // Names work in progress on the loading indicator. Empty for none.
  void setActivity(const QString& activity);

  // The centre of the pixel at one of the widget's points.
  glm::dvec2 pixelAt(QPointF point) const;
  QPoint screenPointOf(glm::dvec2 pixel) const;

  const Instruments& instruments() const { return instruments_; }
  const FrameReport& lastFrame() const { return lastFrame_; }
  int framesDrawn() const { return framesDrawn_; }
  // The last frame was complete, and nothing has changed since.
  bool settled() const { return failed_ || (lastFrame_.complete && !changed_); }
  std::string deviceName() const { return window_->deviceName(); }

  // Drawn beneath the instruments, and left out of saved pictures.
  std::function<Overlay()> annotation = [] { return Overlay{}; };

  std::function<std::vector<Overlay>()> cards = [] { return std::vector<Overlay>(); };  // Likewise.

  // Likewise. It has no image for none.
  void setMarquee(Overlay marquee);

  // Brings what is animated up to date, and says whether another frame must follow.
  std::function<bool()> animate = [] { return false; };

  Task onFrame = [] {};
  // Hears of items that cannot be drawn as they ask. Set it before the first frame.
  void setWarningSink(WarningSink warn) { window_->warn = std::move(warn); }
  // Drawing has failed. Under the Sun it goes on with hillshade; otherwise it stops for good.
  std::function<void(const Error&)> onFailure = [](const Error&) {};

 private:
  void requestFrame();
  void drawFrame();
  Picture pictureWith(const QString& activity);
  void restage();

  World given_, here_;
  std::shared_ptr<const astro::SolarSystem> system_;  // Null if it cannot be read.
  Navigator navigator_;
  Picture picture_;
  Overlay marquee_;
  Instruments instruments_;
  GlobeWindow* window_;  // Owned by its container.
  QString activity_;
  Instant lastAdvance_;
  QTimer patience_;  // Runs from the first incomplete frame until the indicator shows.
  bool loading_ = false;
  FrameReport lastFrame_;
  std::shared_ptr<const Surface> site_;  // Its ground and its models.
  std::string siteBody_;
  int framesDrawn_ = 0;
  bool changed_ = true;
  bool failed_ = false;
};

}  // namespace tellurion::viewer
