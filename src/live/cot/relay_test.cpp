#include "live/cot/relay.h"

#include <gmock/gmock.h>

#include <future>
#include <list>

#include "io/tables/text_file.h"
#include "io/zip_archive.h"
#include "live/cot/attachment.h"
#include "live/cot/certificates.h"
#include "live/cot/connection_package.h"
#include "live/cot/test_phone.h"
#include "testing/support.h"

namespace tellurion::live {
namespace {

namespace fs = std::filesystem;
namespace cot = feeds::cot;
using testing::HasSubstr;

constexpr HostPort kAnyPort{.port = 0};

std::unique_ptr<CotRelay> started(CotOptions options) {
  auto relay = valueOf(CotRelay::open(std::move(options)));
  relay->start({});
  return relay;
}

// After the server's offer, by which it has been let in.
TestPhone& joined(std::list<TestPhone>& phones, const CotRelay& relay, TlsContext* tls = nullptr) {
  TestPhone& phone = phones.emplace_back(relay.address()->port, tls);
  EXPECT_EQ(phone.next().value().type, "t-x-takp-v");
  return phone;
}

std::unique_ptr<TlsContext> contextOf(const fs::path& package) {
  const TakConnection connection = valueOf(readConnectionPackage(package));
  return valueOf(valueOf(Tls::load())
                     ->context(CertificateUse::kClient, connection.identity, connection.authority));
}

TEST(CotRelay, Relays200ClientsWithoutLoss) {
  constexpr int kClients = 200, kRounds = 3;
  const auto relay = started({.address = kAnyPort});
  std::list<TestPhone> phones;
  for (int i = 0; i < kClients; ++i) {
    TestPhone& phone = joined(phones, *relay);
    if (i % 2 == 0) continue;
    phone.send(cot::TestEvent{.type = "t-x-takp-q",
                              .detail = "<TakControl><TakRequest version='1'/></TakControl>"}
                   .xml());
    ASSERT_EQ(phone.next().value().type, "t-x-takp-r");
  }
  for (int round = 0; round < kRounds; ++round) {
    int i = 0;
    for (TestPhone& phone : phones) {
      cot::TestEvent event = contactEvent(std::to_string(i));
      event.point = fmt::format("lat='{}' lon='{}'", round + 1, i / 2.0);
      phone.send(framed(event.xml(), i++ % 2 == 0 ? cot::Wire::kXml : cot::Wire::kStream));
    }
  }
  int own = 0;
  for (TestPhone& phone : phones) {
    std::vector<int> rounds(kClients);
    for (int n = 0; n < (kClients - 1) * kRounds; ++n) {
      const cot::Frame frame = phone.nextFrame().value();
      ASSERT_EQ(frame.kind, own % 2 == 0 ? cot::Frame::Kind::kXml : cot::Frame::Kind::kProtobuf);
      const LatLon place = cot::eventIn(frame, {}).value().report->position->place;
      ASSERT_EQ(place.lat.degrees, ++rounds.at(static_cast<std::size_t>(place.lon.degrees * 2)));
    }
    ASSERT_EQ(rounds[own++], 0);
  }
  relay->stop();
  EXPECT_EQ(relay->status().dropped, 0U);
  EXPECT_EQ(relay->status().sent, std::size_t{kClients} * (kClients - 1) * kRounds);
}

TEST(CotRelay, BadClientsLeaveOthersServed) {
  const auto relay = started({.address = kAnyPort});
  std::list<TestPhone> phones;
  TestPhone &sender = joined(phones, *relay), &reader = joined(phones, *relay),
            &rude = joined(phones, *relay);
  TestPhone& browser = joined(phones, *relay);
  browser.send("POST / HTTP/1.1\r\n\r\n" + contactEvent("page").xml());
  EXPECT_FALSE(browser.next());
  rude.send(fmt::format("nonsense<event >{:x>{}}</event>{}", "", feeds::kMaxMessageBytes,
                        contactEvent("rude").xml()));
  EXPECT_EQ(reader.next().value().contact, "rude");
  // Far more than the sockets of the one that never reads can hold.
  for (int i = 0; i < 40; ++i) {
    const std::string uid = std::to_string(i);
    sender.send(
        cot::TestEvent{.uid = uid, .detail = fmt::format("<remarks>{:x>400000}</remarks>", "")}
            .xml());
    ASSERT_EQ(reader.next().value().uid, uid);
  }
  relay->stop();
  EXPECT_EQ(relay->status().received.malformed, 2U);
}

TEST(CotRelay, ExchangesWithTheServer) {
  const auto item =
      std::make_shared<const scene::Item>(scene::Item{.id = scene::newId(), .name = "Base"});
  const scene::Layer layer{.id = scene::newId(),
                           .items = std::make_shared<const std::vector<scene::ItemPtr>>(1, item)};
  std::promise<std::string> heard;
  std::future<std::string> name = heard.get_future();
  const auto relay = valueOf(CotRelay::open({.address = kAnyPort}));
  const auto server = valueOf(Server::start({.layers = {layer}}, {.address = kAnyPort}));
  server->addTap(
      {.reported = [&](std::span<const feeds::Report> reports, const void* source, scene::Time) {
        if (source == relay.get() && reports[0].name) heard.set_value(*reports[0].name);
      }});
  const CotAttachment attachment(*relay, *server);
  std::list<TestPhone> phones;
  TestPhone& phone = joined(phones, *relay);
  EXPECT_EQ(phone.next().value().report->name, "Base");
  phone.send(contactEvent("a").xml());
  EXPECT_EQ(name.get(), "a");
  server->report({{.uid = "icao:A1B2C3",
                   .time = std::chrono::system_clock::now(),
                   .position = scene::Position{latLon(52, 4), {3200.4, Datum::kEllipsoid}},
                   .aloft = true}});
  const cot::Event aircraft = phone.next().value();
  EXPECT_EQ(aircraft.type, "a-n-A-C");
  EXPECT_EQ(aircraft.report->position->height.metres, 3200.4);
}

TEST(CotRelay, SendsDatagrams) {
  const int listener = socket(AF_INET, SOCK_DGRAM, 0);
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(listener, reinterpret_cast<sockaddr*>(&address), size), 0);
  getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size);
  const auto relay =
      started({.outputs = {fmt::format("udp+tak://127.0.0.1:{}", ntohs(address.sin_port))}});
  relay->publish(cot::decodeAll(contactEvent("a").xml()).reports);
  std::string datagram(2000, '\0');
  datagram.resize(recv(listener, datagram.data(), datagram.size(), 0));
  close(listener);
  EXPECT_TRUE(datagram.starts_with("\xBF\x01\xBF"));
  EXPECT_EQ(cot::decodeAll(datagram).reports.at(0).name, "a");
  EXPECT_THAT(errorOf(CotRelay::open({.outputs = {"127.0.0.1:1"}})).message,
              HasSubstr("udp://HOST:PORT"));
}

