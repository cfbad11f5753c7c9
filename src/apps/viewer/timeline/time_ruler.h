#pragma once

#include <QWidget>

#include <functional>

#include "scene/time.h"

namespace tellurion::viewer {

// A scale of time with a playhead, which the mouse and the arrow keys move.
class TimeRuler : public QWidget {
 public:
  TimeRuler();

  // `tracks` is drawn as a bar.
  void present(scene::Period range, std::optional<scene::Period> tracks, scene::Time time);

  struct Mark {
    scene::Time time;
    bool urgent = false;
  };
  void setMarks(std::vector<Mark> marks);  // In order of time.

  std::function<void(scene::Time)> onScrub;

 private:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
  void mouseMoveEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  double xOf(scene::Time time) const;

  scene::Period range_;
  std::optional<scene::Period> tracks_;
  scene::Time time_;
  std::vector<Mark> marks_;
};

// In UTC, by a pattern of QDateTime.
QString clockText(scene::Time time, const char* pattern);

}  // namespace tellurion::viewer
