// The fields that only nodes need.
#pragma once

#include "apps/viewer/inspector/fields.h"

namespace tellurion::viewer {

// These open a dialog and return at once.
using FileChosen = std::function<void(const std::string&)>;
void chooseModel(QWidget* parent, const FileChosen& then);
void chooseSound(QWidget* parent, const FileChosen& then);

// It shows a file's name, and a click chooses another.
Field* makeFileField(void (*choose)(QWidget*, const FileChosen&));

// A choice among values that are listed only when it is opened.
Field* makeListField(std::function<std::vector<std::string>()> values,
                     std::function<QString(const std::string&)> nameOf);

}  // namespace tellurion::viewer
