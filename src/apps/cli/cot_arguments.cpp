#include "apps/cli/cot_arguments.h"

#include "apps/cli/option_values.h"
#include "base/text.h"

namespace tellurion {

Result<std::uint16_t> parseCotPort(std::string_view text) {
  if (const auto port = numberIn<std::uint16_t>(text)) return *port;
  return fail(ErrorKind::kUsage, "A port is a whole number up to 65535, such as 8089.");
}

void CotArguments::declare(Options& options) {
  options.heading("TAK");
  options.value("--cot-port", "N", port_, parseCotPort,
                "Be the server of TAK clients, on this TCP port");
  options.value("--cot-certificates", "FOLDER", options_.certificates, parseText,
                "Use TLS, with what `tellurion certificates` made there");
  options.flag("--cot-plain", options_.plain, true,
               "Use no TLS beyond loopback, so that anyone can join");
  options.repeated("--cot-out", "URL", options_.outputs, parseText,
                   "Also send the picture, unencrypted, to udp://, udp+tak:// or tcp://HOST:PORT");
  options.repeated(
      "--cot-join", "SERVER", options_.servers, parseText,
      "Exchange the picture with a TAK server: its connection package, or tcp://HOST:PORT");
}

Result<> CotArguments::open(const live::ServerOptions& server) {
  if (!port_ && (options_.plain || !options_.certificates.empty()))
    return fail(ErrorKind::kUsage, "--cot-plain and --cot-certificates need --cot-port.");
  if (!isWanted()) return {};
  if (port_) options_.address = live::HostPort{server.address.host, *port_};
  options_.warn = server.warn;
  options_.announce = server.announce;
  return live::CotRelay::open(options_).map(
      [&](std::unique_ptr<live::CotRelay> opened) { relay = std::move(opened); });
}

std::string CotArguments::introduction() const {
  const live::HostPort address = relay->address().value();
  return fmt::format("TAK clients connect to {} ({}.", address.text(),
                     relay->usesTls()       ? "TLS), with their packages"
                     : address.isLoopback() ? "TCP)"
                                            : "TCP). Anyone on the network can join");
}

std::string CotArguments::statusText() const {
  if (!relay) return {};
  const live::CotStatus status = relay->status();
  return fmt::format("; TAK: {} connected, {} in, {} out, {} malformed, {} dropped", status.clients,
                     status.received.decoded + status.received.ignored, status.sent,
                     status.received.malformed, status.dropped);
}

std::vector<live::Metric> CotArguments::metrics() const {
  if (!relay) return {};
  const live::CotStatus status = relay->status();
  const auto counter = [](const char* name, auto value, const char* help) {
    return live::Metric{name, help, true, static_cast<double>(value)};
  };
  return {
      {"cot_clients", "TAK clients present", false, static_cast<double>(status.clients)},
      counter("cot_decoded", status.received.decoded, "Events received and understood"),
      counter("cot_ignored", status.received.ignored, "Events that show nothing, such as pings"),
      counter("cot_malformed", status.received.malformed, "Events skipped"),
      counter("cot_sent", status.sent, "Events"),
      counter("cot_dropped", status.dropped, "Events, for clients that fell behind"),
      counter("cot_refused", status.refused, "Connections"),
      counter("cot_cpu_seconds", status.cpuSeconds, "Processor time of the relay's thread")};
}

Json CotArguments::statusJson() const {
  const live::CotStatus status = relay->status();
  return Json::object(
      {{"address", relay->address() ? Json(relay->address()->text()) : Json()},
       {"tls", relay->usesTls()},
       {"clients", status.clients},
       {"callsigns",
        Json::arrayOf(status.callsigns, [](const std::string& each) { return Json(each); })},
       {"decoded", status.received.decoded},
       {"ignored", status.received.ignored},
       {"malformed", status.received.malformed},
       {"sent", status.sent},
       {"dropped", status.dropped},
       {"refused", status.refused},
       {"cpu_s", status.cpuSeconds}});
}

}  // namespace tellurion
