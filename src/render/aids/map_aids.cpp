#include "render/aids/map_aids.h"

#include "render/contours/contour_interval.h"
#include "render/contours/contour_numbers.h"
#include "render/contours/contour_pass.h"
#include "render/grids/grid_pass.h"
#include "render/pulses/pulse_pass.h"

namespace tellurion {
namespace {

template <class Pass>
Pass& made(std::optional<Pass>& pass, const gpu::Device& device) {
  return pass ? *pass : pass.emplace(device);
}

double intervalOf(const SceneFrame& frame) {
  return frame.picture.aids.contourMetres.value_or(
      contourIntervalFor(frame.state.aidScale->pixelMetres));
}

bool hasGrid(const SceneFrame& frame) {
  return frame.picture.aids.grid != scene::GridKind::kNone;
}

}  // namespace

struct MapAids::Passes {
  std::optional<ContourPass> contours;
  std::optional<GridPass> grid;
  std::optional<PulsePass> pulses;
  ContourNumbers numbers;
};

MapAids::MapAids(const gpu::Device& device)
    : device_(device), passes_(std::make_unique<Passes>()) {}

MapAids::~MapAids() = default;

void MapAids::prepare(const SceneFrame& frame, std::vector<Caption>& captions) {
  const Picture& picture = frame.picture;
  ViewState& state = frame.state;
  if (picture.aids.contours || hasGrid(frame) || !picture.pulses.empty()) {
    state.aidScale = scaleAfter(state.aidScale, frame.snapshot, picture.pixelRatio);
  }
  state.contourMetres = picture.aids.contours ? intervalOf(frame) : 0;
  // A poster has laid out its numbers already, but a sheet leaves them to its blocks.
  if (picture.aids.contours && (!state.laidOut || frame.snapshot.view().mercator)) {
    passes_->numbers.add(frame.snapshot, state.contourMetres, picture.pixelRatio, captions);
  } else {
    passes_->numbers = {};
  }
  // A sheet has laid out its grid's labels already.
  if (hasGrid(frame) && !state.laidOut)
    made(passes_->grid, device_).addLabels(frame, *state.aidScale, captions);
}

void MapAids::recordAids(const SceneFrame& frame, const TilePools& pools) {
  if (frame.picture.aids.contours || frame.picture.aids.slope) {
    made(passes_->contours, device_).record(frame, pools, frame.state.contourMetres);
  }
  if (hasGrid(frame)) made(passes_->grid, device_).record(frame, pools, *frame.state.aidScale);
}

void MapAids::recordPulses(const SceneFrame& frame, const TilePools& pools) {
  if (frame.picture.pulses.empty()) return;
  made(passes_->pulses, device_).record(frame, pools, intervalOf(frame));
}

}  // namespace tellurion
