#include "net/http.h"

#include <condition_variable>
#include <mutex>
#include <vector>

#include "base/installation.h"
#include "base/system.h"
#include "net/curl/connection.h"
#include "net/url.h"

namespace tellurion {
namespace {

constexpr int kFailuresOfAnOutage = 6;

bool mayPass(int status) {
  return status == 408 || status == 429 || status == 500 || (status >= 502 && status <= 504);
}

// A proxy would take these for itself.
bool isLoopback(const std::string& host) {
  return host == "localhost" || host == "127.0.0.1" || host == "[::1]";
}

Instant after(Milliseconds wait) {
  return steadyNow() + std::chrono::duration_cast<Instant::duration>(wait);
}

}  // namespace

struct HttpClient::State {
  // Waits for a free connection, for `notBefore`, and for the end of any Retry-After.
  Result<std::unique_ptr<HttpConnection>> borrow(Instant notBefore, const std::stop_token& stop) {
    std::unique_lock lock(mutex);
    while (!stop.stop_requested()) {
      if (const Milliseconds left = heldUntil - steadyNow(); left > policy.longestWait) {
        return fail(ErrorKind::kUnavailable, "the server has asked for a pause");
      }
      if (failures >= kFailuresOfAnOutage && steadyNow() - lastFailure < policy.restAfterOutage) {
        return fail(ErrorKind::kUnavailable, "the server cannot be reached");
      }
      if (const Instant start = std::max(notBefore, heldUntil); steadyNow() < start) {
        freed.wait_until(lock, stop, start, [] { return false; });
      } else if (busy < policy.connections) {
        return take();
      } else {
        freed.wait(lock, stop, [&] { return busy < policy.connections; });
      }
    }
    return fail(ErrorKind::kCancelled, "the download was stopped");
  }

  Result<std::unique_ptr<HttpConnection>> take() {
    if (idle.empty()) {
      const auto maker = loadSymbol(pluginPath("curl"), "tellurionMakeConnection");
      if (!maker) return failure(maker);
      idle.push_back((*static_cast<ConnectionMaker*>(*maker))());
    }
    ++busy;
    std::unique_ptr<HttpConnection> connection = std::move(idle.back());
    idle.pop_back();
    return connection;
  }

  void giveBack(std::unique_ptr<HttpConnection> connection, Milliseconds pause, bool broken) {
    const std::lock_guard lock(mutex);
    failures = broken ? failures + 1 : 0;
    if (broken) lastFailure = steadyNow();
    heldUntil = std::max(heldUntil, after(std::min<Milliseconds>(pause, std::chrono::days(1))));
    idle.push_back(std::move(connection));
    --busy;
    freed.notify_all();
  }

  HttpPolicy policy;
  std::mutex mutex;
  std::condition_variable_any freed;
  std::vector<std::unique_ptr<HttpConnection>> idle;
  int busy = 0;
  int failures = 0;  // In a row.
  Instant heldUntil, lastFailure;
};

HttpClient::HttpClient(HttpPolicy policy) : state_(std::make_unique<State>()) {
  state_->policy = policy;
}

HttpClient::~HttpClient() = default;

Result<HttpResponse> HttpClient::get(const HttpRequest& request,
                                     const std::stop_token& stop) const {
  const HttpPolicy& policy = state_->policy;
  const auto explained = [&](const Error& error) {
    return fail(error.kind, "{}: {}.{}", withoutKeys(request.url), error.message,
                error.kind == ErrorKind::kUnavailable ? " Check the connection, and try again."
                : error.kind == ErrorKind::kInvalid   ? " Check the address."
                                                      : "");
  };
  if (!isUrl(request.url)) return explained({ErrorKind::kInvalid, "this is not a web address"});

  Instant notBefore;
  Milliseconds backOff = policy.firstBackOff;
  for (int attempt = 1;; ++attempt, backOff *= 2) {
    auto connection = state_->borrow(notBefore, stop);
    if (!connection) return explained(connection.error());
    auto [response, retryAfter] =
        (*connection)->get(request, policy.timeOut, isLoopback(hostOf(request.url)), stop);
    const bool passing =
        response ? mayPass(response->status) : response.error().kind == ErrorKind::kUnavailable;
    state_->giveBack(std::move(*connection), passing ? retryAfter : Milliseconds(),
                     passing && !response);
    if (!passing || attempt >= policy.attempts || retryAfter > policy.longestWait) {
      if (!response) return explained(response.error());
      return std::move(response);
    }
    notBefore = after(std::min(backOff, policy.longestWait));
  }
}

Error errorOfStatus(const std::string& url, int status) {
  const auto error = [&](ErrorKind kind, std::string_view cause, std::string_view remedy) {
    return Error{kind,
                 fmt::format("{}: {} (HTTP {}). {}.", withoutKeys(url), cause, status, remedy)};
  };
  if (status == 204 || status == 404 || status == 410) {
    return error(ErrorKind::kMissing, "the server has no such file", "Check the address");
  }
  if (mayPass(status)) {
    return error(ErrorKind::kUnavailable, "the server is busy or failing", "Try again later");
  }
  if (status == 401 || status == 403) {
    return error(ErrorKind::kInvalid, "the server refuses it", "Check the address and its key");
  }
  return error(ErrorKind::kInvalid, "the server does not give it", "Check the address");
}

}  // namespace tellurion
