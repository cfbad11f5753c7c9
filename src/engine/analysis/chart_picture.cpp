// A chart's heading, axes and key, around its plot.
#include <fmt/format.h>

#include "engine/analysis/chart_plot.h"

namespace tellurion {
namespace {

using Sample = Chart::Sample;
using Tone = Chart::Tone;

constexpr double kLeastMetresHigh = 4;

struct KeyEntry {
  std::string label;
  std::function<void(const Panel&)> draw;
};

// Lengths in the code are pixels at a scale of 1.
class ChartPicture {
 public:
  ChartPicture(const Chart& chart, const ChartLook& look, Typeface& typeface)
      : chart_(chart),
        colours_(look.dark ? kDarkChart : kLightChart),
        size_(glm::max(look.size, glm::ivec2(1))),
        scale_(std::clamp(look.scale, 0.5, 8.0)),
        plate_(typeface),
        margin_(px(look.heading ? 20 : 10)),
        top_(margin_ * 0.8),
        bottom_(size_.y - margin_ * 0.7) {
    if (!chart.samples.empty()) frame_.firstMetres = chart.samples.front().metresAlong;
    const double last = chart.samples.empty() ? 0 : chart.samples.back().metresAlong;
    frame_.lastMetres = last > frame_.firstMetres ? last : frame_.firstMetres + 1;
    if (chart.refraction) frame_.curvature = (1 - *chart.refraction) / chart.radiusMetres;
    if (look.heading) addHeading();
  }

  DrawnChart drawn() {
    addKey();
    const double step = placePlot();
    const ChartPlot plot{chart_, frame_, colours_, scale_, plate_};
    plot.addGround();
    addHeightAxis(plot, step);
    addDistanceAxis();
    plot.addLines();
    plot.addMarks();
    return {plate_.painted(size_, colours_.paper), frame_};
  }

 private:
  double px(double pixels) const { return pixels * scale_; }
  double right() const { return size_.x - margin_; }
  double span() const { return frame_.lastMetres - frame_.firstMetres; }
  double bulge() const { return frame_.curvature * span() * span() / 8; }
  Lettering quiet(Align align = Align::kLeft) const {
    return {px(10.5), colours_.quiet, false, align};
  }

  bool has(double Sample::*field) const {
    return std::ranges::any_of(chart_.samples,
                               [&](const Sample& s) { return std::isfinite(s.*field); });
  }

  void addHeading() {
    double x = margin_;
    if (!chart_.verdict.empty()) {
      const double width = plate_.write(chart_.verdict, {x + px(9), top_ + px(16)},
                                        {px(12.5), colours_.paper, true}, size_.x / 2.0);
      const Rgba colour = colours_.of(chart_.tone);
      SymbolShape badge =
          areaShape(Panel{{x + px(4), top_ + px(4)}, {width + px(10), px(15)}}.corners(), colour,
                    colour, px(8));
      badge.round = true;
      plate_.add(std::move(badge));
      x += width + px(28);
    }
    plate_.write(chart_.title, {x, top_ + px(17.5)}, {px(17), colours_.ink, true}, right() - x);
    top_ += px(34);

    x = margin_;
    const Lettering strong{px(12.5), colours_.ink, true};
    for (const auto& [name, value] : chart_.facts) {
      const double width = std::max(plate_.widthOf(name, quiet()), plate_.widthOf(value, strong));
      if (x > margin_ && x + width > right()) {
        x = margin_;
        top_ += px(35);
      }
      plate_.write(name, {x, top_ + px(10)}, quiet(), right() - x);
      plate_.write(value, {x, top_ + px(26)}, strong, right() - x);
      x += width + px(24);
    }
    if (!chart_.facts.empty()) top_ += px(42);
    if (chart_.source.empty()) return;
    plate_.write(chart_.source, {margin_, bottom_}, {px(9), colours_.quiet}, right() - margin_);
    bottom_ -= px(16);
  }

  std::vector<KeyEntry> keyEntries() {
    std::vector<KeyEntry> entries;
    const auto addLine = [&](const Chart::Stretch& stretch) {
      if (stretch.label.empty() || std::ranges::count(entries, stretch.label, &KeyEntry::label) > 0)
        return;
      entries.push_back(
          {stretch.label, [this, stretch](const Panel& at) {
             const double y = at.middle().y;
             plate_.add(stretchShape({{at.left(), y}, {at.right(), y}}, stretch, colours_, scale_));
           }});
    };
    const auto addArea = [&](std::string label, Rgba fill, Rgba hatch = {}) {
      entries.push_back({std::move(label), [this, fill, hatch](const Panel& at) {
                           plate_.add(areaShape(at.corners(), fill));
                           plate_.add(hatchShape(at, px(5), hatch, px(0.8)));
                         }});
    };
    double coloured = 0;
    for (const Chart::Stretch& stretch : chart_.stretches) {
      if (stretch.ofLine) coloured += stretch.to - stretch.from;
    }
    if (has(&Sample::line) && coloured < 0.999 * span())
      addLine({0, 0, Tone::kPlain, chart_.lineName, true});
    for (const Chart::Stretch& stretch : chart_.stretches) addLine(stretch);
    if (has(&Sample::fresnel))
      addArea("First Fresnel zone", withAlpha(colours_.of(Tone::kPlain), 60));
    if (has(&Sample::clutter)) addArea("Clutter", colours_.clutter);
    if (std::ranges::any_of(chart_.samples, [](const Sample& s) { return std::isnan(s.ground); })) {
      const Rgba grey = colours_.of(Tone::kUnknown);
      addArea("No data", withAlpha(grey, 28), grey);
    }
    if (chart_.refraction) {
      addArea(
          fmt::format("{}, {} m with refraction {:.3g}",
                      chart_.radiusMetres == Chart().radiusMetres ? "Earth's bulge" : "Bulge",
                      groupedText(bulge(), std::abs(bulge()) < 10 ? 0.1 : 1), *chart_.refraction),
          colours_.bulge);
    }
    return entries;
  }

