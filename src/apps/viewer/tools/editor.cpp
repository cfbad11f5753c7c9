#include "apps/viewer/tools/editor.h"

namespace tellurion::viewer {

struct Editor::Parts {
  QToolBar toolBar{"Tools"};
  QWidget optionStrip, inspector;
};

Editor::Editor(Plan& plan, MapView& map, MapInput& /*input*/) : parts_(new Parts) {
  const auto show = [&plan, &map] {
    Picture& picture = map.restyle();
    picture.scene = plan.scene();
    picture.aids = plan.scene()->settings.aids;
    picture.time = plan.time();
    picture.selection = plan.selection();
  };
  for (const auto topic : {Plan::Topic::kScene, Plan::Topic::kSelection, Plan::Topic::kTime}) {
    plan.listen(topic, &parts_->inspector, show);
  }
  show();
}

Editor::~Editor() = default;

QToolBar* Editor::toolBar() const {
  return &parts_->toolBar;
}
QWidget* Editor::optionStrip() const {
  return &parts_->optionStrip;
}
QWidget* Editor::inspector() const {
  return &parts_->inspector;
}
QList<QAction*> Editor::editActions() const {
  return {};
}
QList<QAction*> Editor::toolActions() const {
  return {};
}
void Editor::refresh() {}

}  // namespace tellurion::viewer
