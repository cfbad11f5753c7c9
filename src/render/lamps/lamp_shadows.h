#pragma once

#include "render/lamps/shadow_atlas.h"
#include "render/shadows/cascades.h"
#include "render/sun/sun_frame.h"
#include "render/terrain/ground_pipeline.h"
#include "scene/node.h"

namespace tellurion {

class ModelPass;

// Draws the lamps' shadow maps, and keeps each until its lamp, or something in its reach, moves.
class LampShadows {
 public:
  LampShadows(const gpu::Device& device, ModelPass& models);

  // With no drawing open. It publishes what lampVisibility reads.
  void prepare(const SunFrame& frame, const LampList& list);

 private:
  // All that a face's depths depend on.
  struct Drawn {
    ShadowFace face;
    Ecef origin;
    std::size_t objects, ground;  // Hashes of what is in reach.
    scene::ShadowKind casters;    // As ModelView takes it.
    bool operator==(const Drawn&) const = default;
  };

  void draw(const SunFrame& frame, const Drawn& drawn, const BoundingSphere& reach);
  void publish(const SunFrame& frame, const LampList& list);

  const gpu::Device& device_;
  ModelPass& models_;
  vk::UniqueSampler comparing_;
  GroundPipeline ground_;
  Attachment image_;
  int side_ = 0;
  ShadowAtlas atlas_;
  std::vector<Drawn> kept_, wanted_;
  std::vector<glm::mat3x4> shaderFaces_;
};

}  // namespace tellurion
