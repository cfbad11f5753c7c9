#pragma once

namespace tellurion {

// The smoothest way from one view to another: draw back, cross over and close in, so that the
// picture flows at an even pace. After van Wijk and Nuij, "Smooth and efficient zooming and
// panning", 2003, with the range for their width.
class ZoomPath {
 public:
  // The two targets are `metres` apart. 0 makes it a pure zoom.
  ZoomPath(double fromRange, double toRange, double metres);

  // In e-foldings of the range, or their equal in panning.
  double length() const { return length_; }

  struct Point {
    double travelled;  // 0 to 1.
    double range;
  };
  Point at(double share) const;

 private:
  double fromRange_, toRange_, metres_;
  double start_ = 0, length_ = 0;
};

}  // namespace tellurion
