// What the formats of one message a line have in common.
#pragma once

#include <array>

#include "base/text.h"
#include "feeds/report.h"

namespace tellurion::feeds {

enum class Outcome : std::uint8_t { kDecoded, kIgnored, kMalformed };

inline constexpr double kMetresPerSecondInKnot = 1852.0 / 3600;
inline constexpr double kMetresInFoot = 0.3048;

struct StreamClock {
  // For a line that states no time.
  scene::Time now() const { return recorded && last ? *last : received; }
  void state(scene::Time time) {
    last = time;
    if (!first) first = time;
  }

  bool recorded = false;
  scene::Time received;
  std::optional<scene::Time> first, last;
};

// The fields between commas. Those past the last are empty.
class Fields {
 public:
  explicit Fields(std::string_view line);

  std::size_t size() const { return size_; }
  std::string_view operator[](std::size_t index) const { return fields_[index]; }

  // Nothing if it is empty. Anything else but a number in the range sets `faulty`.
  std::optional<double> number(std::size_t index, double least, double most);

  bool faulty = false;

 private:
  std::array<std::string_view, 24> fields_;
  std::size_t size_ = 0;
};

// Makes the attributes of one report after another. Those with the same keys share their list.
class AttributeMaker {
 public:
  // The keys are literals. Empty text is left out, and an empty number removes the attribute.
  void text(const char* key, std::string_view value);
  void number(const char* key, std::optional<double> value);
  void flag(const char* key, bool value);

  bool empty() const { return keys_.empty(); }
  scene::Attributes take();

 private:
  void add(const char* key, std::string_view value, scene::Attributes::Kind kind);

  std::vector<const char*> keys_;
  std::string texts_;
  std::vector<std::size_t> ends_;
  std::vector<scene::Attributes::Value> values_;
  std::vector<std::pair<std::vector<const char*>, scene::Attributes::Keys>> lists_;
};

// Seconds or milliseconds since 1970, which are told apart by their size.
inline scene::Time unixTime(double number) {
  return scene::Time(scene::Seconds(number > 1e11 ? number / 1000 : number));
}

}  // namespace tellurion::feeds
