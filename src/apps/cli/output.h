// What the commands print: one JSON object, or text for people.
#pragma once

#include <span>
#include <string>

#include "engine/bench_job.h"
#include "engine/height_job.h"
#include "engine/info_job.h"
#include "engine/render_job.h"

namespace tellurion {

std::string asJson(const InputReport& report);
std::string asJson(const std::vector<PointHeight>& points);
std::string asJson(const RenderReport& report);
std::string asJson(const BenchReport& report);

std::string asText(const InputReport& report);
std::string asText(const std::vector<PointHeight>& points);
std::string asText(const RenderReport& report);
std::string asText(const BenchReport& report);

}  // namespace tellurion
