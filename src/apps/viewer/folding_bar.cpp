#include "apps/viewer/folding_bar.h"

#include <QEvent>
#include <QLayout>

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"

namespace tellurion::viewer {
namespace {

// What a field, such as the search box, needs to be of use.
constexpr int kFieldWidth = 240;

class Folder : public QObject {
 public:
  Folder(QToolBar& bar, const QString& name)
      : QObject(&bar), bar_(bar), last_(bar.actions().constLast()) {
    for (QAction* action : bar.actions())
      action->isSeparator() ? group_.clear() : group_.append(action);
    group_.removeLast();
    auto* menu = new QMenu(name, &bar);
    menu->addActions(group_);
    list_ = menu->menuAction();
    list_->setObjectName(name);
    list_->setIcon(icon("layout-grid"));
    bar.installEventFilter(this);
  }

 private:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() != QEvent::Resize) return false;
    if (!folded_) fullWidth_ = widthNeeded();
    const bool narrow = bar_.width() < fullWidth_;
    if (std::exchange(folded_, narrow) == narrow) return false;
    const QList<QAction*> one{list_};
    for (QAction* action : narrow ? group_ : one) bar_.removeAction(action);
    bar_.insertActions(last_, narrow ? one : group_);
    if (auto* button = qobject_cast<QToolButton*>(bar_.widgetForAction(list_)))
      button->setPopupMode(QToolButton::InstantPopup);
    return false;
  }

  int widthNeeded() const {
    const QMargins margins = bar_.layout()->contentsMargins();
    int width = margins.left() + margins.right();
    for (QAction* action : bar_.actions()) {
      width += std::clamp(bar_.widgetForAction(action)->sizeHint().width(), 0, kFieldWidth) +
               bar_.layout()->spacing();
    }
    return width;
  }

  QToolBar& bar_;
  QAction *last_, *list_ = nullptr;
  QList<QAction*> group_;
  int fullWidth_ = 0;
  bool folded_ = false;
};

}  // namespace

void foldLastGroupWhenNarrow(QToolBar& bar, const QString& name) {
  new Folder(bar, name);
}

}  // namespace tellurion::viewer
