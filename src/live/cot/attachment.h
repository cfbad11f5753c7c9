#pragma once

#include "live/cot/relay.h"
#include "live/server.h"

namespace tellurion::live {

// Starts a relay, and joins it to a server for as long as this lives. Both must outlast it.
class CotAttachment {
 public:
  CotAttachment(CotRelay& relay, Server& server);
  ~CotAttachment();
  CotAttachment(const CotAttachment&) = delete;
  CotAttachment& operator=(const CotAttachment&) = delete;

 private:
  CotRelay& relay_;
  Server& server_;
  std::uint64_t tap_;
};

}  // namespace tellurion::live
