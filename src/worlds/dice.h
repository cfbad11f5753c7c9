#pragma once

#include <cmath>
#include <cstdint>

namespace tellurion::worlds {

// SplitMix64. The standard library's distributions differ between its makers, and a seed must give
// the same world everywhere.
class Dice {
 public:
  // Each `purpose` has its own throws, so that adding one to a purpose changes no other.
  Dice(std::uint64_t seed, std::uint64_t purpose) : state_(seed) {
    state_ = next() + purpose * 0xD1342543DE82EF95;
  }

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }
  std::uint32_t bits() { return static_cast<std::uint32_t>(next() >> 32); }
  std::size_t below(std::size_t count) { return next() % count; }
  double between(double least, double most) {
    return least + (most - least) * static_cast<double>(next() >> 11) * 0x1p-53;
  }
  float about(float middle, float spread) {
    return middle + spread * static_cast<float>(between(-1, 1));
  }
  // Evenly in the logarithm.
  double scaleBetween(double least, double most) {
    return least * std::pow(most / least, between(0, 1));
  }
  bool chance(double share) { return between(0, 1) < share; }

 private:
  std::uint64_t state_;
};

}  // namespace tellurion::worlds
