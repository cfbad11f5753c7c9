#pragma once

#include "io/exchange/write/exporter.h"

namespace tellurion {

// Events, one after another.
Result<> writeCot(Exporter& exporter);
// A TAK data package, with a file for each event.
Result<> writeDataPackage(Exporter& exporter);

}  // namespace tellurion
