// Numbers and text as bytes, for messages and files. Fixed widths are little-endian.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <string_view>

#include "base/files.h"

namespace tellurion {

inline ByteSpan bytesIn(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}
inline std::string_view textIn(ByteSpan bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

class WireWriter {
 public:
  WireWriter() = default;
  // It starts with that byte.
  template <class Kind>
  requires std::is_enum_v<Kind>
  explicit WireWriter(Kind kind) : bytes{static_cast<std::uint8_t>(kind)} {}

  WireWriter& fixed(std::uint64_t value, int width) {
    for (int i = 0; i < width; ++i) bytes.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
    return *this;
  }
  // Seven bits a byte, the lowest first.
  WireWriter& count(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<std::uint8_t>(value | 0x80));
    return fixed(value, 1);
  }
  // The sign is the lowest bit.
  WireWriter& integer(std::int64_t value) {
    return count(static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
  }
  WireWriter& single(double value) {
    return fixed(std::bit_cast<std::uint32_t>(static_cast<float>(value)), 4);
  }
  WireWriter& real(double value) { return fixed(std::bit_cast<std::uint64_t>(value), 8); }
  WireWriter& raw(ByteSpan more) {
    bytes.resize(bytes.size() + more.size());
    std::ranges::copy_backward(more, bytes.end());
    return *this;
  }
  WireWriter& text(std::string_view value) { return count(value.size()).raw(bytesIn(value)); }

  Bytes bytes;
};

// Past the end, or at a number that is not finite, it gives zeros and stays failed. So a message is
// read whole, and checked once.
class WireReader {
 public:
  explicit WireReader(ByteSpan bytes) : rest_(bytes) {}

  bool ok() const { return ok_; }
  bool more() const { return ok_ && !rest_.empty(); }
  std::size_t left() const { return rest_.size(); }
  void expect(bool condition) { ok_ = ok_ && condition; }

  ByteSpan raw(std::size_t size) {
    expect(size <= rest_.size());
    if (!ok_) return {};
    const ByteSpan taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }
  template <std::size_t Size>
  void fill(std::array<std::uint8_t, Size>& array) {
    array = {};
    std::ranges::copy(raw(Size), array.begin());
  }
  std::uint64_t fixed(int width) {
    std::uint64_t value = 0;
    int shift = -8;
    for (const std::uint8_t byte : raw(width)) value |= std::uint64_t{byte} << (shift += 8);
    return value;
  }
  template <class Kind>
  Kind kind() {
    return static_cast<Kind>(fixed(1));
  }
  std::uint64_t count() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const std::uint64_t byte = fixed(1);
      value |= (byte & 0x7F) << shift;
      if (byte < 0x80) return value;
    }
    ok_ = false;
    return 0;
  }
  std::int64_t integer() {
    const std::uint64_t value = count();
    return static_cast<std::int64_t>(value >> 1 ^ (0 - (value & 1)));
  }
  double single() { return finite(std::bit_cast<float>(static_cast<std::uint32_t>(fixed(4)))); }
  double real() { return finite(std::bit_cast<double>(fixed(8))); }
  std::string_view text() { return textIn(raw(count())); }

 private:
  double finite(double value) {
    expect(std::isfinite(value));
    return ok_ ? value : 0;
  }

  ByteSpan rest_;
  bool ok_ = true;
};

}  // namespace tellurion
