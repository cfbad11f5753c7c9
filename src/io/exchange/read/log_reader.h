// Logs of NMEA, AIS, BaseStation, gpsd and JSON lines.
#pragma once

#include "feeds/log.h"
#include "io/exchange/read/importer.h"

namespace tellurion {

// By its contents, for a file with the extension of some kind of text, or with none.
bool holdsLog(const std::filesystem::path& file);

Result<> readLog(Importer& importer);

// Takes its items.
void addTracks(Importer& importer, feeds::LogTracks& tracks);

}  // namespace tellurion
