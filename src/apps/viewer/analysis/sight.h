// A line of sight or a radio link: the question, its answer, and how that shows on the map.
#pragma once

#include "analysis/radio/radio.h"
#include "engine/analysis/chart.h"
#include "engine/analysis/los_job.h"
#include "scene/item.h"

namespace tellurion::viewer {

struct SightQuestion {
  LosRequest line;
  std::optional<Radio> radio;  // It makes the line a link.

  bool operator==(const SightQuestion& other) const;
};

struct SightAnswer {
  std::shared_ptr<const Chart> chart;
  std::string figures;  // The verdict, and under it what matters most.
  LatLon from, to;      // After snapping.
  std::optional<LatLon> obstruction;
  // The ground in its colours, and last the ray, whose attributes hold the question.
  std::vector<scene::ItemPtr> items;
};

// Any thread may call it.
[[nodiscard]] Result<SightAnswer> answerTo(const World& world, const SightQuestion& question,
                                           const std::stop_token& stop);

// Of a ray that was kept in the plan, between its ends as they are now.
std::optional<SightQuestion> questionIn(const scene::Item& item);

}  // namespace tellurion::viewer
