#pragma once

#include "base/result.h"

class QWindow;

namespace tellurion::viewer {

// A device is lost when its driver is reset or the machine wakes, and a surface when a screen goes.
// If `fault` may be such a loss, the native window is made anew, so that the next frame starts with
// a new surface and device. False if it is not, or if this has been tried often in the last minute.
bool renewAfter(const Error& fault, QWindow& window);

}  // namespace tellurion::viewer
