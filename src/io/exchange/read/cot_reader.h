// TAK's files: Cursor-on-Target events, and data packages.
#pragma once

#include "io/exchange/read/importer.h"

namespace tellurion {

// By its contents, for a .zip.
bool isDataPackage(const std::filesystem::path& file);
// By its contents, for a .xml.
bool holdsEvents(const std::filesystem::path& file);

Result<> readCot(Importer& importer);
Result<> readDataPackage(Importer& importer);

}  // namespace tellurion
