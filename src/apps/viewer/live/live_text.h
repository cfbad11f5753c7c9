// What the window says of links, feeds and live entities. All of it is plain text.
#pragma once

#include <QString>

#include "live/client.h"
#include "live/feed_set.h"

namespace tellurion::viewer {

// "Connected · 12 ms · 3% lost · 2 edits waiting · Read-only".
QString linkText(const live::LinkStatus& status, bool sharing);

// Without a file's folder, or settings.
QString feedName(const std::string& feed);
// "Listening on port 10110 · 1,200 messages · 3 malformed".
QString feedText(const live::FeedStatus& status);
bool isDown(const live::FeedStatus& status);

// "4 s ago", "12 min ago".
QString ageText(scene::Seconds age);

}  // namespace tellurion::viewer
