// Where things lie on a sheet, in millimetres, and how its map lies on the Earth.
#pragma once

#include "engine/drawn/shapes.h"
#include "engine/print/print_job.h"
#include "terrain/mercator_window.h"

namespace tellurion {

struct SheetLayout {
  SheetLayout(Paper paper, bool landscape);

  glm::dvec2 page;
  Panel heading, map, legend, index, north, notes, credits;
};

// Web Mercator takes the Earth for a sphere, which stretches it from south to north by up to 0.7%.
// So the map's pixels are not quite square on the paper, and its centre is true both ways.
class SheetMap {
 public:
  SheetMap(const Panel& panel, LatLon centre, double scale, int dotsPerInch);

  const Panel& panel() const { return panel_; }
  // It covers the panel. Its corner, and the width of its world, are whole pixels.
  const MercatorWindow& window() const { return window_; }
  Panel windowOnPaper() const { return {origin_, glm::dvec2(window_.size) * pixel_}; }

  glm::dvec2 pointOf(LatLon place) const;
  LatLon placeAt(glm::dvec2 point) const;
  Bounds bounds() const;
  // Of the scale at a point: 25000 for 1:25,000.
  double scaleAt(glm::dvec2 point) const;
  // Whether it lies within Mercator's square, which ends at 85°.
  bool fitsOnEarth() const;

 private:
  Panel panel_;
  LatLon centre_;
  double scale_;
  MercatorWindow window_{};
  glm::dvec2 pixel_, origin_;
};

// Its outer loops and holes, with the bends of long edges.
SymbolShape shapeOf(const scene::Figure& figure, const std::function<glm::dvec2(LatLon)>& pointOf,
                    double scale);

}  // namespace tellurion
