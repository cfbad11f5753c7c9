// The only way onto the network. libcurl is loaded by the first request.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "base/clock.h"
#include "tiles/byte_source.h"

namespace tellurion {

struct HttpPolicy {
  // Broken transfers and the statuses 408, 429, 500, 502, 503 and 504 are tried again, this often
  // in all. 1 forbids retries.
  int attempts = 4;
  Milliseconds firstBackOff{250};  // It doubles each time.
  // Retry-After holds back all of a client's requests. One that would wait longer than this fails.
  Milliseconds longestWait{60'000};
  Milliseconds timeOut{15'000};  // To connect, or while nothing arrives.
  // Once several transfers in a row have broken, requests fail at once for this long.
  Milliseconds restAfterOutage{};
  int connections = 8;  // Further requests wait their turn.
};

struct HttpRequest {
  std::string url;  // Only http and https, also after a redirect.
  std::optional<ByteRange> range;
  std::map<std::string, std::string> headers;
  std::uint64_t maxBytes = std::uint64_t{256} << 20;  // A longer body fails with kCorrupt.
  bool followsRedirects = true;
};

struct HttpResponse {
  int status = 0;
  std::map<std::string, std::string> headers;  // Names are in lower case.
  Bytes body;

  std::string header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::string() : found->second;
  }
};

// Keeps connections open between requests. Use one for each server. Any thread may call it.
class HttpClient {
 public:
  explicit HttpClient(HttpPolicy policy = {});
  ~HttpClient();

  // Any whole response is a success, whatever its status. Without one it fails with kUnavailable,
  // or with kCancelled. Messages show the address without its keys.
  [[nodiscard]] Result<HttpResponse> get(const HttpRequest& request,
                                         const std::stop_token& stop = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// For an unwanted status: kMissing for 204, 404 and 410, kUnavailable for those that may pass, and
// kInvalid for the rest.
Error errorOfStatus(const std::string& url, int status);

}  // namespace tellurion
