// What the plug-in offers.
#pragma once

#include "net/http.h"

namespace tellurion {

struct Transfer {
  Result<HttpResponse> response;  // An error states only the cause.
  Milliseconds retryAfter{};
};

// Makes one request at a time, once, and keeps its socket open for the next.
class HttpConnection {
 public:
  virtual ~HttpConnection() = default;
  virtual Transfer get(const HttpRequest& request, Milliseconds timeOut, bool direct,
                       const std::stop_token& stop) = 0;
};

using ConnectionMaker = std::unique_ptr<HttpConnection> (*)();

}  // namespace tellurion
