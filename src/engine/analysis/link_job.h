#pragma once

#include "analysis/radio/radio_path.h"
#include "engine/analysis/los_job.h"

namespace tellurion {

struct LinkRequest {
  LosRequest sight{.refraction = kRadioRefraction};  // From the transmitter to the receiver.
  Radio radio;
};

struct LinkReport {
  LosReport sight;  // The ends, and the direct ray over bare ground.
  Radio radio;
  double refraction;
  RadioPath path;  // It has no points if the receiver's height is unknown.

  // Nothing where the path crosses unknown ground.
  std::optional<double> receivedDbm() const;
  std::optional<double> marginDb() const;
};

// Fails as lineOfSight does, and for a receiver under the ground.
[[nodiscard]] Result<LinkReport> radioLink(const World& world, const LinkRequest& request,
                                           const std::stop_token& stop = {});

}  // namespace tellurion
