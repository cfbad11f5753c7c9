// Each of these opens a dialog and returns at once.
#pragma once

#include <QWidget>

#include <functional>
#include <string>

namespace tellurion {
struct Source;
}

namespace tellurion::viewer {

// Passes on an input such as kind=desert:planet:42.
void askProceduralWorld(QWidget* parent, std::function<void(const std::string& input)> then);

// Names the server and its terms, before anything is asked of it.
void askSatelliteGroup(QWidget* parent, const Source& source,
                       std::function<void(const std::string& group)> then);

}  // namespace tellurion::viewer
