#include "net/curl/connection.h"

#include <curl/curl.h>

#include "base/text.h"

namespace tellurion {
namespace {

struct Receiver {
  HttpResponse response;
  std::uint64_t maxBytes;
};

std::size_t takeBody(char* data, std::size_t, std::size_t size, Receiver* to) {
  Bytes& body = to->response.body;
  if (body.size() + size > to->maxBytes) return 0;
  body.insert(body.end(), data, data + size);
  return size;
}

std::size_t takeHeader(char* data, std::size_t, std::size_t size, Receiver* to) {
  const std::string_view line(data, size);
  if (line.starts_with("HTTP/")) {
    to->response.headers.clear();  // Those of a redirect.
  } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
    to->response.headers[lowerCase(line.substr(0, colon))] = trimmed(line.substr(colon + 1));
  }
  return size;
}

Error errorOf(CURLcode code) {
  switch (code) {
    case CURLE_ABORTED_BY_CALLBACK:
      return {ErrorKind::kCancelled, "the download was stopped"};
    case CURLE_WRITE_ERROR:
      return {ErrorKind::kCorrupt, "the server sends far more than expected"};
    case CURLE_UNSUPPORTED_PROTOCOL:
      return {ErrorKind::kInvalid, "it leads to something other than a web address"};
    case CURLE_URL_MALFORMAT:
    case CURLE_TOO_MANY_REDIRECTS:
    case CURLE_PEER_FAILED_VERIFICATION:
      return {ErrorKind::kInvalid, curl_easy_strerror(code)};
    case CURLE_PARTIAL_FILE:
      return {ErrorKind::kUnavailable, "the download was cut short"};
    default:
      return {ErrorKind::kUnavailable, curl_easy_strerror(code)};
  }
}

class CurlConnection final : public HttpConnection {
 public:
  Transfer get(const HttpRequest& request, Milliseconds timeOut, bool direct,
               const std::stop_token& stop) override {
    Receiver receiver{{}, request.maxBytes};
    curl_slist* lines = nullptr;
    for (const auto& [name, value] : request.headers) {
      lines = curl_slist_append(lines, fmt::format("{}: {}", name, value).c_str());
    }
    const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(lines,
                                                                              curl_slist_free_all);
    curl_easy_reset(easy_.get());
    set(CURLOPT_URL, request.url.c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
    set(CURLOPT_FOLLOWLOCATION, request.followsRedirects ? 1L : 0L);
    set(CURLOPT_MAXREDIRS, 8L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_USERAGENT, "Tellurion/" TELLURION_VERSION);
    set(CURLOPT_HTTPHEADER, headers.get());
    set(CURLOPT_WRITEFUNCTION, takeBody);
    set(CURLOPT_WRITEDATA, &receiver);
    set(CURLOPT_HEADERFUNCTION, takeHeader);
    set(CURLOPT_HEADERDATA, &receiver);
    if (direct) set(CURLOPT_PROXY, "");
    if (const auto& range = request.range) {
      set(CURLOPT_RANGE,
          fmt::format("{}-{}", range->offset, range->offset + range->length - 1).c_str());
    } else {
      set(CURLOPT_ACCEPT_ENCODING, "");
    }

    if (const CURLcode code = run(receiver, timeOut, stop); code != CURLE_OK) {
      return {tl::unexpected(errorOf(code))};
    }
    long status = 0;
    curl_off_t retryAfter = 0;
    curl_easy_getinfo(easy_.get(), CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(easy_.get(), CURLINFO_RETRY_AFTER, &retryAfter);
    receiver.response.status = static_cast<int>(status);
    return {std::move(receiver.response), Milliseconds(1000 * static_cast<double>(retryAfter))};
  }

 private:
  template <class Value>
  void set(CURLoption option, Value value) {
    curl_easy_setopt(easy_.get(), option, value);
  }

  // Through the multi interface, whose wait a stop can end at once.
  CURLcode run(const Receiver& receiver, Milliseconds timeOut, const std::stop_token& stop) {
    const std::stop_callback wake(stop, [&] { curl_multi_wakeup(multi_.get()); });
    curl_multi_add_handle(multi_.get(), easy_.get());
    CURLcode code = CURLE_ABORTED_BY_CALLBACK;
    Instant heard = steadyNow();
    for (std::size_t received = 0; !stop.stop_requested();) {
      int count = 0;
      curl_multi_perform(multi_.get(), &count);
      if (const CURLMsg* done = curl_multi_info_read(multi_.get(), &count)) {
        code = done->data.result;
        break;
      }
      const std::size_t size = receiver.response.body.size();
      if (std::exchange(received, size) != size) heard = steadyNow();
      if (steadyNow() - heard > timeOut) {
        code = CURLE_OPERATION_TIMEDOUT;
        break;
      }
      curl_multi_poll(multi_.get(), nullptr, 0, 100, nullptr);
    }
    curl_multi_remove_handle(multi_.get(), easy_.get());
    return code;
  }

  std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi_{curl_multi_init(),
                                                               curl_multi_cleanup};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> easy_{curl_easy_init(), curl_easy_cleanup};
};

std::unique_ptr<HttpConnection> makeConnection() {
  [[maybe_unused]] static const CURLcode kStarted = curl_global_init(CURL_GLOBAL_DEFAULT);
  return std::make_unique<CurlConnection>();
}

}  // namespace

extern "C" {
[[gnu::visibility("default")]] ConnectionMaker tellurionMakeConnection = makeConnection;
}

}  // namespace tellurion
