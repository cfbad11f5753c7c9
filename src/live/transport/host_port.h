#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/result.h"

namespace tellurion::live {

inline constexpr std::uint16_t kDefaultPort = 4747;

// Of IPv4, which is all that ENet speaks.
struct HostPort {
  std::uint32_t host = 0x7F000001;  // Its first number is in the top byte.
  std::uint16_t port = kDefaultPort;

  bool isLoopback() const { return host >> 24 == 127; }
  std::string text() const;
  bool operator==(const HostPort&) const = default;
};

// "HOST:PORT" or "HOST", where HOST is an address or a name. Only a name other than localhost is
// looked up.
[[nodiscard]] Result<HostPort> resolveHostPort(std::string_view text,
                                               std::uint16_t defaultPort = kDefaultPort);

}  // namespace tellurion::live
