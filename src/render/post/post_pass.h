#pragma once

#include <deque>

#include "render/post/glow_pass.h"
#include "render/post/metering.h"

namespace tellurion {

// Turns a frame's light into finished colours. It reads and updates ViewState::metering.
class PostPass {
 public:
  explicit PostPass(const gpu::Device& device);

  // Leaves the drawing to `output` open.
  void record(const SunFrame& frame, const LitImages& images, gpu::Targets output);

  // What the last frame was given. The list is run.
  HalfLight readLight(gpu::CommandList& commands) const;

 private:
  struct Reading {
    std::shared_ptr<const gpu::Buffer> buffer;
    glm::ivec2 size;

    HalfLight light() const;
  };
  // A Glow on the device.
  struct Bloom {
    vk::DescriptorImageInfo image;
    glm::dvec2 low, high;
  };

  Reading read(gpu::CommandList& commands, const gpu::ImageRef& image) const;
  std::optional<Bloom> meter(const SunFrame& frame, Metering& metering);
  std::optional<Bloom> upload(const SunFrame& frame, const Glow* glow);
  void develop(const SunFrame& frame, const Metering& metering, const std::optional<Bloom>& bloom,
               bool smoothed);

  const gpu::Device& device_;
  GlowPass glow_;
  gpu::Pipeline develop_, smoothEdges_;
  Attachment given_, developed_;
  gpu::ImageRef light_{};
  std::deque<Reading> readings_;  // The newest first.
  std::optional<View> lastView_;
};

}  // namespace tellurion
