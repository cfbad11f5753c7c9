#pragma once

#include "apps/cli/json.h"
#include "apps/cli/options.h"
#include "live/cot/relay.h"
#include "live/metrics.h"
#include "live/server.h"

namespace tellurion {

[[nodiscard]] Result<std::uint16_t> parseCotPort(std::string_view text);

// The options of `serve` that concern TAK.
class CotArguments {
 public:
  void declare(Options& options);

  bool isWanted() const { return port_ || !options_.outputs.empty() || !options_.servers.empty(); }

  // Opens the relay, if one is wanted, on the server's own host.
  [[nodiscard]] Result<> open(const live::ServerOptions& server);

  std::string introduction() const;  // Of a relay that listens.
  std::string statusText() const;    // To follow the server's. Empty without a relay.
  Json statusJson() const;
  std::vector<live::Metric> metrics() const;  // Empty without a relay.

  std::unique_ptr<live::CotRelay> relay;

 private:
  std::optional<std::uint16_t> port_;
  live::CotOptions options_;
};

}  // namespace tellurion
