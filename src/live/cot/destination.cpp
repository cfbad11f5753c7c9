#include "live/cot/destination.h"

#include "assets/table.h"
#include "base/text.h"
#include "live/cot/connection_package.h"

namespace tellurion::live {
namespace {

std::optional<CotDestination> destinationIn(const std::string& text) {
  std::string_view rest = text;
  const std::string scheme = lowerCase(takeField(rest, ':'));
  if (!rest.starts_with("//") || (scheme != "tcp" && scheme != "udp" && scheme != "udp+tak"))
    return std::nullopt;
  rest.remove_prefix(2);
  CotDestination destination{
      .text = text, .host = std::string(takeField(rest, ':')), .isUdp = scheme != "tcp"};
  destination.port = numberIn<std::uint16_t>(rest).value_or(0);
  if (scheme == "udp+tak") destination.wire = feeds::cot::Wire::kMesh;
  if (destination.host.empty() || destination.port == 0) return std::nullopt;
  return destination;
}

Result<CotDestination> serverIn(const std::string& text) {
  if (text.find("://") != std::string::npos) {
    if (const auto plain = destinationIn(text); plain && !plain->isUdp) return *plain;
    return fail(ErrorKind::kUsage,
                "{}: not a TAK server. Give tcp://HOST:PORT, or for TLS its connection package.",
                text);
  }
  const auto connection = readConnectionPackage(text);
  if (!connection) return failure(connection);
  auto context = Tls::load().and_then([&](const Tls* tls) {
    return tls->context(CertificateUse::kClient, connection->identity, connection->authority);
  });
  if (!context) {
    return fail(ErrorKind::kInvalid,
                "{}: its certificates cannot be used: {}. Ask for a new package.", text,
                context.error().message);
  }
  return CotDestination{
      .text = text, .host = connection->host, .port = connection->port, .tls = std::move(*context)};
}

}  // namespace

Result<std::vector<CotDestination>> destinationsOf(const CotOptions& options) {
  std::vector<CotDestination> all;
  for (const std::string& text : options.outputs) {
    const auto output = destinationIn(text);
    if (!output) {
      return fail(
          ErrorKind::kUsage,
          "{}: not an address for Cursor-on-Target. Give udp://HOST:PORT, udp+tak://HOST:PORT "
          "or tcp://HOST:PORT.",
          text);
    }
    all.push_back(*output);
  }
  for (const std::string& text : options.servers) {
    const auto server = serverIn(text);
    if (!server) return failure(server);
    all.emplace_back(*server).role = CotHub::Role::kServer;
  }
  return all;
}

}  // namespace tellurion::live
