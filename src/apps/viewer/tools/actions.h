#pragma once

#include <QAction>

#include "apps/viewer/background.h"

namespace tellurion::viewer {

// Its object's name is its text without marks. Its shortcuts do nothing while the user types in a
// field.
QAction* makeAction(QObject* owner, const QString& text, std::string_view iconName,
                    const QList<QKeySequence>& keys, const Task& task);

QAction* makeSeparator(QObject* owner);

}  // namespace tellurion::viewer
