#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "astro/spk_kernel.h"
#include "astro/time_scales.h"

namespace tellurion::astro {

// A time as kernels count it. TDB is taken from TT to within 30 µs.
double kernelSecondOf(Tt time);

// The segments that lead from one body to another, perhaps through several kernels.
class SpkChain {
 public:
  // Later kernels outrank earlier ones. They must outlast the chain.
  static std::optional<SpkChain> between(int target, int centre, double second,
                                         std::span<const std::shared_ptr<const SpkKernel>> kernels);

  [[nodiscard]] Result<State<Icrf>> state() const;
  std::vector<const SpkKernel*> kernels() const;

 private:
  struct Link {
    const SpkKernel* kernel;
    const SpkSegment* segment;
  };

  static std::vector<Link> linksUpFrom(int body, double second,
                                       std::span<const std::shared_ptr<const SpkKernel>> kernels);

  std::vector<Link> links_;  // Up from the target, and then up from the centre.
  std::size_t targets_ = 0;
  double second_ = 0;
};

}  // namespace tellurion::astro
