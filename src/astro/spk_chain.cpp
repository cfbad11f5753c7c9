#include "astro/spk_chain.h"

#include <cmath>

#include "astro/celestial_body.h"

namespace tellurion::astro {

double kernelSecondOf(Tt time) {
  const double anomaly = Cycle{Degrees(357.53), 0.98560028}.radiansAfter(time.days);
  return time.days * kDaySeconds + 0.001657 * std::sin(anomaly) + 0.000014 * std::sin(2 * anomaly);
}

std::vector<SpkChain::Link> SpkChain::linksUpFrom(
    int body, double second, std::span<const std::shared_ptr<const SpkKernel>> kernels) {
  constexpr std::size_t kDeepest = 16;  // Ends a circle of centres.
  std::vector<Link> links;
  while (links.size() < kDeepest) {
    Link link{};
    for (auto kernel = kernels.rbegin(); kernel != kernels.rend() && !link.segment; ++kernel) {
      link = {kernel->get(), (*kernel)->segmentFor(body, second)};
    }
    if (link.segment == nullptr) break;
    links.push_back(link);
    body = link.segment->centre;
  }
  return links;
}

std::optional<SpkChain> SpkChain::between(
    int target, int centre, double second,
    std::span<const std::shared_ptr<const SpkKernel>> kernels) {
  SpkChain chain;
  chain.second_ = second;
  chain.links_ = linksUpFrom(target, second, kernels);
  const std::vector<Link> down = linksUpFrom(centre, second, kernels);
  // They meet at their nearest common centre, which keeps the digits of what is close.
  for (std::size_t i = 0; i <= chain.links_.size(); ++i) {
    const int reached = i == 0 ? target : chain.links_[i - 1].segment->centre;
    for (std::size_t j = 0; j <= down.size(); ++j) {
      if (reached != (j == 0 ? centre : down[j - 1].segment->centre)) continue;
      chain.targets_ = i;
      chain.links_.resize(i);
      for (std::size_t k = 0; k < j; ++k) chain.links_.push_back(down[k]);
      return chain;
    }
  }
  return std::nullopt;
}

Result<State<Icrf>> SpkChain::state() const {
  State<Icrf> sum;
  for (std::size_t i = 0; i < links_.size(); ++i) {
    const Result<State<Icrf>> step = links_[i].kernel->stateOf(*links_[i].segment, second_);
    if (!step) return failure(step);
    sum = i < targets_ ? sum + *step : sum - *step;
  }
  return sum;
}

std::vector<const SpkKernel*> SpkChain::kernels() const {
  std::vector<const SpkKernel*> used;
  used.reserve(links_.size());
  for (const Link& link : links_) used.push_back(link.kernel);
  return used;
}

}  // namespace tellurion::astro
