#pragma once

#include "live/cot/hub.h"
#include "live/cot/tls.h"

namespace tellurion::live {

// A peer that the relay itself sends to.
struct CotDestination {
  std::string text;  // As the user wrote it.
  std::string host;
  std::uint16_t port = 0;
  CotHub::Role role = CotHub::Role::kListener;
  bool isUdp = false;
  feeds::cot::Wire wire = feeds::cot::Wire::kXml;
  std::shared_ptr<TlsContext> tls;
};

// Of the options' outputs and servers. No name is looked up yet.
[[nodiscard]] Result<std::vector<CotDestination>> destinationsOf(const CotOptions& options);

}  // namespace tellurion::live
