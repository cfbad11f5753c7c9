#pragma once

#include "net/http.h"

namespace tellurion {

class WebCache;

// A file on a server, read by ranges. It fails if the server ignores ranges, or if the file changes
// meanwhile. `cache` may be null. After a stop, reads fail with kCancelled.
[[nodiscard]] Result<std::shared_ptr<const ByteSource>> openHttpSource(
    const std::string& url, std::shared_ptr<const HttpClient> client,
    std::shared_ptr<const WebCache> cache = {}, std::stop_token stop = {});

}  // namespace tellurion
