// What the rest of the API is made of. Angles are degrees, and lengths metres. Unknown is NaN.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#define TELLURION_API __attribute__((visibility("default")))

namespace tellurion::impl {
struct Access;
struct EntitySet;
struct OpenGlobe;
struct OpenView;
struct OpenWorld;
}  // namespace tellurion::impl

namespace tellurion::api {

// Of the library that is loaded, such as "0.1.0".
TELLURION_API const char* version();

enum class ErrorKind : std::uint8_t {
  kUsage,        // The request is malformed.
  kInvalid,      // The input is readable, but cannot be used as it is.
  kMissing,      // The input does not exist.
  kCorrupt,      // The input is damaged.
  kUnavailable,  // The machine lacks something: a driver, memory, disk space.
  kCancelled,
};

// What any call throws. Its message is for users: the file, the cause and the remedy.
class TELLURION_API Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

// Hears of faults that the work survives. Any thread may call it, and it must not throw.
using WarningHandler = std::function<void(const std::string&)>;

// An option of the command line, without its dashes: {"range", "20km"}, {"pitch", -20}, {"2d"}.
struct TELLURION_API Option {
  Option(std::string flag) : name(std::move(flag)) {}  // NOLINT(google-explicit-constructor)
  Option(std::string option, std::string text) : name(std::move(option)), value(std::move(text)) {}
  template <class Number>
  requires(std::is_arithmetic_v<Number> && !std::is_same_v<Number, bool>)
      Option(std::string option, Number number)
      : name(std::move(option)), value(textOf(static_cast<double>(number))) {}

  static std::string textOf(double number);  // Exact, whatever the locale.

  std::string name, value;
};
using Options = std::vector<Option>;

struct LatLon {
  double lat = 0, lon = 0;
};

enum class Datum : std::uint8_t {
  kSeaLevel,   // EGM96: "msl".
  kEllipsoid,  // WGS84: "hae".
  kGround,     // "agl".
};

struct Position {
  double lat = 0, lon = 0;
  double height = 0;
  Datum datum = Datum::kGround;
};

// A point or a direction in the body's own frame (ECEF): x to 0°N 0°E, z to the north pole.
struct Ecef {
  double x = 0, y = 0, z = 0;
};

struct Ray {
  Ecef origin, direction;  // The direction may have any length but 0.
};

// `west` is greater than `east` across the antimeridian.
struct Bounds {
  double west = -180, south = -90, east = 180, north = 90;
};

// In sRGB, with straight alpha.
struct Rgba {
  std::uint8_t r = 0, g = 0, b = 0, a = 255;
  bool operator==(const Rgba&) const = default;
};

// Row by row from the top left, without padding.
template <class Cell>
struct Raster {
  int width = 0, height = 0;
  std::vector<Cell> cells;

  const Cell& at(int x, int y) const {
    return cells[static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
                 static_cast<std::size_t>(x)];
  }
};

// UTC, without leap seconds. std::chrono::system_clock::now() converts to it.
using Time = std::chrono::sys_time<std::chrono::duration<double>>;

}  // namespace tellurion::api
