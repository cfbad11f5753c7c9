#include "engine/analysis/link_job.h"

namespace tellurion {

std::optional<double> LinkReport::receivedDbm() const {
  if (!path.known) return std::nullopt;
  return radio.losslessDbm() - path.loss.total();
}

std::optional<double> LinkReport::marginDb() const {
  const auto level = receivedDbm();
  return level ? std::optional(*level - radio.sensitivityDbm) : std::nullopt;
}

Result<LinkReport> radioLink(const World& world, const LinkRequest& request,
                             const std::stop_token& stop) {
  if (const auto checked = checkRadio(request.radio); !checked) return failure(checked);
  auto sight = lineOfSight(world, request.sight, stop);
  if (!sight) return failure(sight);
  const Site& to = sight->to;
  if (to.eye < to.ground) {
    const auto placed = resolveSite(*sight->ground, request.sight.to, "The receiver");
    if (!placed) return failure(placed);
  }
  RadioPath path{.known = false};
  if (!std::isnan(to.eye.metres))
    path = radioPathAlong(sight->profile, sight->from.eye, to.eye, request.radio,
                          request.sight.refraction);
  return LinkReport{std::move(*sight), request.radio, request.sight.refraction, std::move(path)};
}

}  // namespace tellurion
