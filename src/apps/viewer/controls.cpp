#include "apps/viewer/controls.h"

#include <QLocale>

#include "apps/viewer/icons.h"

namespace tellurion::viewer {

QAction* addCommand(QMenu& menu, const QString& name, const QList<QKeySequence>& keys,
                    const Task& task, const char* iconName) {
  QAction* action = menu.addAction(name);
  action->setIconText(action->iconText().remove("…"));
  action->setObjectName(action->iconText());
  action->setShortcuts(keys);
  if (iconName) action->setIcon(icon(iconName));
  QObject::connect(action, &QAction::triggered, action, task);
  return action;
}

QAction* withTip(QAction* action, const QString& tip) {
  const QString keys = action->shortcut().toString(QKeySequence::NativeText);
  action->setToolTip(keys.isEmpty() ? tip : tip + " (" + keys + ")");
  return action;
}

QToolButton* iconButton(const char* iconName, const QString& name, const Task& task) {
  auto* action = new QAction(icon(iconName), name);
  QObject::connect(action, &QAction::triggered, action, task);
  QToolButton* button = iconButton(action);
  button->setObjectName(name);
  action->setParent(button);
  return button;
}

QToolButton* iconButton(QAction* action) {
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  button->setAutoRaise(true);
  button->setIconSize({16, 16});
  return button;
}

QLabel* sectionLabel(const QString& text) {
  auto* label = new QLabel(text);
  label->setObjectName("section");
  return label;
}

QWidget* stretch() {
  auto* gap = new QWidget;
  gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  return gap;
}

QMenu* addLiveMenu(QMenu& parent, const QString& name, const std::function<void(QMenu&)>& fill) {
  QMenu* menu = parent.addMenu(name);
  menu->setObjectName(menu->menuAction()->iconText());
  menu->setToolTipsVisible(true);
  QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
    menu->clear();
    fill(*menu);
  });
  return menu;
}

QString plainTip(const QString& text) {
  return "<p style='white-space: pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString plainMenuText(QString text) {
  return text.replace('&', "&&").replace('\t', ' ');
}

QString countText(std::size_t count) {
  return QLocale(QLocale::English).toString(static_cast<qulonglong>(count));
}

QString countText(std::size_t count, const QString& noun) {
  return countText(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace tellurion::viewer
