#pragma once

#include "io/remote_raster.h"

namespace tellurion {

// Readies GDAL, once in a process: silent, bounded in memory, and cut off from the network.
void startGdal();

// For the whole process. Bulk work keeps the cells itself, once for all its threads.
void limitBlockCache(bool bulk);

// Whether GDAL has tried to reach the network on this thread since the last call.
bool takeNetworkRefusal();

// While it lives, this thread may open WMS and WMTS datasets, unless `service` is null. Once open,
// they read from any thread.
class NetworkPermit {
 public:
  explicit NetworkPermit(const MapService* granted);
  ~NetworkPermit();
  NetworkPermit(const NetworkPermit&) = delete;
  NetworkPermit& operator=(const NetworkPermit&) = delete;

  const MapService* service;
  std::optional<Error> fault;  // Of the last request that failed.
};

}  // namespace tellurion
