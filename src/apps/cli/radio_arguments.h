#pragma once

#include <optional>

#include "analysis/radio/radio.h"
#include "apps/cli/json.h"
#include "apps/cli/options.h"

namespace tellurion {

// --radio, and the options that override its values in whatever order they come.
class RadioArguments {
 public:
  void declare(Options& options);
  bool given() const;  // Any of them.
  Result<Radio> radio() const;

 private:
  std::optional<Radio> preset_;
  std::optional<double> megahertz_, power_, gain_, targetGain_, loss_, sensitivity_, clutter_;
  std::optional<Polarisation> polarisation_;
};

Json jsonOf(const Radio& radio);
std::string linesOf(const Radio& radio);

}  // namespace tellurion