TEST(CotRelay, NeedsCertificatesBeyondLoopback) {
  const TemporaryFolder folder;
  setenv("XDG_CONFIG_HOME", folder.path().c_str(), 1);  // NOLINT(concurrency-mt-unsafe)
  // It is refused before any socket is opened.
  EXPECT_THAT(errorOf(CotRelay::open({.address = HostPort{0, 0}})).message,
              HasSubstr("tellurion certificates"));
}

TEST(CotCertificates, AddAndRevokePhonesAndKeepTheAuthority) {
  const TemporaryFolder folder;
  CertificateRequest request{
      .folder = folder / "keys", .hosts = {"127.0.0.1"}, .port = 18089, .phones = {"a"}};
  EXPECT_TRUE(valueOf(makeCertificates(request)).isAuthorityNew);
  const TakConnection first = valueOf(readConnectionPackage(request.folder / "a.zip"));
  EXPECT_EQ(first.port, 18089);

  const CertificateReport second =
      valueOf(makeCertificates({.folder = request.folder, .phones = {"a", "b"}}));
  EXPECT_FALSE(second.isAuthorityNew || second.isServerNew || second.phones.at(0).isNew);
  EXPECT_EQ(valueOf(readConnectionPackage(request.folder / "a.zip")).identity, first.identity);
  const TakConnection added = valueOf(readConnectionPackage(request.folder / "b.zip"));
  EXPECT_EQ(std::tie(added.host, added.port, added.authority),
            std::tie(first.host, first.port, first.authority));
  for (const char* name : {"authority.key", "server.pem", "phones/a.pem", "a.zip"})
    EXPECT_EQ(fs::status(request.folder / name).permissions(),
              fs::perms::owner_read | fs::perms::owner_write)
        << name;
  const auto archive = valueOf(ZipReader::open(request.folder / "a.zip"));
  const std::string manifest = valueOf(archive->read("MANIFEST/manifest.xml"));
  for (const std::string& name : archive->names()) {
    EXPECT_TRUE(name.starts_with("MANIFEST") ||
                manifest.find("zipEntry=\"" + name) != std::string::npos)
        << name;
  }

  EXPECT_EQ(valueOf(makeCertificates({.folder = request.folder, .revoked = {"a"}})).phones.size(),
            1U);
  EXPECT_FALSE(fs::exists(request.folder / "a.zip"));
  EXPECT_FALSE(makeCertificates({.folder = request.folder, .revoked = {"a"}}));
  EXPECT_FALSE(makeCertificates({.folder = request.folder, .phones = {"../c"}}));
  EXPECT_FALSE(makeCertificates({.folder = request.folder, .hosts = {"a,DNS:b"}}));
  fs::remove(request.folder / "authority.key");
  EXPECT_FALSE(makeCertificates(request));
}

