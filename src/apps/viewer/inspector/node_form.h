#pragma once

#include <QMenu>
#include <QPushButton>
#include <QToolButton>
#include "apps/viewer/inspector/fields.h"
#include "apps/viewer/inspector/property.h"
#include "apps/viewer/map_view.h"
#include "apps/viewer/plan.h"
#include "scene/fields.h"

namespace tellurion::viewer {

inline constexpr int kLabelWidth = 80;  // Of every row of the inspector.

// The inspector's rows for nodes: one for each field under "node.", with its keyframe button. A
// field is named by its path, and its button by "keyframe " and that.
class NodeForm : public QWidget {
 public:
  // Changes the shown items, as one step whose title it is given the start of.
  using Changer = std::function<Result<>(const QString&, const ItemChange&)>;
  NodeForm(const Plan& plan, const MapView& map, Changer change, Task onLeave);

  // The items have their keyframes applied.
  void present(const std::vector<scene::ItemPtr>& items, bool locked);
  // Enters what is typed. Gives the first refusal.
  Result<> finishTyping();

 private:
  struct Row {
    const scene::Field* property;
    QWidget *widget, *heading;
    Field* field;
    QToolButton* key;
  };

  void build();
  QWidget* makeHeading(const std::string& part);
  Row makeRow(const scene::Field& property, QWidget* heading);
  Field* makeField(const scene::Field& property);
  void fillAddMenu(QMenu& menu);
  scene::Seconds now() const { return plan_.time() - plan_.scene()->settings.epoch; }
  Result<> edit(const QString& title, const ItemChange& change);
  Result<> enter(const scene::Field& property, const std::string& text);
  void toggleKeyframe(const scene::Field& property);
  void report(const Result<>& outcome) const;

  const Plan& plan_;
  const MapView& map_;
  Changer change_;
  Task onLeave_;
  std::vector<scene::ItemPtr> items_;
  std::vector<Row> rows_;  // Made for the first node.
  QPushButton* add_;
  QIcon steady_, offKeyframe_, onKeyframe_;
};

}  // namespace tellurion::viewer
