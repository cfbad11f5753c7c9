#pragma once

namespace tellurion {

// Readies GDAL, once in a process: silent, bounded in memory, and cut off from the network.
void startGdal();

// Whether GDAL has tried to reach the network on this thread since the last call.
bool takeNetworkRefusal();

}  // namespace tellurion
