#include "live/transport/host_port.h"

#include "base/text.h"
#include "live/transport/enet_host.h"

namespace tellurion::live {

std::string HostPort::text() const {
  return fmt::format("{}.{}.{}.{}:{}", host >> 24, host >> 16 & 255, host >> 8 & 255, host & 255,
                     port);
}

Result<HostPort> resolveHostPort(std::string_view text, std::uint16_t defaultPort) {
  text = trimmed(text);
  const std::size_t colon = text.find(':');
  const std::string name = lowerCase(text.substr(0, colon));
  const auto port = colon == std::string_view::npos
                        ? defaultPort
                        : numberIn<std::uint16_t>(text.substr(colon + 1));
  if (name.empty() || !port) {
    return fail(
        ErrorKind::kUsage,
        "\"{}\" is not an address. Give a name or an IPv4 address, and then a port if it is "
        "not {}, as in 192.168.1.5:4800.",
        text, kDefaultPort);
  }
  if (name == "localhost") return HostPort{.port = *port};
  ENetAddress address{0, *port};
  if (enet_address_set_host_ip(&address, name.c_str()) != 0 &&
      enet_address_set_host(&address, name.c_str()) != 0) {
    return fail(ErrorKind::kMissing, "{}: no such host is known. Check it, or give its address.",
                name);
  }
  return hostPortOf(address);
}

}  // namespace tellurion::live
