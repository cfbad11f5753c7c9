// Makes the lines that the tests and the benchmark decode.
#pragma once

#include <fmt/core.h>

#include <cmath>
#include <cstdint>
#include <string>

namespace tellurion::feeds {

inline std::string withChecksum(std::string_view body) {
  unsigned sum = 0;
  for (const unsigned char c : body) sum ^= c;
  return fmt::format("{}*{:02X}", body, sum);
}

// `body` starts with $ or !.
inline std::string sentence(std::string_view body) {
  return body.front() + withChecksum(body.substr(1)) + "\r\n";
}

// An AIS message, field after field.
class AisWriter {
 public:
  AisWriter(int type, int mmsi) { put(6, type).put(2, 0).put(30, mmsi); }

  AisWriter& put(int width, std::int64_t value = 0) {
    for (int bit = width - 1; bit >= 0; --bit) bits_ += bit < 63 && (value >> bit & 1) ? '1' : '0';
    return *this;
  }
  AisWriter& text(std::size_t letters, std::string_view text) {
    for (std::size_t i = 0; i < letters; ++i) put(6, i < text.size() ? text[i] % 64 : 0);
    return *this;
  }
  AisWriter& place(double lat, double lon) {
    return put(28, std::llround(lon * 600'000)).put(27, std::llround(lat * 600'000));
  }

  // Part `number` of `count`.
  std::string line(int number = 1, int count = 1, std::string_view id = "") const {
    const std::size_t fill = (6 - bits_.size() % 6) % 6;
    const std::string all = bits_ + std::string(fill, '0');
    std::string payload;
    for (std::size_t i = 0; i < all.size(); i += 6) {
      const int six = std::stoi(all.substr(i, 6), nullptr, 2);
      payload += static_cast<char>(six + (six < 40 ? 48 : 56));
    }
    const std::size_t each = (payload.size() + count - 1) / count;
    return sentence(fmt::format("!AIVDM,{},{},{},A,{},{}", count, number, id,
                                payload.substr((number - 1) * each, each),
                                number == count ? fill : 0));
  }

 private:
  std::string bits_;
};

// Speed and course are in tenths.
inline AisWriter shipAt(int mmsi, double lat, double lon, int speed = 123, int course = 456,
                        int heading = 47, int second = 60) {
  return AisWriter(1, mmsi)
      .put(4)
      .put(8, -128)
      .put(10, speed)
      .put(1)
      .place(lat, lon)
      .put(12, course)
      .put(9, heading)
      .put(6, second)
      .put(25);
}

inline AisWriter voyageOf(int mmsi, std::string_view name) {
  return AisWriter(5, mmsi)
      .put(2)
      .put(30, 9074729)
      .text(7, "PA123")
      .text(20, name)
      .put(8, 70)
      .put(9, 80)
      .put(9, 20)
      .put(6, 7)
      .put(6, 8)
      .put(4, 1)
      .put(4, 5)
      .put(5, 17)
      .put(5, 6)
      .put(6, 30)
      .put(8, 64)
      .text(20, "HULL  ")
      .put(2);
}

}  // namespace tellurion::feeds
