#pragma once

#include <QHideEvent>
#include <QLabel>
#include <QSlider>
#include <QTimer>
#include <QToolButton>

#include "apps/viewer/desk.h"
#include "engine/film/film_camera.h"

namespace tellurion::viewer {

// The scene's time at the start of its film, unless the first shot states one.
scene::Time openingOf(const scene::Scene& scene);

// Plays and scrubs the plan's film on the map, with the plan's clock. The camera reads heights, so
// a worker finds it.
class FilmPlayer : public QWidget {
 public:
  explicit FilmPlayer(const Desk& desk);

  void goTo(scene::Seconds at);
  void setPlaying(bool playing);
  bool idle() const { return !asking_; }

  // As Timeline::onRun.
  std::function<void(double rate)> onRun = [](double) {};

 private:
  // Only the worker uses it.
  struct Memory {
    std::shared_ptr<const scene::Scene> scene;
    std::shared_ptr<const LayerStack> layers;
    double exaggeration = 0;
    std::optional<FilmCamera> camera;
  };

  scene::Seconds length() const;
  void advance();
  void ask();
  void showPlace();
  void hideEvent(QHideEvent* event) override;

  Desk desk_;
  QToolButton* play_;
  QSlider* slider_ = new QSlider(Qt::Horizontal);
  QLabel* place_ = textLabel("filmPlace");
  QTimer ticker_;
  Instant lastTick_;
  scene::Seconds at_{0};
  bool asking_ = false;
  std::optional<Degrees> ownFov_;  // The map's, before the film changed it.
  Memory memory_;
  Worker worker_;
};

}  // namespace tellurion::viewer
