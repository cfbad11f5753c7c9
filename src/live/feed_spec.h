// A feed as --feed takes it: a source, then settings after commas. docs/feeds.md lists them.
//
//   tcp://host:port  tcp://:port  tcp-listen://address:port  udp://:port  udp://group:port
//   serial:/dev/ttyUSB0,baud=38400  gpsd://  -  day.nmea,speed=10,loop
#pragma once

#include "base/result.h"
#include "feeds/formats.h"

namespace tellurion::live {

struct FeedSpec {
  enum class Source : std::uint8_t { kTcp, kTcpListener, kUdp, kSerial, kGpsd, kStdin, kFile };
  Source source = Source::kFile;
  std::string text;     // As the user wrote it.
  std::string address;  // A host, an address to listen on, a multicast group or a path.
  std::uint16_t port = 0;
  std::string interface;  // The address of the one on which to join a multicast group.
  unsigned baud = 4800;
  double speed = 1;
  bool loop = false;
  bool named = false;
  feeds::DecoderOptions decoding;
};

[[nodiscard]] Result<FeedSpec> parseFeed(const std::string& text);

}  // namespace tellurion::live
