// Every socket here is on loopback, on a port that the system chose.
#include "live/feed_set.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <gmock/gmock.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <atomic>
#include <fstream>
#include <thread>

#include "feeds/live_layer.h"
#include "live/log_player.h"
#include "testing/support.h"

namespace tellurion::live {
namespace {

using feeds::Report;
using scene::Seconds;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kFix = "$GPGLL,4830.0,N,00215.0,E\r\n";

std::string lineOf(std::string_view uid, double time = 0) {
  return fmt::format(R"({{"uid":"{}","lat":1,"lon":2,"speed_mps":3,"time":{}}})", uid, 1e9 + time) +
         '\n';
}

struct TestDescriptor {
  explicit TestDescriptor(int opened) : id(opened) {}
  TestDescriptor(const TestDescriptor&) = delete;
  ~TestDescriptor() { close(id); }

  static sockaddr_in addressOf(std::uint16_t port, const char* host = "127.0.0.1") {
    return {AF_INET, htons(port), {inet_addr(host)}, {}};
  }
  std::uint16_t bindAnyPort() const {
    sockaddr_in address = addressOf(0);
    socklen_t size = sizeof address;
    EXPECT_EQ(bind(id, reinterpret_cast<sockaddr*>(&address), size), 0);
    getsockname(id, reinterpret_cast<sockaddr*>(&address), &size);
    return ntohs(address.sin_port);
  }
  void connectTo(const sockaddr_in& address) const {
    ASSERT_EQ(connect(id, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
  }
  int acceptOne() const {
    pollfd waiting{id, POLLIN, 0};
    return poll(&waiting, 1, 30'000) == 1 ? accept(id, nullptr, nullptr) : -1;
  }
  void put(std::string_view bytes) const {
    EXPECT_EQ(write(id, bytes.data(), bytes.size()), std::ssize(bytes));
  }

  int id;
};

class FeedSetTest : public testing::Test {
 protected:
  void open(const std::string& feed) {
    set = valueOf(FeedSet::open({&feed, 1}, [this] { ++wakings; }, {}));
  }
  static std::string refusal(const std::string& feed) {
    return errorOf(FeedSet::open({&feed, 1}, {}, {})).message;
  }
  FeedStatus status() const { return set->status().at(0); }

  static void waitUntil(const std::function<bool()>& done) {
    for (int i = 0; i < 6000; ++i) {
      if (done()) return;
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    throw std::runtime_error("it never happened");
  }
  std::vector<std::string> uids(std::size_t count) const {
    std::vector<std::string> all;
    waitUntil([&] {
      for (const Report& report : set->take()) all.push_back(report.uid);
      return all.size() >= count;
    });
    return all;
  }

  TemporaryFolder folder;
  std::atomic<int> wakings = 0;
  std::unique_ptr<FeedSet> set;
};

TEST_F(FeedSetTest, ListensOnLoopbackUnlessToldOtherwise) {
  EXPECT_EQ(valueOf(parseFeed("udp://:10110")).address, "127.0.0.1");
  EXPECT_EQ(valueOf(parseFeed("tcp://:10110")).address, "127.0.0.1");
  EXPECT_EQ(valueOf(parseFeed("tcp-listen://[::1]:10110")).address, "::1");
  EXPECT_EQ(valueOf(parseFeed("gpsd://")).port, 2947);
}

TEST_F(FeedSetTest, SaysWhatIsWrong) {
  EXPECT_THAT(refusal("tcp://localhost"), HasSubstr("needs a port"));
  EXPECT_THAT(refusal("udp://:70000"), HasSubstr("needs a port"));
  EXPECT_THAT(refusal("tpc://:1"), HasSubstr("is not a feed"));
  EXPECT_THAT(refusal("udp://:0,format=xml"), HasSubstr("The formats are"));
  EXPECT_THAT(refusal("udp://:0,loop"), HasSubstr("'loop' makes no sense"));
  EXPECT_THAT(refusal(folder / "none.nmea"), HasSubstr("no such file"));
  EXPECT_THAT(refusal("serial:" + (folder / "none").string()), HasSubstr("Check the device"));
  std::ofstream(folder / "a,b.txt") << "Dear diary\n";
  EXPECT_THAT(refusal((folder / "a,b.txt").string() + ",loop"), HasSubstr("holds no reports"));
  open("udp://:0");
  EXPECT_THAT(refusal(fmt::format("udp://:{}", status().port)), HasSubstr("choose another port"));
}

TEST_F(FeedSetTest, ConnectsWhenTheServerComesAndAgainWhenItDrops) {
  const TestDescriptor server(socket(AF_INET, SOCK_STREAM, 0));
  open(fmt::format("tcp://127.0.0.1:{}", server.bindAnyPort()));
  waitUntil([&] { return status().fault == "connection refused"; });
  listen(server.id, 1);
  for (const char* uid : {"first", "second"}) {
    const TestDescriptor link(server.acceptOne());
    link.put(lineOf(uid) + "{\"uid\":");
    EXPECT_THAT(uids(1), ElementsAre(uid));
    EXPECT_TRUE(status().connected);
  }
  waitUntil([&] { return status().counts.malformed == 2 && wakings == 2; });
}

TEST_F(FeedSetTest, AsksGpsdToWatch) {
  const TestDescriptor server(socket(AF_INET, SOCK_STREAM, 0));
  const std::uint16_t port = server.bindAnyPort();
  listen(server.id, 1);
  open(fmt::format("gpsd://:{},name=Van", port));
  const TestDescriptor link(server.acceptOne());
  std::string request(100, '\0');
  ASSERT_GT(read(link.id, request.data(), request.size()), 0);
  EXPECT_THAT(request, HasSubstr("?WATCH={\"enable\":true"));
  link.put("{\"class\":\"WATCH\",\"enable\":true}\r\n" + std::string(kFix));
  EXPECT_THAT(uids(1), ElementsAre("gps:Van"));
}

TEST_F(FeedSetTest, OneSendersGarbageLeavesTheOthersServed) {
  open("tcp://:0");
  const TestDescriptor bad(socket(AF_INET, SOCK_STREAM, 0)), good(socket(AF_INET, SOCK_STREAM, 0));
  bad.connectTo(TestDescriptor::addressOf(status().port));
  good.connectTo(TestDescriptor::addressOf(status().port));
  good.put(kFix.substr(0, 9));
  bad.put(std::string(feeds::kMaxMessageBytes + 9, 'x'));
  good.put(kFix.substr(9));
  EXPECT_THAT(uids(1), ElementsAre("gps:GPS"));
  bad.put('\n' + lineOf("after"));
  EXPECT_THAT(uids(1), ElementsAre("after"));
  EXPECT_EQ(status().counts.malformed, 1U);
}

TEST_F(FeedSetTest, ADatagramEndsItsLine) {
  open("udp://:0");
  const TestDescriptor sender(socket(AF_INET, SOCK_DGRAM, 0));
  sender.connectTo(TestDescriptor::addressOf(status().port));
  sender.put(kFix.substr(0, kFix.size() - 2));
  EXPECT_THAT(uids(1), ElementsAre("gps:GPS"));
}

TEST_F(FeedSetTest, JoinsAGroupOnTheLoopbackInterface) {
  open("udp://239.255.77.1:0,interface=127.0.0.1");
  const TestDescriptor sender(socket(AF_INET, SOCK_DGRAM, 0));
  const in_addr loopback{inet_addr("127.0.0.1")};
  const int hops = 0;
  ASSERT_EQ(setsockopt(sender.id, IPPROTO_IP, IP_MULTICAST_IF, &loopback, sizeof loopback), 0);
  ASSERT_EQ(setsockopt(sender.id, IPPROTO_IP, IP_MULTICAST_TTL, &hops, sizeof hops), 0);
  sender.connectTo(TestDescriptor::addressOf(status().port, "239.255.77.1"));
  sender.put(lineOf("all"));
  EXPECT_THAT(uids(1), ElementsAre("all"));
}

TEST_F(FeedSetTest, ReadsASerialPortThatIsUnpluggedAndPluggedIn) {
  for (int round = 0; round < 2; ++round) {
    const TestDescriptor terminal(posix_openpt(O_RDWR | O_NOCTTY));
    ASSERT_EQ(unlockpt(terminal.id), 0);
    std::filesystem::create_symlink(ptsname(terminal.id), folder / "gps");
    if (round == 0) open(fmt::format("serial:{},baud=38400", (folder / "gps").string()));
    waitUntil([&] { return status().connected; });
    termios settings{};
    tcgetattr(terminal.id, &settings);
    EXPECT_EQ(cfgetispeed(&settings), speed_t{B38400});
    terminal.put(kFix);
    EXPECT_THAT(uids(1), ElementsAre("gps:GPS"));
    std::filesystem::remove(folder / "gps");
    // This hangs up, and leaves the descriptor something to close.
    dup2(STDERR_FILENO, terminal.id);
    waitUntil([&] { return !status().connected; });
  }
}

TEST_F(FeedSetTest, ReadsStandardInputToItsEnd) {
  std::ofstream(folder / "in") << lineOf("a") << kFix;
  const TestDescriptor saved(dup(STDIN_FILENO)), file(::open((folder / "in").c_str(), O_RDONLY));
  dup2(file.id, STDIN_FILENO);
  open("-");
  waitUntil([&] { return status().ended; });
  dup2(saved.id, STDIN_FILENO);
  EXPECT_THAT(uids(2), ElementsAre("a", "gps:GPS"));
}

TEST_F(FeedSetTest, ASlowTakerLosesTheOldestOfASocketButNothingOfAFile) {
  constexpr std::size_t kCount = FeedSet::kMostQueued + 10;
  std::string lines;
  for (std::size_t i = 0; i < kCount; ++i) lines += lineOf(std::to_string(i));
  open("tcp://:0");
  const TestDescriptor sender(socket(AF_INET, SOCK_STREAM, 0));
  sender.connectTo(TestDescriptor::addressOf(status().port));
  sender.put(lines);
  waitUntil([&] { return status().counts.decoded == kCount; });
  EXPECT_EQ(status().dropped, 10U);
  EXPECT_EQ(uids(1).front(), "10");

  std::ofstream(folder / "log") << lines;
  open(folder / "log");
  waitUntil([&] { return status().counts.decoded >= FeedSet::kMostQueued / 2; });
  EXPECT_EQ(uids(kCount).size(), kCount);
}

TEST_F(FeedSetTest, AFileIsPlayedAtItsOwnPaceAsIfItWereNow) {
  std::ofstream(folder / "log") << lineOf("a") << lineOf("b", 20) << lineOf("c", 1e6);
  LogPlayer player =
      valueOf(LogPlayer::open(valueOf(parseFeed((folder / "log").string() + ",speed=4,loop"))));
  const scene::Time start(Seconds(2e9));
  std::vector<std::string> played;
  for (int tick = 0; tick < 24; ++tick) {
    std::vector<Report> reports;
    const scene::Time now = start + Seconds(tick / 4.0);
    player.play(now, reports);
    for (const Report& report : reports) {
      played.push_back(fmt::format("{} {}", report.uid, tick / 4.0));
      EXPECT_EQ(report.time, now);
      EXPECT_EQ(report.metresPerSecond, 12);
      EXPECT_EQ(
          feeds::reportedSpeedOf({.attributes = report.attributes, .motion = scene::Motion{12}}),
          3);
    }
  }
  EXPECT_THAT(played, ElementsAre("a 0", "b 5", "c 5.25", "a 5.5"));
}

TEST_F(FeedSetTest, APlayedEventIsRedatedForThoseItIsRelayedTo) {
  std::ofstream(folder / "log")
      << R"(<event version="2.0" uid="a" type="a-f-G" how="m-g" time='2020-01-01T00:00:00Z' )"
         R"(start="2020-01-01T00:00:00Z" stale="2020-01-01T00:01:00Z"><point lat="1" lon="2"/></event>)";
  LogPlayer player = valueOf(LogPlayer::open(valueOf(parseFeed(folder / "log"))));
  std::vector<Report> reports;
  player.play(*scene::timeIn("2030-01-01"), reports);
  EXPECT_TRUE(player.ended());
  EXPECT_THAT(*reports.at(0).event, HasSubstr("2030-01-01T00:01:00Z"));
  EXPECT_THAT(*reports.at(0).event, testing::Not(HasSubstr("2020")));
}

}  // namespace
}  // namespace tellurion::live
