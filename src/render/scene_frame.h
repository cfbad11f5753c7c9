#pragma once

#include "gpu/command_list.h"
#include "render/frame_params.h"
#include "render/picture.h"
#include "render/view_state.h"
#include "terrain/ground_index.h"

namespace tellurion {

// Depth is reversed, with no far plane, so the near plane costs no precision. It stays clear of the
// ground on any slope that a camera can stand on.
inline constexpr double kNearMetres = 0.02;

// What the passes over the scene are given.
struct SceneFrame {
  gpu::CommandList& commands;
  const Snapshot& snapshot;
  const Picture& picture;
  const GroundIndex& ground;
  ViewState& state;
  Quality quality;
  vk::DescriptorBufferInfo uniforms;  // Holds frameParams.

  // Whether the target takes light, to be tone mapped later, or else finished colours.
  bool isHdr() const { return commands.targets().colours[0].image.format == kHdrFormat; }

  static constexpr vk::Format kHdrFormat = vk::Format::eR16G16B16A16Sfloat;
};

glsl::FrameParams frameParams(const Snapshot& snapshot, const Picture& picture);

}  // namespace tellurion
