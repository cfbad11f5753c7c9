#include "io/rasters/dataset_pool.h"

#include <gdal_pam.h>

#include <algorithm>

#include "io/rasters/gdal_setup.h"

namespace tellurion {
namespace {

constexpr std::size_t kMaxIdleHandles = 64;

}  // namespace

void DatasetPool::Close::operator()(GDALDataset* dataset) const {
  // Otherwise GDAL may save what it has learnt in an .aux.xml beside the file.
  if (auto* saving = dynamic_cast<GDALPamDataset*>(dataset)) {
    saving->SetPamFlags(saving->GetPamFlags() | GPF_NOSAVE);
  }
  GDALClose(dataset);
}

DatasetPool::Lease DatasetPool::lease(const std::string& path) {
  GDALDataset* dataset = takeIdle(path);
  const NetworkPermit permit(service_ ? &*service_ : nullptr);
  if (dataset == nullptr) dataset = GDALDataset::Open(path.c_str(), GDAL_OF_RASTER);
  return {dataset, [this, path](GDALDataset* used) { giveBack(path, used); }};
}

GDALDataset* DatasetPool::takeIdle(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const auto found =
      std::find_if(idle_.begin(), idle_.end(), [&](const Idle& idle) { return idle.path == path; });
  if (found == idle_.end()) return nullptr;
  GDALDataset* dataset = found->dataset.release();
  idle_.erase(found);
  return dataset;
}

void DatasetPool::giveBack(const std::string& path, GDALDataset* dataset) {
  std::list<Idle> surplus;  // Closed after the lock is released.
  const std::lock_guard lock(mutex_);
  idle_.push_front({path, std::unique_ptr<GDALDataset, Close>(dataset)});
  if (idle_.size() > kMaxIdleHandles) surplus.splice(surplus.end(), idle_, std::prev(idle_.end()));
}

}  // namespace tellurion
