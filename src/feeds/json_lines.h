// A report as one line of JSON: docs/feeds.md lists the keys. Any thread may call these.
#pragma once

#include "feeds/report.h"

namespace tellurion::feeds {

// With its newline. It reads back as the same report, so recordings are made of these.
std::string jsonLineOf(const Report& report);

// Nothing if it is malformed. `received` is for a line that states no time.
std::optional<Report> reportInJson(std::string_view line, scene::Time received = {});

}  // namespace tellurion::feeds
