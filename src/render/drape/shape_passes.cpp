#include "render/drape/shape_passes.h"

#include "render/drape/drape_pass.h"
#include "render/solids/raised_pass.h"
#include "render/solids/volume_pass.h"

namespace tellurion {

struct ShapePasses::Parts {
  explicit Parts(const gpu::Device& device) : volumes(device) {}

  VolumePass volumes;
  SatelliteShapes satellites;
  ShapeList shapes;
  std::span<const ShownShape* const> aloft;
  std::optional<DrapePass> drape;
  std::optional<RaisedPass> raised;
};

ShapePasses::ShapePasses(const gpu::Device& device)
    : device_(device), parts_(std::make_unique<Parts>(device)) {}

ShapePasses::~ShapePasses() = default;

void ShapePasses::prepare(const SceneFrame& frame) {
  auto& [volumes, satellites, shapes, aloft, drape, raised] = *parts_;
  satellites.update(frame.picture, isFlat(frame.snapshot));
  shapes.update(frame.picture, satellites.draped());
  if (!drape && !shapes.entries().empty()) drape.emplace(device_);
  if (drape) drape->prepare(frame, shapes);
  aloft = std::span(shapes.aloft()).first(isFlat(frame.snapshot) ? 0 : shapes.aloft().size());
  if (!raised && !(aloft.empty() && satellites.lines().empty())) raised.emplace(device_);
  volumes.prepare(frame, aloft);
}

bool ShapePasses::samplesDepth() const {
  return !parts_->volumes.empty();
}

void ShapePasses::recordDraped(const SceneFrame& frame, const TilePools& pools) {
  if (parts_->drape) parts_->drape->record(frame, pools);
}

void ShapePasses::recordAloft(const SceneFrame& frame) {
  if (parts_->raised && !isFlat(frame.snapshot))
    parts_->raised->record(frame, parts_->aloft, parts_->satellites.lines());
  parts_->volumes.record(frame);
}

}  // namespace tellurion
