#pragma once

#include "apps/viewer/desk.h"
#include "engine/print/print_job.h"

namespace tellurion::viewer {

// Asks for the paper, the scale and the rest, and tells what sheets they make. It returns at once.
void askPrint(const Desk& desk, const QString& title, std::function<void(PrintRequest)> then);

}  // namespace tellurion::viewer
