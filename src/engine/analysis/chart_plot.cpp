#include "engine/analysis/chart_plot.h"

namespace tellurion {
namespace {

using Sample = Chart::Sample;
using Tone = Chart::Tone;

constexpr int kArchSegments = 64;

// Of the points in each pixel's column it keeps the ends, the highest and the lowest.
Polyline thinnedOut(const Polyline& points) {
  Polyline kept;
  for (auto first = points.begin(); first != points.end();) {
    const auto end = std::find_if(first, points.end(),
                                  [&](glm::dvec2 p) { return p.x >= std::floor(first->x) + 1; });
    const auto [top, bottom] =
        std::minmax_element(first, end, [](glm::dvec2 a, glm::dvec2 b) { return a.y < b.y; });
    for (const auto point : {first, std::min(top, bottom), std::max(top, bottom), end - 1}) {
      if (kept.empty() || kept.back() != *point) kept.push_back(*point);
    }
    first = end;
  }
  return kept;
}

// A polyline for each run of samples that have a height.
template <class HeightOf>
std::vector<Polyline> tracesOf(const ChartPlot& plot, HeightOf heightOf, double from = -1e30,
                               double to = 1e30) {
  std::vector<Polyline> traces(1);
  const auto add = [&](const Sample& sample) {
    const double height = std::invoke(heightOf, sample);
    if (std::isfinite(height)) {
      traces.back().push_back(plot.frame.pixelOf(sample.metresAlong, height));
    } else if (!traces.back().empty()) {
      traces.emplace_back();
    }
  };
  const std::vector<Sample>& samples = plot.chart.samples;
  if (samples.empty()) return {};
  add(plot.chart.sampleAt(from));
  for (auto sample = std::ranges::lower_bound(samples, from, {}, &Sample::metresAlong);
       sample != samples.end() && sample->metresAlong <= to; ++sample) {
    add(*sample);
  }
  if (to < samples.back().metresAlong) add(plot.chart.sampleAt(to));
  if (traces.back().empty()) traces.pop_back();
  for (Polyline& trace : traces) trace = thinnedOut(trace);
  return traces;
}

Polyline archOf(const ChartFrame& frame, double height) {
  Polyline arch;
  for (int i = 0; i <= kArchSegments; ++i) {
    const double share = 1.0 * i / kArchSegments;
    arch.push_back(frame.pixelOf(std::lerp(frame.firstMetres, frame.lastMetres, share), height));
  }
  return arch;
}

SymbolShape rounded(SymbolShape shape) {
  shape.round = shape.dashes.empty();
  return shape;
}

bool overlap(const Panel& a, const Panel& b) {
  return a.left() < b.right() && b.left() < a.right() && a.top() < b.bottom() &&
         b.top() < a.bottom();
}

}  // namespace

SymbolShape stretchShape(const Polyline& points, const Chart::Stretch& stretch,
                         const ChartColours& colours, double scale) {
  std::vector<double> dashes;
  if (stretch.ofLine && stretch.tone == Tone::kBad) dashes = {6 * scale, 3 * scale};
  if (stretch.ofLine && stretch.tone == Tone::kUnknown) dashes = {2 * scale, 3 * scale};
  const double width = stretch.ofLine ? 1.6 : stretch.tone == Tone::kPlain ? 1.2 : 2.4;
  const bool plainGround = !stretch.ofLine && stretch.tone == Tone::kPlain;
  return rounded(lineShape(points, plainGround ? colours.edge : colours.of(stretch.tone),
                           width * scale, std::move(dashes)));
}

SymbolShape ChartPlot::levelShape(double height) const {
  SymbolShape shape{.stroke = colours.rule, .width = wholeWidth(scale * 0.7)};
  Polyline part;
  for (glm::dvec2 point : archOf(frame, height)) {
    if (frame.curvature == 0) point.y = std::round(point.y) + shape.width / 2;
    if (point.y >= frame.topLeft.y - 1) {
      part.push_back(point);
    } else {
      addPath(shape, std::exchange(part, {}), false);
    }
  }
  addPath(shape, part, false);
  return shape;
}

void ChartPlot::addGround() const {
  const Panel plot{frame.topLeft, frame.size};
  const auto fillUnder = [&](Polyline trace, Rgba colour) {
    trace.insert(trace.end(), {{trace.back().x, plot.bottom()}, {trace[0].x, plot.bottom()}});
    plate.add(areaShape(trace, colour));
  };
  const auto below = tracesOf(*this, [](const Sample& s) { return s.line - s.fresnel; });
  const auto above = tracesOf(*this, [](const Sample& s) { return s.line + s.fresnel; });
  for (const Polyline& trace :
       tracesOf(*this, [](const Sample& s) { return s.ground + s.clutter; }))
    fillUnder(trace, colours.clutter);

  double known = plot.left();
  const auto hatchUpTo = [&](double x) {
    if (x - known < 1e-6) return;
    const Panel gap{{known, plot.top()}, {std::max(x - known, 1.0), plot.size.y}};
    const Rgba grey = colours.of(Tone::kUnknown);
    plate.add(areaShape(gap.corners(), withAlpha(grey, 28)));
    plate.add(hatchShape(gap, 9 * scale, withAlpha(grey, 120), 0.8 * scale));
  };
  for (const Polyline& trace : tracesOf(*this, &Sample::ground)) {
    hatchUpTo(trace.front().x);
    fillUnder(trace, colours.ground);
    known = trace.back().x;
  }
  if (chart.samples.size() > 1 && chart.samples.back().metresAlong >= frame.lastMetres)
    hatchUpTo(plot.right());
  if (frame.curvature != 0) fillUnder(archOf(frame, frame.lowest), colours.bulge);

  for (std::size_t i = 0; i < std::min(below.size(), above.size()); ++i) {
    Polyline zone = above[i];
    zone.insert(zone.end(), below[i].rbegin(), below[i].rend());
    const Rgba blue = colours.of(Tone::kPlain);
    plate.add(rounded(areaShape(zone, withAlpha(blue, 34), withAlpha(blue, 130), 0.7 * scale)));
  }
}

void ChartPlot::addLines() const {
  for (const bool ofLine : {false, true}) {
    const auto add = [&](const Chart::Stretch& stretch) {
      for (const Polyline& trace :
           tracesOf(*this, ofLine ? &Sample::line : &Sample::ground, stretch.from, stretch.to)) {
        plate.add(stretchShape(trace, stretch, colours, scale));
      }
    };
    // Dashes must not have the plain line under them.
    std::vector<Chart::Stretch> stretches;
    std::ranges::copy_if(chart.stretches, std::back_inserter(stretches),
                         [&](const Chart::Stretch& stretch) { return stretch.ofLine == ofLine; });
    std::ranges::stable_sort(stretches, {}, &Chart::Stretch::from);
    double done = frame.firstMetres;
    for (const Chart::Stretch& stretch : stretches) {
      if (stretch.from > done) add({done, stretch.from, Tone::kPlain, "", ofLine});
      add(stretch);
      done = std::max(done, stretch.to);
    }
    if (done < frame.lastMetres) add({done, frame.lastMetres, Tone::kPlain, "", ofLine});
  }
}

void ChartPlot::addMarks() const {
  const Panel plot{frame.topLeft, frame.size};
  const double em = 11 * scale;
  std::vector<Panel> taken;
  for (const Chart::Mark& mark : chart.marks) {
    if (!std::isfinite(mark.height) || chart.samples.empty()) continue;
    const glm::dvec2 at = frame.pixelOf(mark.metresAlong, mark.height);
    const Rgba colour = mark.tone == Tone::kPlain ? colours.ink : colours.of(mark.tone);
    if (const double ground = chart.sampleAt(mark.metresAlong).ground;
        mark.mast && std::isfinite(ground)) {
      plate.add(lineShape({frame.pixelOf(mark.metresAlong, ground), at}, colour, 1.6 * scale));
    }
    const Lettering lettering{em, colour, true};
    const double width = std::min(plate.widthOf(mark.label, lettering) + 1, plot.size.x / 2);
    const double left =
        std::max(plot.left() + em / 2, std::min(at.x - width / 2, plot.right() - width - em / 2));
    // The nearest free line: above the mark and the ground, or else over the ground.
    double skyline = at.y;
    for (const Polyline& trace :
         tracesOf(*this, &Sample::ground, frame.metresAt(left), frame.metresAt(left + width))) {
      for (const glm::dvec2 point : trace) skyline = std::min(skyline, point.y);
    }
    const double clear = (skyline - at.y) / em;
    for (const double lines : {clear - 1.9, clear - 3.3, clear - 4.7, -1.9, 0.8, 2.2}) {
      const Panel label{{left - em / 3, at.y + lines * em}, {width + em / 1.5, 1.3 * em}};
      if (mark.label.empty() || label.top() < plot.top() - em / 2 ||
          label.bottom() > plot.bottom() ||
          std::ranges::any_of(taken, [&](const Panel& other) { return overlap(label, other); })) {
        continue;
      }
      taken.push_back(label);
      plate.add(lineShape({at, {at.x, lines < 0 ? label.bottom() : label.top()}},
                          withAlpha(colour, 170), 0.7 * scale, {1.5 * scale, 1.5 * scale}));
      plate.write(mark.label, {left, label.top() + em}, lettering, width,
                  withAlpha(colours.paper, 225));
      break;
    }
    plate.add(discShape(at, 4.4 * scale, colours.paper));
    plate.add(discShape(at, 3.2 * scale, colour));
  }
}

}  // namespace tellurion