  void addKey() {
    const std::vector<KeyEntry> entries = keyEntries();
    if (entries.empty() || bottom_ - top_ < px(110)) return;
    Polyline places;
    glm::dvec2 pen(margin_, 0);
    for (const KeyEntry& entry : entries) {
      const double width = px(24) + plate_.widthOf(entry.label, quiet());
      if (pen.x > margin_ && pen.x + width > right()) pen = {margin_, pen.y + px(16)};
      places.push_back(pen);
      pen.x += width + px(16);
    }
    bottom_ -= pen.y;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const glm::dvec2 at = places[i] + glm::dvec2(0, bottom_);
      entries[i].draw({at - glm::dvec2(0, px(9)), {px(18), px(10)}});
      plate_.write(entries[i].label, {at.x + px(24), at.y}, quiet(), right() - at.x - px(24));
    }
    bottom_ -= px(18);
  }

  // Gives the height between levels.
  double placePlot() {
    double low = INFINITY, high = -INFINITY;
    const auto include = [&](double metres, double height) {
      if (!std::isfinite(height)) return;
      low = std::min(low, height);
      high = std::max(high, height + frame_.curvature * (metres - frame_.firstMetres) *
                                         (frame_.lastMetres - metres) / 2);
    };
    for (const Sample& s : chart_.samples) {
      for (const double height :
           {s.ground, s.ground + s.clutter, s.line, s.line - s.fresnel, s.line + s.fresnel})
        include(s.metresAlong, height);
    }
    for (const Chart::Mark& mark : chart_.marks) include(mark.metresAlong, mark.height);
    if (low > high) low = high = 0;
    high = std::max({high, low + kLeastMetresHigh, low + bulge()});

    const double top = std::round(top_ + px(20));
    const double height = std::max(std::round(bottom_ - px(17)) - top, 1.0);
    const double headroom = std::min(0.3, px(chart_.marks.empty() ? 8 : 26) / height);
    const double step = roundStep((high - low) * std::min(0.5, px(34) / height));
    // Sea level is a natural floor. Other ground gets some thickness.
    const double floor = low - (low == 0 ? 0 : 0.03 * (high - low));
    frame_.lowest = std::floor((low >= 0 ? std::max(floor, 0.0) : floor) / step) * step;
    frame_.highest = frame_.lowest + (high - frame_.lowest) / (1 - headroom);

    const double labels = std::max(plate_.widthOf(groupedText(frame_.lowest, step), quiet()),
                                   plate_.widthOf(groupedText(frame_.highest, step), quiet()));
    frame_.topLeft = {std::round(margin_ + labels + px(8)), top};
    frame_.size = {std::max(std::round(right()) - frame_.topLeft.x, 1.0), height};
    return step;
  }

  void addHeightAxis(const ChartPlot& plot, double step) {
    for (int i = 0; frame_.lowest + i * step <= frame_.highest; ++i) {
      const double level = frame_.lowest + i * step;
      plate_.add(plot.levelShape(level));
      plate_.write(groupedText(level, step),
                   frame_.pixelOf(frame_.firstMetres, level) + glm::dvec2(px(-8), px(3.5)),
                   quiet(Align::kRight));
    }
    const double y = frame_.topLeft.y - px(10);
    const double used =
        plate_.write("Height above sea level (m)", {margin_, y}, quiet(), right() - margin_);
    const double stretch =
        frame_.size.y / (frame_.highest - frame_.lowest) * span() / frame_.size.x;
    plate_.write("Vertical scale × " + groupedText(stretch, stretch < 0.1  ? 0.001
                                                            : stretch < 10 ? 0.1
                                                                           : 1),
                 {right(), y}, quiet(Align::kRight), right() - margin_ - used - px(16));
  }

  void addDistanceAxis() {
    const Panel plot{frame_.topLeft, frame_.size};
    const double width = wholeWidth(px(0.7));
    const double step = roundStep(span() * std::min(0.5, px(64) / plot.size.x));
    const double unit = span() >= 2000 ? 1000 : 1;
    for (auto i = std::lround(std::ceil(frame_.firstMetres / step));; ++i) {
      const double metres = static_cast<double>(i) * step;
      if (metres > frame_.lastMetres) break;
      const double x = std::round(frame_.pixelOf(metres, 0).x) + width / 2;
      plate_.add(lineShape({{x, plot.top()}, {x, plot.bottom()}}, colours_.rule, width));
      plate_.add(
          lineShape({{x, plot.bottom()}, {x, plot.bottom() + px(4)}}, colours_.quiet, width));
      const std::string text = groupedText(metres / unit, step / unit) + (unit > 1 ? " km" : " m");
      const double half = plate_.widthOf(text, quiet()) / 2;
      plate_.write(text, {std::min(x, size_.x - half - px(2)), plot.bottom() + px(16)},
                   quiet(Align::kCentre));
    }
    const double y = plot.bottom() + width / 2;
    plate_.add(lineShape({{plot.left(), y}, {plot.right(), y}}, colours_.quiet, width));
  }

  const Chart& chart_;
  const ChartColours& colours_;
  glm::ivec2 size_;
  double scale_;
  Plate plate_;
  double margin_;
  double top_, bottom_;  // Of the room that is left. The bottom is a baseline.
  ChartFrame frame_;
};

}  // namespace

DrawnChart drawChart(const Chart& chart, const ChartLook& look, Typeface& typeface) {
  return ChartPicture(chart, look, typeface).drawn();
}

}  // namespace tellurion
