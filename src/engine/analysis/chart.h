// A profile along a line or a route, as plain data, and its picture.
#pragma once

#include <glm/vec2.hpp>

#include <cmath>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "geo/coordinates.h"
#include "tiles/raster.h"

namespace tellurion {

class Typeface;
struct LosReport;
struct World;

struct Chart {
  enum class Tone : std::uint8_t { kPlain, kGood, kFair, kBad, kUnknown };

  // Heights are metres above sea level, and NaN where there is none. The picture joins samples with
  // straight lines, and keeps the peaks however many fall in a pixel.
  struct Sample {
    double metresAlong = 0;
    LatLon place;
    double ground = NAN;
    double line = NAN;     // A sight line, or a flight path.
    double fresnel = NAN;  // The first zone's radius around the line.
    double clutter = NAN;  // How high trees or buildings stand on the ground.
  };

  struct Stretch {
    double from, to;  // Metres along.
    Tone tone;
    std::string label;    // For the key and the table: "In sight".
    bool ofLine = false;  // It colours the line, and not the ground's edge.
  };

  struct Mark {
    double metresAlong, height;
    std::string label;
    Tone tone = Tone::kPlain;
    bool mast = false;  // It is joined to the ground.
  };

  // For the table only.
  struct Column {
    std::string name;            // With its unit, as "minutes" or "margin_db".
    std::vector<double> values;  // One for each sample.
  };

  std::string title;
  std::string verdict;  // A word or two before the title, in the colour of `tone`. May be empty.
  Tone tone = Tone::kPlain;
  std::vector<std::pair<std::string, std::string>> facts;  // "Distance", "12.4 km".
  std::string source;                                      // Small print: the ground, and credits.
  std::string lineName = "Sight line";

  // If given, the body's bulge is drawn for a radius R / (1 - refraction): levels then arch, and a
  // sight line is straight. Without it levels are straight, as suits a route.
  std::optional<double> refraction;
  double radiusMetres = 6371e3;

  std::vector<Sample> samples;  // In rising order of distance.
  std::vector<Stretch> stretches;
  std::vector<Mark> marks;  // Where labels compete, the earlier wins.
  std::vector<Column> columns;

  // Between its neighbours. There must be a sample.
  Sample sampleAt(double metresAlong) const;
};

// With the ground that the observer can and cannot see. Its samples hold every peak of the profile.
// `refraction` is the request's.
Chart chartOf(const LosReport& report, double refraction);

struct ChartLook {
  glm::ivec2 size{1600, 800};  // In pixels.
  double scale = 1.6;          // Of text and lines, as a display's.
  bool dark = false;
  bool heading = true;  // The title, the facts and the small print.
};

// Where a chart lies in its picture. Pixels count from the top left.
struct ChartFrame {
  glm::dvec2 topLeft{}, size{};            // Of the plot.
  double firstMetres = 0, lastMetres = 1;  // At its left and right.
  double lowest = 0, highest = 1;          // The heights at its corners.
  double curvature = 0;                    // Of its levels, per metre.

  double metresAt(double x) const;  // Kept within the plot.
  glm::dvec2 pixelOf(double metresAlong, double height) const;
};

struct DrawnChart {
  Image image;  // Opaque.
  ChartFrame frame;
};

// It takes a few milliseconds. Keep the typeface, which is slow to open.
DrawnChart drawChart(const Chart& chart, const ChartLook& look, Typeface& typeface);

// A row for each sample.
std::string csvOf(const Chart& chart);

// To be asked before the work: it ends in .png or .csv, and is not an input.
[[nodiscard]] Result<> checkChartPath(const World& world, const std::filesystem::path& path);

// In the format of the extension, whole or not at all. It checks the path as above.
[[nodiscard]] Result<> writeChart(const World& world, const Chart& chart,
                                  const std::filesystem::path& path, const ChartLook& look = {});

}  // namespace tellurion