TEST(CotRelay, TlsLetsInOnlyItsOwnPhones) {
  const TemporaryFolder folder;
  CertificateRequest request{
      .folder = folder / "keys", .hosts = {"127.0.0.1"}, .phones = {"a", "lost"}};
  ASSERT_OK(makeCertificates(request));
  const auto relay = started({.address = kAnyPort, .certificates = request.folder});
  const std::uint16_t port = relay->address()->port;
  const auto a = contextOf(request.folder / "a.zip"), lost = contextOf(request.folder / "lost.zip");
  std::list<TestPhone> phones;
  TestPhone &first = joined(phones, *relay, a.get()), &second = joined(phones, *relay, lost.get());
  second.send(contactEvent("lost").xml());
  EXPECT_EQ(first.next().value().contact, "lost");

  const Tls* tls = valueOf(Tls::load());
  const std::string trusted = valueOf(readDocument(request.folder / "authority.pem"));
  const auto stranger = valueOf(tls->context(
      CertificateUse::kClient,
      valueOf(tls->issue(
          CertificateUse::kClient, "a", {},
          valueOf(tls->issue(CertificateUse::kAuthority, "Tellurion authority", {}, {})))),
      trusted));
  for (TlsContext* context : {stranger.get(), static_cast<TlsContext*>(nullptr)}) {
    TestPhone refused(port, context);
    refused.send(contactEvent("refused").xml());
    while (const auto frame = refused.nextFrame())
      EXPECT_EQ(frame->kind, cot::Frame::Kind::kMalformed);
    EXPECT_TRUE(refused.ended);
  }

  // A new phone of the same name does not let the lost one back in.
  request.revoked = {"lost"};
  request.port = port;
  ASSERT_OK(makeCertificates(request));
  EXPECT_EQ(first.next().value().report->kind, feeds::Report::Kind::kExpire);
  EXPECT_FALSE(second.next());
  EXPECT_FALSE(TestPhone(port, lost.get()).next());

  // Another server joins with the new package, and the two exchange their pictures.
  const auto other = started({.address = kAnyPort, .servers = {request.folder / "lost.zip"}});
  TestPhone& far = joined(phones, *other);
  far.send(contactEvent("far").xml());
  EXPECT_EQ(first.next().value().contact, "far");
  first.send(contactEvent("near").xml());
  EXPECT_EQ(far.next().value().contact, "near");
}

}  // namespace
}  // namespace tellurion::live
