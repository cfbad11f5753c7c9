// Times Cursor-on-Target: decoding into a tracker, and a relay's fan-out on loopback.
#include <fmt/core.h>

#include <algorithm>
#include <list>

#include "base/system.h"
#include "base/text.h"
#include "feeds/tracker.h"
#include "live/cot/certificates.h"
#include "live/cot/connection_package.h"
#include "live/cot/relay.h"
#include "live/cot/test_phone.h"

namespace tellurion::live {
namespace {

namespace cot = feeds::cot;

void timeDecoding(const char* name, cot::Wire wire) {
  constexpr int kThings = 10'000, kRounds = 10;
  constexpr std::size_t kPiece = 16384;
  std::string bytes;
  for (int round = 0; round < kRounds; ++round) {
    for (int i = 0; i < kThings; ++i) {
      cot::TestEvent event = contactEvent(std::to_string(i));
      event.point = fmt::format("lat='{}' lon='{}' hae='512.3' ce='4.9' le='9999999.0'",
                                47 + i / 7e4, 11 + round / 3e4);
      bytes += framed(event.xml(), wire);
    }
  }
  const auto decoder = feeds::cotDecoder();
  feeds::Tracker tracker;
  std::vector<feeds::Report> reports;
  std::size_t changed = 0;
  const Milliseconds start = threadCpuTime();
  for (std::size_t at = 0; at < bytes.size(); at += kPiece, reports.clear()) {
    decoder->feed(std::string_view(bytes).substr(at, kPiece), {}, reports);
    for (const feeds::Report& report : reports) tracker.apply(report);
    changed += tracker.takeChanges().items.size();
  }
  fmt::print("{:<9} {} events of {} bytes parsed and applied: {:.0f} a second of CPU time\n", name,
             changed, bytes.size() / changed,
             static_cast<double>(changed) / (threadCpuTime() - start).count() * 1000);
}

// Each client reports once a second, evenly spread. Half of them use protobuf.
bool timeRelay(int clients, int seconds, const std::filesystem::path& certificates) {
  const auto relay =
      CotRelay::open({.address = HostPort{.port = 0}, .certificates = certificates}).value();
  relay->start({});
  std::unique_ptr<TlsContext> tls;
  if (!certificates.empty()) {
    const TakConnection connection = readConnectionPackage(certificates / "bench.zip").value();
    tls = Tls::load()
              .value()
              ->context(CertificateUse::kClient, connection.identity, connection.authority)
              .value();
  }
  std::list<TestPhone> owned;
  std::vector<TestPhone*> phones;
  std::vector<pollfd> wanted;
  for (int i = 0; i < clients; ++i) {
    TestPhone& phone = owned.emplace_back(relay->address()->port, tls.get());
    phones.push_back(&phone);
    wanted.push_back({phone.descriptor(), POLLIN, 0});
    phone.next();
    if (i % 2 == 0) continue;
    phone.send(cot::TestEvent{.type = "t-x-takp-q",
                              .detail = "<TakControl><TakRequest version='1'/></TakControl>"}
                   .xml());
    phone.next();
  }
  poll(nullptr, 0, 600);
  const double cpuBefore = relay->status().cpuSeconds;

  const std::int64_t total = std::int64_t{clients} * seconds, expected = total * (clients - 1);
  std::int64_t sent = 0, received = 0;
  std::vector<double> delays;
  const Instant start = steadyNow();
  const auto elapsed = [&] { return Milliseconds(steadyNow() - start).count() / 1000; };
  while (received < expected && elapsed() < seconds + 10) {
    for (; sent < total && static_cast<double>(sent) < elapsed() * clients; ++sent) {
      const std::int64_t i = sent % clients;
      phones[i]->send(framed(contactEvent(std::to_string(i)).xml(),
                             i % 2 == 0 ? cot::Wire::kXml : cot::Wire::kStream));
    }
    poll(wanted.data(), wanted.size(), 2);
    for (int i = 0; i < clients; ++i) {
      if (wanted[i].revents == 0 || !phones[i]->read()) continue;
      while (const auto frame = phones[i]->splitter.next()) {
        if (++received % 17 != 0) continue;
        const scene::Time stated = cot::eventIn(*frame, {}).value().report->time;
        delays.push_back(Milliseconds(std::chrono::system_clock::now() - stated).count());
      }
    }
  }
  const double wall = elapsed();
  relay->stop();
  std::ranges::sort(delays);
  fmt::print(
      "{:<9} {} clients: {} of {} delivered, median {:.0f} ms, 99% in {:.0f} ms, on {:.1f}% of a "
      "core\n",
      tls ? "TLS" : "TCP", clients, received, expected, delays.at(delays.size() / 2),
      delays.at(delays.size() * 99 / 100), 100 * (relay->status().cpuSeconds - cpuBefore) / wall);
  return received == expected;
}

}  // namespace
}  // namespace tellurion::live

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
  using namespace tellurion;
  const int clients = count == 4 ? numberIn<int>(words[2]).value_or(0) : 0;
  const int seconds = count == 4 ? numberIn<int>(words[3]).value_or(0) : 0;
  if (clients < 10 || clients > 500 || seconds < 1) {
    fmt::print(stderr,
               "Usage: tellurion-bench-cot EMPTY_FOLDER CLIENTS SECONDS, with 10 to 500 clients\n");
    return 2;
  }
  live::timeDecoding("XML", feeds::cot::Wire::kXml);
  live::timeDecoding("Protobuf", feeds::cot::Wire::kStream);
  live::makeCertificates({.folder = words[1], .hosts = {"127.0.0.1"}, .phones = {"bench"}}).value();
  return live::timeRelay(clients, seconds, {}) && live::timeRelay(clients, seconds, words[1]) ? 0
                                                                                              : 1;
}
