// For tests, as the library tellurion_test_server.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/clock.h"
#include "base/files.h"

namespace tellurion {

// An HTTP server on a free port of 127.0.0.1. Any thread may call it.
class TestServer {
 public:
  struct Request {
    std::string target;                          // The path and the query.
    std::map<std::string, std::string> headers;  // Names are in lower case.
  };

  struct Reply {
    int status = 200;
    Bytes body;  // With the status 200, a request for a range gets that part of it.
    std::map<std::string, std::string> headers;
    Milliseconds delay{};
    bool truncated = false;  // Hangs up halfway through the body.
    bool stalled = false;    // Goes silent halfway through the body.
    bool dropped = false;    // Hangs up without a word.
    bool ignoresRanges = false;
  };

  static Reply throttled(int seconds, int status = 429) {
    return {.status = status, .headers = {{"Retry-After", std::to_string(seconds)}}};
  }

  TestServer();
  ~TestServer();

  std::string url(const std::string& target = {}) const;

  // `path` starts with a slash, and matches whatever the query. Other paths get 404.
  void serve(const std::string& path, Bytes body);

  // Sees each request, and may change the reply that it would get. Calls may be concurrent.
  void intercept(std::function<void(const Request&, Reply&)> change);

  std::vector<Request> requests() const;  // So far.

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tellurion
