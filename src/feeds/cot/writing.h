// Reports as events. Each is one <event> element, which `framed` makes ready to send.
#pragma once

#include "feeds/report.h"

namespace tellurion::feeds::cot {

struct Written {
  std::string uid, type, xml;
};

struct Writing {
  bool tagged = false;    // With ownFlowTag().
  bool archived = false;  // TAK keeps it when it is stale.
  bool planned = false;   // A person placed it.
};

// An event holds one marker, line or area, so a figure of several makes several. The first has the
// report's uid. None if it has no position.
std::vector<Written> eventsOf(const Report& report, const Writing& writing = {});

// Unless it is `forced`, the thing only goes stale.
std::string deletionOf(std::string_view uid, std::string_view type, bool forced, scene::Time now,
                       const Writing& writing = {});

// One that lies nowhere, and holds for a minute. `detailXml` is the program's own.
std::string controlEvent(std::string_view uid, std::string_view type, std::string_view detailXml,
                         scene::Time now);

}  // namespace tellurion::feeds::cot
