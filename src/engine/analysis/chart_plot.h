// What lies within a chart's axes.
#pragma once

#include "engine/analysis/chart_colours.h"
#include "engine/drawn/plate.h"

namespace tellurion {

struct ChartPlot {
  const Chart& chart;
  const ChartFrame& frame;
  const ChartColours& colours;
  double scale;
  Plate& plate;

  // From the bottom up. Levels go between the first two.
  void addGround() const;
  void addLines() const;
  void addMarks() const;

  // The line at one height, as far as it is in the plot.
  SymbolShape levelShape(double height) const;
};

// As the plot and its key draw a stretch.
SymbolShape stretchShape(const Polyline& points, const Chart::Stretch& stretch,
                         const ChartColours& colours, double scale);

}  // namespace tellurion
