#include "apps/viewer/tools/actions.h"

#include <QApplication>
#include <QWidget>

#include "apps/viewer/icons.h"

namespace tellurion::viewer {
namespace {

// A field keeps its letters and its own editing keys from shortcuts, but not such as Ctrl+D.
class PoliteAction : public QAction {
 public:
  using QAction::QAction;

 private:
  bool event(QEvent* event) override {
    const QWidget* focus =
        event->type() == QEvent::Shortcut ? QApplication::focusWidget() : nullptr;
    for (const char* field : {"QLineEdit", "QAbstractSpinBox", "QTextEdit", "QPlainTextEdit"}) {
      if (focus && focus->inherits(field)) return true;
    }
    return QAction::event(event);
  }
};

}  // namespace

QAction* makeAction(QObject* owner, const QString& text, std::string_view iconName,
                    const QList<QKeySequence>& keys, const Task& task) {
  auto* action = new PoliteAction(text, owner);
  action->setObjectName(action->iconText());
  if (!iconName.empty()) action->setIcon(icon(iconName));
  action->setShortcuts(keys);
  QObject::connect(action, &QAction::triggered, action, task);
  return action;
}

QAction* makeSeparator(QObject* owner) {
  auto* separator = new QAction(owner);
  separator->setSeparator(true);
  return separator;
}

}  // namespace tellurion::viewer
