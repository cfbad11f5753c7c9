#pragma once

#include <QComboBox>
#include <QLabel>
#include <QListView>

#include "feeds/recording/recording.h"

namespace tellurion::viewer {

// What a recording holds, with its edits and alerts to jump to. Others' text is never markup.
class ReplayPanel : public QWidget {
 public:
  // Each action gets a button.
  explicit ReplayPanel(const QList<QAction*>& actions);

  void present(const feeds::Recording& recording, std::vector<feeds::RecordedEvent> events);
  // Marks the last event by then.
  void showTime(scene::Time time);
  // Of those listed. Null if there is none.
  const feeds::RecordedEvent* eventAfter(scene::Time time) const;
  const feeds::RecordedEvent* eventBefore(scene::Time time) const;

  std::function<void(const feeds::RecordedEvent&)> onChosen = [](const auto&) {};

 private:
  class Model;
  void relist();

  std::vector<feeds::RecordedEvent> events_;
  Model* model_;
  QLabel *name_, *facts_, *none_;
  QComboBox* kinds_ = new QComboBox;
  QListView* list_ = new QListView;
  scene::Time time_;
  bool marking_ = false;  // The list's current row is being set by the clock, and not by the user.
};

}  // namespace tellurion::viewer
