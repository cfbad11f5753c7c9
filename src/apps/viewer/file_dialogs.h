// Each of these opens a dialog and returns at once.
#pragma once

#include <QWidget>

#include <functional>

#include "apps/viewer/input.h"

namespace tellurion::viewer {

using InputsChosen = std::function<void(std::vector<Input>)>;
using PathChosen = std::function<void(const QString&)>;

inline constexpr const char* kPlanFilter = "Tellurion plans (*.tellurion)";
inline constexpr const char* kBundleFilter = "Tellurion bundles (*.tellurionz)";
inline constexpr const char* kRecordingFilter = "Tellurion recordings (*.tellurec)";

enum class Wanted : std::uint8_t { kAnything, kMaps, kItems, kPlaceLists, kRecordings };
void chooseFiles(QWidget* parent, const QString& title, Wanted wanted, const InputsChosen& then);
void chooseFolder(QWidget* parent, const InputsChosen& then);
void chooseScript(QWidget* parent, const QString& title, const PathChosen& then);
void choosePack(QWidget* parent, const PathChosen& then);

// One for each extension that is written, such as "Google Earth (*.kmz)".
QStringList exportFilters();

// A name without an extension gets the first one of the chosen filter. It asks before an existing
// file is replaced, unless that file will be added to.
void chooseOutput(QWidget* parent, const QString& title, const QString& name,
                  const QStringList& filters, const PathChosen& then, bool adds = false);

}  // namespace tellurion::viewer
