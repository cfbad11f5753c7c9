// Where one Cursor-on-Target message ends and the next begins.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tellurion::feeds::cot {

enum class Wire : std::uint8_t {
  kXml,
  kStream,  // TAK protocol 1 over TCP: 0xBF, the length, the protobuf.
  kMesh,    // The same in a datagram: 0xBF, 1, 0xBF, the protobuf.
};

// An <event> element, as it is sent. Empty if it is not well formed.
std::string framed(std::string_view eventXml, Wire wire);
void appendXmlFrame(std::string_view eventXml, std::string& bytes);

struct Frame {
  enum class Kind : std::uint8_t { kXml, kProtobuf, kMalformed };
  Kind kind;
  std::string_view bytes;  // Until the next call of Splitter::feed.
};

// It tells the three forms apart by itself, and holds at most kMaxMessageBytes besides one feed.
class Splitter {
 public:
  void feed(std::string_view bytes);
  // Call it until it gives nothing. With `atEnd`, what has been fed ends a message.
  std::optional<Frame> next(bool atEnd = false);

 private:
  enum class Inside : std::uint8_t { kGap, kTag, kComment, kEvent, kLongEvent, kMesh };

  std::string_view rest() const { return std::string_view(buffer_).substr(start_); }
  Frame take(Frame::Kind kind, std::size_t bytes);
  // These give nothing and stay `inside_` if they need more bytes.
  std::optional<Frame> crossGap();
  std::optional<Frame> endEvent();
  std::optional<Frame> endMesh();

  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t scanned_ = 0;     // From `start_`: the message does not end before it.
  std::uint64_t unwanted_ = 0;  // What is still to come of a protobuf that is too long.
  Inside inside_ = Inside::kGap;
  bool inGarbage_ = false;  // A run of it counts once.
};

}  // namespace tellurion::feeds::cot
