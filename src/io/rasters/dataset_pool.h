#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>

#include "io/remote_raster.h"

class GDALDataset;

namespace tellurion {

// A GDAL handle serves one thread at a time. The pool lends each reader its own, and keeps a
// bounded number of idle ones open.
class DatasetPool {
 public:
  using Lease = std::unique_ptr<GDALDataset, std::function<void(GDALDataset*)>>;

  // With a `service`, all of its paths are layers of that.
  explicit DatasetPool(std::optional<MapService> service = {}) : service_(std::move(service)) {}

  // Null if the file does not open.
  Lease lease(const std::string& path);

 private:
  struct Close {
    void operator()(GDALDataset* dataset) const;
  };
  struct Idle {
    std::string path;
    std::unique_ptr<GDALDataset, Close> dataset;
  };

  GDALDataset* takeIdle(const std::string& path);
  void giveBack(const std::string& path, GDALDataset* dataset);

  std::optional<MapService> service_;
  std::mutex mutex_;
  std::list<Idle> idle_;  // Most recent first.
};

}  // namespace tellurion
