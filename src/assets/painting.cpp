#include <agg_conv_curve.h>
#include <agg_conv_dash.h>
#include <agg_conv_stroke.h>
#include <agg_path_storage.h>
#include <agg_rasterizer_scanline_aa.h>
#include <agg_scanline_u.h>
#include <glm/common.hpp>

#include "assets/drawing.h"
#include "assets/halo.h"

namespace tellurion {
namespace {

constexpr double kMitreLimit = 4;  // SVG's.
constexpr double kCurveFineness = 8;

agg::path_storage pathOf(const SymbolShape& shape, glm::dvec2 origin) {
  agg::path_storage path;
  auto point = shape.points.begin();
  const auto add = [&](unsigned command, int count) {
    for (; count > 0; --count, ++point) {
      path.vertices().add_vertex(point->x + origin.x, point->y + origin.y, command);
    }
  };
  for (const char verb : shape.verbs) {
    if (verb == 'M') add(agg::path_cmd_move_to, 1);
    if (verb == 'L') add(agg::path_cmd_line_to, 1);
    if (verb == 'Q') add(agg::path_cmd_curve3, 2);
    if (verb == 'C') add(agg::path_cmd_curve4, 3);
    if (verb == 'Z') path.close_polygon();
  }
  return path;
}

// Unlike a Canvas, it fills by winding number, which the overlapping rings of icons rely on.
class Painter {
 public:
  explicit Painter(Image& image) : image_(image) {
    rasterizer_.clip_box(0, 0, image.width, image.height);
  }

  template <class Outline>
  void fill(Outline& outline, Rgba colour) {
    rasterizer_.reset();
    rasterizer_.add_path(outline);
    if (!rasterizer_.rewind_scanlines()) return;
    scanline_.reset(rasterizer_.min_x(), rasterizer_.max_x());
    while (rasterizer_.sweep_scanline(scanline_)) {
      for (const auto& run : std::span(scanline_.begin(), scanline_.num_spans())) {
        for (int i = 0; i < run.len; ++i) {
          Rgba& pixel = image_.at(run.x + i, scanline_.y());
          pixel = over(thinned(colour, run.covers[i]), pixel);
        }
      }
    }
  }

  template <class Line>
  void stroke(Line& line, const SymbolShape& shape) {
    agg::conv_stroke<Line> outline(line);
    outline.width(shape.width);
    outline.line_cap(shape.round ? agg::round_cap : agg::butt_cap);
    outline.line_join(shape.round ? agg::round_join : agg::miter_join_revert);
    outline.miter_limit(kMitreLimit);
    outline.approximation_scale(kCurveFineness);
    fill(outline, shape.stroke);
  }

 private:
  Image& image_;
  agg::rasterizer_scanline_aa<> rasterizer_;
  agg::scanline_u8 scanline_;
};

}  // namespace

SymbolImage paint(const Drawing& drawing) {
  glm::dvec2 low(0), high(0);
  for (const SymbolShape& shape : drawing) {
    const double reach = 1 + shape.width * kMitreLimit / 2;
    for (const glm::dvec2 point : shape.points) {
      low = glm::min(low, point - reach);
      high = glm::max(high, point + reach);
    }
  }
  const glm::ivec2 anchor(-glm::floor(low));
  const glm::ivec2 size = anchor + glm::ivec2(glm::ceil(high));
  SymbolImage symbol{Image(size.x, size.y), anchor};
  Painter painter(symbol.image);
  for (const SymbolShape& shape : drawing) {
    agg::path_storage path = pathOf(shape, anchor);
    agg::conv_curve<agg::path_storage> line(path);
    line.approximation_scale(kCurveFineness);
    if (shape.fill.a > 0) painter.fill(line, shape.fill);
    if (shape.stroke.a == 0) continue;
    if (shape.dashes.empty()) {
      painter.stroke(line, shape);
      continue;
    }
    agg::conv_dash<decltype(line)> dashed(line);
    const std::size_t count = shape.dashes.size();
    for (std::size_t i = 0; i < count; i += 2) {
      dashed.add_dash(shape.dashes[i], shape.dashes[(i + 1) % count]);
    }
    painter.stroke(dashed, shape);
  }
  return cropped(symbol);
}

}  // namespace tellurion
