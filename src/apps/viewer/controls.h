// Small widgets and actions that every panel uses, and users' text made safe for them.
#pragma once

#include <QLabel>
#include <QMenu>
#include <QToolButton>

#include "apps/viewer/background.h"

namespace tellurion::viewer {

// `name` is for the menu. Without its marks it names the action, for tooltips and tests.
QAction* addCommand(QMenu& menu, const QString& name, const QList<QKeySequence>& keys,
                    const Task& task, const char* iconName = nullptr);
// The tooltip, followed by the shortcut.
QAction* withTip(QAction* action, const QString& tip);

QToolButton* iconButton(const char* iconName, const QString& name, const Task& task);
QToolButton* iconButton(QAction* action);
QLabel* sectionLabel(const QString& text);
// It takes up the spare room of a toolbar.
QWidget* stretch();

// A menu that is made anew each time that it opens.
QMenu* addLiveMenu(QMenu& parent, const QString& name, const std::function<void(QMenu&)>& fill);

// Tooltips would take markup for HTML, and menus an ampersand for a mnemonic.
QString plainTip(const QString& text);
QString plainMenuText(QString text);

// "12,500"; "1 item", "12,500 items".
QString countText(std::size_t count);
QString countText(std::size_t count, const QString& noun);

}  // namespace tellurion::viewer
