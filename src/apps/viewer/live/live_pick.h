#pragma once

#include <QStackedWidget>

#include "apps/viewer/desk.h"
#include "apps/viewer/live/entity_card.h"
#include "apps/viewer/tools/editor.h"

namespace tellurion::viewer {

// Picks a live entity of any source, shows it in the inspector's place, follows it and copies it.
class LivePick : public QObject {
 public:
  LivePick(Desk desk, Editor& editor);
  ~LivePick() override;

  // Call it after the tool has had the click.
  void click(glm::dvec2 pixel);
  // Picks it and flies to it. False if it is not there.
  bool visit(scene::Id entity);

 private:
  struct Found {
    scene::ItemPtr item;  // Null if it is not there.
    std::string source;
  };
  Found find(scene::Id entity) const;
  scene::Position positionOf(const scene::Item& item) const;
  void showPick();
  void describe();
  void follow(bool on);
  void copy();

  Desk desk_;
  Editor& editor_;
  QStackedWidget& pages_;
  QWidget* otherPage_ = nullptr;
  EntityCard* card_ = new EntityCard;
  QTimer due_;
  QString name_;
};

}  // namespace tellurion::viewer
