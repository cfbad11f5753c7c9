// Each of these opens a dialog and returns at once.
#pragma once

#include "apps/viewer/live/local_feeds.h"
#include "apps/viewer/live/server_link.h"

namespace tellurion::viewer {

// With an address, it tries at once. What `given` leaves out is as it was last time.
void askServer(QWidget* parent, ServerLink& link, const JoinRequest& given = {},
               bool keepsView = false);

// `clock` gives the time at which the server's is to start.
void askToShare(QWidget* parent, ServerLink& link, const std::function<scene::Time()>& clock);

void askFeed(QWidget* parent, LocalFeeds& feeds);

}  // namespace tellurion::viewer
