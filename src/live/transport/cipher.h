#pragma once

#include "live/transport/keys.h"

namespace tellurion::live {

// Each reliable lane keeps its own order, so that a large scene does not hold up the picture.
enum class Lane : std::uint8_t { kScene, kPicture, kUnreliable };
inline constexpr std::size_t kLanes = 3;

// Which of the last 64 of a rising series have been seen.
struct SeenNumbers {
  std::uint64_t latest = 0;
  std::uint64_t bits = 1;  // The lowest is `latest`. 0 counts as seen.

  bool has(std::uint64_t number) const {
    return number <= latest && latest - number < 64 && (bits >> (latest - number) & 1) != 0;
  }
  bool isFresh(std::uint64_t number) const {
    return number > latest || (latest - number < 64 && !has(number));
  }
  void add(std::uint64_t number) {
    if (number > latest) {
      bits = number - latest < 64 ? bits << (number - latest) : 0;
      latest = number;
    }
    if (latest - number < 64) bits |= std::uint64_t{1} << (latest - number);
  }
};

// ChaCha20-Poly1305, with the lane and a count as the nonce. Only an unreliable message carries its
// count. So a message that is altered, repeated, reflected or out of its order does not open.
class Cipher {
 public:
  static constexpr std::size_t kMaxOverhead = 26;

  Cipher(const Key& sending, const Key& receiving) : sending_(sending), receiving_(receiving) {}

  // `sealed` has room for kMaxOverhead more than the message. Returns how much it has taken.
  std::size_t seal(Lane lane, ByteSpan message, std::uint8_t* sealed);
  // In place.
  std::optional<ByteSpan> open(Lane lane, std::span<std::uint8_t> sealed);

  // The share of recent unreliable messages that have not come.
  double loss() const;

 private:
  Key sending_, receiving_;
  std::array<std::uint64_t, kLanes> sent_{}, received_{};
  SeenNumbers seen_;
};

}  // namespace tellurion::live
