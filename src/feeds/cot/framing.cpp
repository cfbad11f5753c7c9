#include "feeds/cot/framing.h"

#include <protozero/buffer_string.hpp>
#include <protozero/varint.hpp>
#include <utility>

#include <algorithm>

#include "feeds/cot/protobuf.h"
#include "feeds/decoder.h"
#include "feeds/xml_writing.h"

namespace tellurion::feeds::cot {
namespace {

constexpr char kMagic = '\xBF';
constexpr std::string_view kMeshHeader = "\xBF\x01\xBF", kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kOpening = "<event", kClosing = "</event>", kSpace = " \t\r\n";
constexpr auto kNowhere = std::string_view::npos;

bool isSpace(char c) {
  return kSpace.find(c) != kNowhere;
}

bool opensEvent(std::string_view text) {
  return text.size() > kOpening.size() && text.starts_with(kOpening) &&
         (isSpace(text[kOpening.size()]) || text[kOpening.size()] == '>');
}

// Whether more bytes could make `text` begin with `word`, or add the byte after it.
bool mayBecome(std::string_view text, std::string_view word) {
  return word.starts_with(text);
}

// Nothing if it is not all there yet. One that is too long reads as the largest number.
std::optional<std::uint64_t> takeVarint(std::string_view& bytes) {
  const std::string_view most = bytes.substr(0, protozero::max_varint_length);
  if (std::ranges::all_of(most, [](unsigned char c) { return c > 127; })) {
    if (most.size() < protozero::max_varint_length) return std::nullopt;
    return UINT64_MAX;
  }
  const char* at = bytes.data();
  const std::uint64_t value = protozero::decode_varint(&at, bytes.data() + bytes.size());
  bytes.remove_prefix(static_cast<std::size_t>(at - bytes.data()));
  return value;
}

// TakMessage's control or its event.
bool beginsMessage(char tag) {
  return tag == '\x0A' || tag == '\x12';
}

}  // namespace

void appendXmlFrame(std::string_view eventXml, std::string& bytes) {
  bytes.append(kXmlDeclaration).append(eventXml);
}

std::string framed(std::string_view eventXml, Wire wire) {
  if (wire == Wire::kXml) return std::string(kXmlDeclaration).append(eventXml);
  const std::string payload = protobufOf(eventXml);
  if (payload.empty()) return {};
  std::string bytes(wire == Wire::kMesh ? kMeshHeader : kMeshHeader.substr(0, 1));
  if (wire == Wire::kStream) protozero::add_varint_to_buffer(&bytes, payload.size());
  return bytes += payload;
}

void Splitter::feed(std::string_view bytes) {
  const auto dropped = static_cast<std::size_t>(std::min<std::uint64_t>(unwanted_, bytes.size()));
  unwanted_ -= dropped;
  buffer_.erase(0, std::exchange(start_, 0));
  buffer_ += bytes.substr(dropped);
}

Frame Splitter::take(Frame::Kind kind, std::size_t bytes) {
  const Frame frame{bytes > kMaxMessageBytes ? Frame::Kind::kMalformed : kind,
                    rest().substr(0, bytes)};
  start_ += bytes;
  scanned_ = 0;
  inside_ = Inside::kGap;
  inGarbage_ = false;
  return frame;
}

// Declarations, comments and other tags, such as a client's <auth>, are passed over.
std::optional<Frame> Splitter::crossGap() {
  for (std::string_view text = rest(); !text.empty(); text = rest()) {
    if (inside_ == Inside::kComment) {
      if (mayBecome(text, "--")) return std::nullopt;
      const bool ends = text.starts_with("-->");
      if (ends) inside_ = Inside::kGap;
      start_ += ends ? 3 : 1;
      continue;
    }
    if (mayBecome(text, kOpening) || mayBecome(text, "<!-") || mayBecome(text, "\xEF\xBB"))
      return std::nullopt;
    if (opensEvent(text)) {
      inside_ = Inside::kEvent;
      scanned_ = 1;
      return std::nullopt;
    }
    if (text.starts_with(kByteOrderMark)) {
      start_ += kByteOrderMark.size();
      continue;
    }
    if (text[0] == kMagic) {
      if (mayBecome(text, kMeshHeader)) return std::nullopt;
      if (text.starts_with(kMeshHeader) && beginsMessage(text[kMeshHeader.size()])) {
        start_ += kMeshHeader.size();
        inside_ = Inside::kMesh;
        return std::nullopt;
      }
      std::string_view payload = text.substr(1);
      const auto length = takeVarint(payload);
      if (!length || payload.empty()) return std::nullopt;
      if (*length > 0 && *length <= UINT32_MAX && beginsMessage(payload[0])) {
        if (*length <= kMaxMessageBytes && payload.size() < *length) return std::nullopt;
        start_ += text.size() - payload.size();
        if (payload.size() >= *length) return take(Frame::Kind::kProtobuf, *length);
        unwanted_ = *length - payload.size();
        return take(Frame::Kind::kMalformed, payload.size());
      }
    }
    ++start_;
    if (text[0] == '<') {
      inside_ = text.starts_with("<!--") ? Inside::kComment : Inside::kTag;
    } else if (inside_ == Inside::kTag) {
      if (text[0] == '>') inside_ = Inside::kGap;
    } else if (!isSpace(text[0]) && text[0] != '\0' && !std::exchange(inGarbage_, true)) {
      return Frame{Frame::Kind::kMalformed, {}};
    }
  }
  return std::nullopt;
}

std::optional<Frame> Splitter::endEvent() {
  const std::string_view text = rest();
  const auto kind = inside_ == Inside::kEvent ? Frame::Kind::kXml : Frame::Kind::kMalformed;
  std::size_t at = text.find('<', scanned_);
  for (; at != kNowhere && text.size() - at >= kClosing.size(); at = text.find('<', at + 1)) {
    const std::string_view tag = text.substr(at);
    if (tag.starts_with(kClosing)) return take(kind, at + kClosing.size());
    // Events do not nest, so the one in hand was cut short.
    if (opensEvent(tag)) return take(Frame::Kind::kMalformed, at);
  }
  scanned_ = std::min(at, text.size());
  if (scanned_ > kMaxMessageBytes) inside_ = Inside::kLongEvent;
  if (inside_ == Inside::kLongEvent) start_ += std::exchange(scanned_, 0);
  return std::nullopt;
}

// A datagram states no length. In a recording of several, it ends where its fields do.
std::optional<Frame> Splitter::endMesh() {
  const std::string_view text = rest();
  while (scanned_ < text.size()) {
    const auto tag = static_cast<unsigned char>(text[scanned_]);
    const bool hasLength = tag % 8 == 2;
    if (tag > 127 || (!hasLength && tag % 8 != 0)) return take(Frame::Kind::kProtobuf, scanned_);
    std::string_view after = text.substr(scanned_ + 1);
    const auto value = takeVarint(after);
    if (!value) break;
    if ((hasLength && *value > kMaxMessageBytes) || scanned_ > kMaxMessageBytes)
      return take(Frame::Kind::kMalformed, scanned_ + 1);
    scanned_ = text.size() - after.size() + (hasLength ? *value : 0);
  }
  return std::nullopt;
}

std::optional<Frame> Splitter::next(bool atEnd) {
  std::optional<Frame> frame;
  if (inside_ < Inside::kEvent) frame = crossGap();
  if (!frame && inside_ >= Inside::kEvent)
    frame = inside_ == Inside::kMesh ? endMesh() : endEvent();
  if (frame || !atEnd) return frame;

  unwanted_ = 0;
  const bool isMesh = inside_ == Inside::kMesh;
  const bool isCut = inside_ >= Inside::kEvent || (!rest().empty() && !inGarbage_);
  const Frame last = take(isMesh ? Frame::Kind::kProtobuf : Frame::Kind::kMalformed, rest().size());
  return isCut ? std::optional(last) : std::nullopt;
}

}  // namespace tellurion::feeds::cot
