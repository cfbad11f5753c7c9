#include "vector/pen.h"

#include <agg_vcgen_dash.h>
#include <agg_vcgen_stroke.h>
#include <glm/geometric.hpp>

#include <numbers>

#include "vector/clipping.h"

namespace tellurion {
namespace {

// Gentle bends get a mitre, which is one vertex. Those of over 60° are rounded.
constexpr double kMitreLimit = 1.15;

}  // namespace

struct Pen::Generators {
  agg::vcgen_stroke stroker;
  agg::vcgen_dash dasher;
};

Pen::Pen(Canvas& canvas) : canvas_(canvas), generators_(std::make_unique<Generators>()) {
  generators_->stroker.line_join(agg::miter_join_round);
  generators_->stroker.miter_limit(kMitreLimit);
}

Pen::~Pen() = default;

void Pen::setStroke(const Stroke& stroke) {
  stroke_ = stroke;
  low_ = glm::dvec2(-1 - stroke.width);
  high_ = canvas_.size() - low_;
  auto& [stroker, dasher] = *generators_;
  stroker.width(stroke.width);
  stroker.line_cap(stroke.roundEnds && stroke.width > 1.5 ? agg::round_cap : agg::butt_cap);
  dasher.remove_all_dashes();
  dasher.add_dash(stroke.dash, stroke.gap);
}

void Pen::moveTo(glm::dvec2 point) {
  lift();
  at_ = point;
  travelled_ = 0;
}

void Pen::lineTo(glm::dvec2 point) {
  const double length = stroke_.dash > 0 ? glm::distance(at_, point) : 0;
  const auto [from, to] = stretchWithin(at_, point, low_, high_);
  if (from <= to) {
    if (run_.empty()) {
      run_.push_back(glm::mix(at_, point, from));
      runStart_ = travelled_ + length * from;
    }
    run_.push_back(glm::mix(at_, point, to));
  }
  if (to < 1) lift();
  travelled_ += length;
  at_ = point;
}

void Pen::lift() {
  if (run_.empty()) return;
  auto& [stroker, dasher] = *generators_;
  if (stroke_.dash > 0) {
    dasher.remove_all();
    dasher.dash_start(std::fmod(runStart_, stroke_.dash + stroke_.gap));
    for (const glm::dvec2 point : run_) dasher.add_vertex(point.x, point.y, agg::path_cmd_line_to);
    dasher.rewind(0);
    double x = 0, y = 0;
    for (unsigned command = 0; !agg::is_stop(command = dasher.vertex(&x, &y));) {
      if (agg::is_move_to(command)) outline();
      stroker.add_vertex(x, y, agg::path_cmd_line_to);
    }
  } else {
    for (const glm::dvec2 point : run_) stroker.add_vertex(point.x, point.y, agg::path_cmd_line_to);
  }
  outline();
  run_.clear();
}

// An open line's outline is one ring.
void Pen::outline() {
  agg::vcgen_stroke& stroker = generators_->stroker;
  stroker.rewind(0);
  glm::dvec2 first{};
  if (agg::is_vertex(stroker.vertex(&first.x, &first.y))) {
    glm::dvec2 last = first;
    for (glm::dvec2 next{}; agg::is_vertex(stroker.vertex(&next.x, &next.y)); last = next) {
      canvas_.addEdge(last, next);
    }
    canvas_.addEdge(last, first);
  }
  stroker.remove_all();
}

void Pen::dot(glm::dvec2 centre) {
  if (centre != glm::clamp(centre, low_, high_)) return;
  constexpr int kSides = 24;
  static const glm::dvec2 kTurn(std::cos(2 * std::numbers::pi / kSides),
                                std::sin(2 * std::numbers::pi / kSides));
  const glm::dvec2 first(stroke_.width / 2, 0);
  glm::dvec2 spoke = first;
  for (int side = 1; side <= kSides; ++side) {
    const glm::dvec2 next =
        side == kSides ? first : spoke * kTurn.x + glm::dvec2(-spoke.y, spoke.x) * kTurn.y;
    canvas_.addEdge(centre + spoke, centre + next);
    spoke = next;
  }
}

}  // namespace tellurion
