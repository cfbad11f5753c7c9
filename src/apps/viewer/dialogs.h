// Each of these opens a dialog and returns at once.
#pragma once

#include <QWidget>

#include <functional>

#include "apps/viewer/input.h"

class QDialog;
class QFormLayout;

namespace tellurion::viewer {

// Open and Cancel beneath the rows that `fill` adds. This one is left for the caller to open.
QDialog* formDialog(QWidget* parent, const QString& title, const QString& about,
                    const std::function<void(QFormLayout&)>& fill);

// Asks for what the inputs' files leave out, and passes them on with those options.
void askInputOptions(QWidget* parent, std::vector<Input> inputs,
                     std::function<void(std::vector<Input>)> then);

void askUrl(QWidget* parent, std::function<void(std::vector<Input>)> then);

struct Answer {
  QString name;
  std::function<void()> task;
  bool destructive = false;
};
// Both texts are plain. The first answer that destroys nothing is the default, and Esc gives the
// last.
void ask(QWidget* parent, const QString& question, const QString& detail,
         const std::vector<Answer>& answers);

void showControls(QWidget* parent);
void showAbout(QWidget* parent, const std::string& device);

// "alps.tif", or "3 inputs".
QString shortName(std::span<const Input> inputs);

}  // namespace tellurion::viewer
